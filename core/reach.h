// Timed reachability on a grid: in each tick step to one of four neighbours or wait, never enter a
// blocked state, and enter a goal state in the fewest ticks.
// An item is a state, tick * tile count + tile; a solution lists those of ticks 1, 2, ... in order.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { REACH_BLOCKED = 1, REACH_GOAL = 2 };

typedef struct {
  int32_t width, height; // a tile is y * width + x
  int32_t start;         // the tile at tick 0
  int32_t horizon;
  bool *floor;     // by tile: where one may ever stand
  uint8_t *states; // flags by state, for ticks 0 to horizon
  bool prune;      // encoders leave out what distance on the bare floor rules out
} Reach;
