// The search for the best line of play up to the next coin.
#pragma once

#include "play/saws/strategy/habits.h"
#include "play/saws/strategy/order.h"
#include "play/saws/strategy/stakes.h"

enum { LINES_MAX_STATES = UINT16_MAX, LINES_MAX_TICKS = TIMETABLE_SPAN - FAR_ARRIVAL - 2 };

// The value of a state. Those of one tick and one tile of the bot are chained.
typedef struct {
  uint16_t next; // 0 ends a chain
  uint8_t rival, hits;
  float value;
} Memo;

typedef struct {
  const Stakes *stakes; // these two are set by the owner, with the rest zeroed
  const Habits *habits;
  Race race;       // as of the last order
  int32_t horizon; // from this tick on, the bot only goes straight for a coin
  int32_t first_tick, depth, states, wide_states;
  uint16_t chains[LINES_MAX_TICKS][SAWS_TILES];
  Memo memos[LINES_MAX_STATES + 1];
} Lines;

// Forgets all values. Those found next are good while the stakes and the coins stay the same.
void lines_begin(Lines *lines, const Race *race);

// For that race, or a later one before the horizon. In a hurry, it looks at few lines.
Order lines_order(Lines *lines, const Race *race, bool hurry);
