// The search for the best line of play up to the next coin.
#pragma once

#include "play/saws/strategy/order.h"
#include "play/saws/strategy/rival_model.h"
#include "play/saws/strategy/utility.h"

enum {
  EXPECTIMAX_MAX_TICKS = TIMETABLE_SPAN - FAR_ARRIVAL - 2,
  EXPECTIMAX_MAX_ROWS = 16384,
  EXPECTIMAX_MAX_FORKS = UINT16_MAX,
};

// What the states of a row share.
typedef struct {
  uint8_t depth; // in ticks from the search's first
  uint8_t hits;  // lives that the bot has spent on the way
  uint8_t rival, heading;
} RowKey;

// The states that differ only in the bot's tile.
typedef struct {
  RowKey key;
  uint8_t theirs[SAWS_COINS];  // the rival's arrivals
  bool over;                   // every line ends here
  uint16_t runs[SAWS_COINS];   // the rows after its step straight to each coin; 0 until known
  uint16_t forks[RIVAL_VIEWS]; // likewise
  float values[SAWS_TILES];    // not a number until known
} StateRow;

// A forecast, with the rows that it leads to.
typedef struct {
  uint16_t count, rows[MOVE_COUNT];
  float chances[MOVE_COUNT];
} Fork;

// What a player can do on one tile in one tick, wherever the other is.
typedef struct {
  bool known;
  uint8_t arrivals[SAWS_COINS];
  // Sets of moves.
  uint8_t safe;
  uint8_t sensible;             // safe, and towards a coin or not away from the middle
  uint8_t straight[SAWS_COINS]; // one safe move towards each coin
  uint8_t faster;               // unsafe, and faster than those
} Options;

typedef struct {
  const Utility *utility; // these two are set by the owner, with the rest zeroed
  const RivalModel *model;
  Race race;       // as of the last order
  int32_t horizon; // from this tick on, both players only go straight for a coin
  int32_t first_tick, hungry_tick, depth, states, wide_states, row_count, fork_count;
  Options options[EXPECTIMAX_MAX_TICKS][SAWS_TILES];
  uint16_t row_index[EXPECTIMAX_MAX_TICKS][SAWS_LIVES + 1][NO_TILE + 1][HEADINGS];
  StateRow rows[EXPECTIMAX_MAX_ROWS + 1]; // the first stands for all that there is no room for
  Fork forks[EXPECTIMAX_MAX_FORKS + 1];
} Expectimax;

// Forgets all values. Those found next are good while the utility and the coins stay the same.
void expectimax_begin(Expectimax *search, const Race *race);

// For that race, or a later one before the horizon. Once it has valued `wide_states` states, both
// players only go straight for a coin.
Order expectimax_order(Expectimax *search, const Race *race, int32_t wide_states);
