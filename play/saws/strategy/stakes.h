// What things are worth to the bot, in coins of lead: time, lives, hunger and the next lull.
#pragma once

#include "play/saws/strategy/judge.h"
#include "play/saws/strategy/race.h"

// What dying costs: the coins that the survivor goes on to collect alone.
#define DEATH_COST 6.0F
// What a journey of mean length costs: the lead that the bot builds up in that time.
#define JOURNEY_COST 0.2F

typedef struct {
  Timetable *timetable;
  const Judge *judge;
  Spawns spawns;
  // These hold until a coin is taken or a life lost.
  float pace, tick_cost, life_cost;
  int32_t lives, lead;
  int32_t my_last_meal, their_last_meal;
} Stakes;

void stakes_init(Stakes *stakes, Timetable *timetable, const Judge *judge);
void stakes_update(Stakes *stakes, const Frame *frame, int32_t side);

// The worth of a race in which a player has just stepped on a coin; its arrivals are not read.
float stakes_after_coin(const Stakes *stakes, const Race *race);
