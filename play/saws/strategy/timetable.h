// Earliest unhurt arrivals from every tile to every tile, for each of the coming ticks. Saws fly
// the same whatever the players do, so one table answers every question about a race.
#pragma once

#include "frontends/saws/message.h"

enum {
  TILE_ROW = 224,       // SAWS_TILES, padded to whole vector registers
  NO_TILE = SAWS_TILES, // in the padding: never floor and never safe
  NO_ARRIVAL = 255,     // out of reach, or too far off to matter
  FAR_ARRIVAL = 127,    // averages count longer journeys as this long
  TIMETABLE_SPAN = 384, // ticks that can be looked at together
};

// MIN for arrivals, which stays in bytes so that loops over them become vector code.
static inline uint8_t least(uint8_t a, uint8_t b) {
  return a < b ? a : b;
}

// The board after one tick.
typedef struct {
  // The fewest moves, at least one, from a tile to a tile, over safe tiles alone.
  uint8_t arrival[SAWS_TILES][TILE_ROW];
  uint16_t journeys[TILE_ROW]; // for a safe tile, the sum of its arrivals at all the floor
  uint8_t saws[TILE_ROW];      // how many stand on each tile
  bool safe[TILE_ROW];         // floor without a saw, from which no hit is forced later
} Sheet;

enum { TIMETABLE_BLOCK = 128, TIMETABLE_BLOCKS = TIMETABLE_SPAN / TIMETABLE_BLOCK + 1 };

typedef struct {
  int32_t first_tick; // -1 if the block holds nothing
  float pace;
  Sheet sheets[TIMETABLE_BLOCK];
} SheetBlock;

typedef struct {
  bool floor[TILE_ROW];
  uint8_t next[SAWS_TILES][MOVE_COUNT]; // where each move leads; NO_TILE if off the floor
  int32_t revision;                     // rises whenever the saws were not as forecast
  int32_t seen_tick, seen_count;
  Saw seen[SAWS_MAX_SAWS];
  SheetBlock blocks[TIMETABLE_BLOCKS];
  Sheet scratch[2];
} Timetable;

// Forecasts the saws of the generator's schedule. Release with memory_free().
Timetable *timetable_new(const bool floor[SAWS_TILES]);

// From now on, forecasts from these saws and those yet to appear. Says whether that is news.
bool timetable_observe(Timetable *timetable, int32_t tick, const Saw *saws, int32_t count);

// Works out the block that holds a tick; timetable_at() does so when needed.
void timetable_fill(Timetable *timetable, SheetBlock *block, int32_t first_tick);

static inline const SheetBlock *timetable_block(Timetable *timetable, int32_t tick) {
  SheetBlock *block = &timetable->blocks[(uint32_t)tick / TIMETABLE_BLOCK % TIMETABLE_BLOCKS];
  const int32_t first_tick = tick & -TIMETABLE_BLOCK;
  if (block->first_tick != first_tick) {
    timetable_fill(timetable, block, first_tick);
  }
  return block;
}

// The sheet of a tick from 0 on. It stays valid while the ticks asked for lie within
// TIMETABLE_SPAN.
static inline const Sheet *timetable_at(Timetable *timetable, int32_t tick) {
  return &timetable_block(timetable, tick)->sheets[(uint32_t)tick % TIMETABLE_BLOCK];
}

// The mean journey between two tiles around this tick: about 10 at first, and over 100 at the end.
static inline float timetable_pace(Timetable *timetable, int32_t tick) {
  return timetable_block(timetable, tick)->pace;
}

typedef uint32_t MoveSet; // bit m stands for move m

enum { ALL_MOVES = (1 << MOVE_COUNT) - 1 };

// Of a set that is not empty.
static inline int32_t first_move(MoveSet moves) {
  return __builtin_ctz(moves);
}

static inline bool move_set_has(MoveSet moves, int32_t move) {
  return (moves >> move & 1) != 0;
}

// The moves after `tick` that land on a safe tile.
MoveSet timetable_safe_moves(Timetable *timetable, int32_t tick, int32_t from);

// The moves after `tick` that begin an earliest arrival; none if there is no arrival.
MoveSet timetable_moves_towards(Timetable *timetable, int32_t tick, int32_t from, int32_t to);
