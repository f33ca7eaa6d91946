// What things are worth to the bot, in coins of lead: time, lives, hunger and the next lull.
#pragma once

#include "play/saws/strategy/judge.h"
#include "play/saws/strategy/race.h"

// What dying costs: the survivor collects alone.
#define DEATH_COST 12.0F

// This close to a famine, every line up to it is weighed.
enum { CLOSING_TICKS = 20 };

typedef struct {
  Timetable *timetable;
  const Judge *judge;
  Spawns spawns;
  // These hold until a coin is taken or a life lost.
  float pace, tick_cost, life_cost, starving_gain;
  int32_t lives, lead;
  int32_t my_last_meal, their_last_meal;
  int32_t famine_tick; // the bot must eat in this tick, or the rival starves in it
  bool predictable;    // the rival has been racing as foreseen
  bool besieges;       // the bot would lay a siege if one held
  float prospects;     // that a siege, if one held, would starve the rival
} Stakes;

void stakes_init(Stakes *stakes, Timetable *timetable, const Judge *judge);
void stakes_update(Stakes *stakes, const Frame *frame, int32_t side, bool predictable);

// The worth of a race in which a player has just stepped on a coin; its arrivals are not read.
float stakes_after_coin(const Stakes *stakes, const Race *race);

// For a lull with a rival, given the ticks that each has left to eat: leaves the outlook that the
// judge is to value, and returns what hunger adds to that.
float stakes_of_lull(const Stakes *stakes, Lull lull, int32_t my_time, int32_t their_time,
                     Outlook *outlook);
