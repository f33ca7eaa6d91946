// What things are worth to the bot, in coins of lead: time, lives, hunger and the next lull.
#pragma once

#include "play/saws/strategy/evaluation.h"
#include "play/saws/strategy/race.h"

// This close to a famine, every line up to it is weighed.
enum { CLOSING_TICKS = 20 };

typedef struct {
  Timetable *timetable;
  const EvaluationNetwork *network;
  Spawns spawns;
  // These hold until a coin is taken or a life lost.
  float pace, tick_cost, life_cost;
  float victory, defeat; // the less likely of the two is the further from 0
  float persistence;     // the chance that a player who is left alone gets one more coin
  int32_t lead;
  int32_t lives;
  int32_t famine_tick; // the bot must eat in this tick, or the rival starves in it
} Utility;

void utility_init(Utility *utility, Timetable *timetable, const EvaluationNetwork *network);
void utility_update(Utility *utility, const Race *race);

// The same for one in which a player has just died.
float utility_after_death(const Utility *utility, Race race, bool bot_dead, bool rival_dead);

// The worth of a race in which a player has just stepped on a coin; its arrivals are not read.
float utility_after_coin(const Utility *utility, const Race *race);

// What hunger adds to the network's value of a lull, given the ticks that each has left to eat.
float utility_of_hunger(const Utility *utility, Lull lull, int32_t lead, int32_t my_time,
                        int32_t their_time);
