// The search for the best line of play up to the next coin.
#pragma once

#include "play/saws/strategy/order.h"
#include "play/saws/strategy/rival_model.h"
#include "play/saws/strategy/utility.h"

enum {
  EXPECTIMAX_MAX_STATES = UINT16_MAX,
  EXPECTIMAX_MAX_TICKS = TIMETABLE_SPAN - FAR_ARRIVAL - 2
};

// The value of a state. Those of one tick and one tile of the bot are chained.
typedef struct {
  uint16_t next; // 0 ends a chain
  uint8_t rival, heading, hits;
  float value;
} SolvedState;

typedef struct {
  const Utility *utility; // these two are set by the owner, with the rest zeroed
  const RivalModel *model;
  Race race;       // as of the last order
  int32_t horizon; // from this tick on, the bot only goes straight for a coin
  int32_t first_tick, depth, states, wide_states;
  uint16_t chains[EXPECTIMAX_MAX_TICKS][SAWS_TILES];
  SolvedState memos[EXPECTIMAX_MAX_STATES + 1];
} Expectimax;

// Forgets all values. Those found next are good while the utility and the coins stay the same.
void expectimax_begin(Expectimax *search, const Race *race);

// For that race, or a later one before the horizon. Once it has valued `wide_states` states, the
// bot only goes straight for a coin.
Order expectimax_order(Expectimax *search, const Race *race, int32_t wide_states);
