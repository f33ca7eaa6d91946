// Timed reachability on a grid: in each tick step to one of four neighbours or wait, never enter a
// blocked state, and enter a goal state in the fewest ticks.
// An item is a state, tick * tile count + tile; a solution lists those of ticks 1, 2, ... in order.
// Further items, which only models use, stand for one coordinate of a state.
#pragma once

#include "core/name.h"

#include <stdbool.h>

enum { REACH_BLOCKED = 1, REACH_GOAL = 2 };

typedef struct {
  int32_t width, height; // a tile is y * width + x
  int32_t start;         // the tile at tick 0, which is never blocked; if a goal, no move is needed
  int32_t horizon;
  bool *floor;     // by tile: where one may ever stand
  uint8_t *states; // flags by state, for ticks 0 to horizon
  bool prune;      // encoders leave out what distance on the bare floor rules out
} Reach;

typedef struct Problem Problem;

// A problem with no floor and no flags yet, whose limit is the horizon.
void reach_problem_init(Problem *problem, int32_t width, int32_t height, int32_t horizon);

static inline int32_t reach_tile_count(const Reach *reach) {
  return reach->width * reach->height;
}

static inline int32_t reach_state(const Reach *reach, int32_t tile, int32_t tick) {
  return tick * reach_tile_count(reach) + tile;
}

static inline Point reach_point(const Reach *reach, int32_t tile) {
  return (Point){tile % reach->width, tile / reach->width};
}

// Whether one may be on the tile in that tick, leaving aside how to get there.
static inline bool reach_is_free(const Reach *reach, int32_t tile, int32_t tick) {
  if (tick == 0) {
    return tile == reach->start;
  }
  return reach->floor[tile] && !(reach->states[reach_state(reach, tile, tick)] & REACH_BLOCKED);
}

static inline bool reach_is_goal(const Reach *reach, int32_t tile, int32_t tick) {
  return reach->states[reach_state(reach, tile, tick)] & REACH_GOAL;
}

typedef enum { AXIS_X, AXIS_Y, AXIS_COUNT } Axis;

static inline int32_t reach_extent(const Reach *reach, Axis axis) {
  return axis == AXIS_X ? reach->width : reach->height;
}

// The item for "in this tick the coordinate has this value".
int32_t reach_coordinate_item(const Reach *reach, Axis axis, int32_t value, int32_t tick);

// A tile itself, then its neighbours on the grid, floor or not.
typedef struct {
  int32_t count;
  int32_t tiles[5];
} Steps;

Steps reach_steps(const Reach *reach, int32_t tile);

// Further than any horizon, and safe to add to a tick or to itself.
#define REACH_FAR (INT32_MAX / 4)

// By tile, the steps over the bare floor from the start, or to a tile that is a goal in any tick;
// REACH_FAR where there is no way. Release with memory_free().
int32_t *reach_distances_from_start(const Reach *reach);
int32_t *reach_distances_to_goal(const Reach *reach);
