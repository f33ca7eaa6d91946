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
  float death_cost; // to either player, since the survivor collects alone
  int32_t lives;
  int32_t famine_tick; // the bot must eat in this tick, or the rival starves in it
} Utility;

void utility_init(Utility *utility, Timetable *timetable, const EvaluationNetwork *network);
void utility_update(Utility *utility, const Race *race, int32_t lives);

// The worth of a race in which a player has just stepped on a coin; its arrivals are not read.
float utility_after_coin(const Utility *utility, const Race *race);

// For a lull with a rival, given the ticks that each has left to eat: leaves the features that the
// network is to value, and returns what hunger adds to that.
float utility_of_lull(const Utility *utility, Lull lull, int32_t my_time, int32_t their_time,
                      Features *features);
