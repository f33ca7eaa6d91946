// The fixed rules of the saws game (Planet Lia's "Bounce Evasion" 1.1): the board, the moves, how
// saws fly and appear, and how the match generator draws maps and coins.
// (0, 0) is bottom left, and a tile is y * SAWS_WIDTH + x.
#pragma once

#include "base/source.h"
#include "frontends/moves/move.h"

enum {
  SAWS_WIDTH = 20,
  SAWS_HEIGHT = 11,
  SAWS_TILES = SAWS_WIDTH * SAWS_HEIGHT,
  SAWS_COINS = 2,
  SAWS_LIVES = 3,
  SAWS_STARVATION = 200,    // a unit dies once more ticks than this have passed since its last coin
  SAWS_SPAWN_PERIOD = 22,   // a pair appears in each tick that is a multiple of this
  SAWS_FLIGHT_PERIOD = 380, // after this many ticks every saw is back where it was
};

static inline bool saws_on_board(Point at) {
  return at.x >= 0 && at.x < SAWS_WIDTH && at.y >= 0 && at.y < SAWS_HEIGHT;
}

static inline int32_t saws_tile(Point at) {
  return at.y * SAWS_WIDTH + at.x;
}

static inline Point saws_point(int32_t tile) {
  return (Point){tile % SAWS_WIDTH, tile / SAWS_WIDTH};
}

// The tile opposite through the board's centre.
static inline Point saws_mirror(Point at) {
  return (Point){SAWS_WIDTH - 1 - at.x, SAWS_HEIGHT - 1 - at.y};
}

typedef struct {
  Point at;
  Point heading; // its next step: x and y are each 1 or -1
} Saw;

// The saw `ticks` ticks later. It turns on a border tile, so it never heads off the board.
Saw saw_after(Saw saw, int32_t ticks);

// How many saws fly after `tick`, which is -1 before the match.
static inline int32_t saw_count(int32_t tick) {
  return tick < 0 ? 0 : 2 * (tick / SAWS_SPAWN_PERIOD + 1);
}

// Saw number `index` after `tick`, for an index below saw_count(tick), in the generator's order.
Saw saw_scheduled(int32_t index, int32_t tick);

// "UP_RIGHT" and the like.
const char *saw_heading_name(Point heading);
bool saw_heading_named(const char *name, Point *heading);

// java.util.Random, from which the generator draws maps, coins and the lot of a tie.
typedef struct {
  uint64_t state;
} JavaRandom;

JavaRandom java_random(int64_t seed);

// nextInt(bound), for a positive bound.
int32_t java_random_below(JavaRandom *random, int32_t bound);

// Draws the map: the first thing that a match does with its random numbers.
void saws_draw_floor(JavaRandom *random, bool floor[SAWS_TILES]);

// Draws the two coins of a match's start: the second thing. Units stand in opposite corners.
void saws_draw_first_coins(JavaRandom *random, const bool floor[SAWS_TILES],
                           Point coins[SAWS_COINS]);

// Draws a coin on a generated floor, away from the (at most four) units and coins in `others`.
Point saws_draw_coin(JavaRandom *random, const bool floor[SAWS_TILES], const Point *others,
                     int32_t other_count);
