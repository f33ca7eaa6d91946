// Timed reachability on a grid: in each tick step to one of four neighbours or wait, never enter a
// blocked state, and enter a goal state in the fewest ticks.
// An item is a state, tick * tile count + tile; a solution lists those of ticks 1, 2, ... in order.
// Further items, which only models use, stand for one coordinate of a state.
//
// A table flags the states up to a horizon. A problem that is *rolled* has a periodic schedule in
// its place, and needs no horizon. Its states are too many to number, so its solutions list tiles,
// and a model is made of a copy that is unrolled into a table as far as the model's bound.
#pragma once

#include "base/error.h"
#include "base/vec.h"
#include "core/cost.h"
#include "core/name.h"

#include <stdbool.h>

enum { REACH_BLOCKED = 1, REACH_GOAL = 2 };

enum {
  REACH_MOST_TICKS = 10000000, // that a rolled problem is searched for
  REACH_MOST_ITEMS = 1 << 28,  // of one that is unrolled
};

// A track is a cycle of tiles, each the last or its neighbour. In each tick its movers go one place
// on, and block the tile there.
typedef struct {
  Lists tracks;
  Lists movers; // by track: their places in tick 0, which differ; at least one
  bool *goals;  // by tile: a goal in every tick
} ReachSchedule;

typedef struct {
  int32_t width, height; // a tile is y * width + x
  int32_t start;         // the tile at tick 0, which is never blocked; if a goal, no move is needed
  int32_t horizon;
  bool *floor;            // by tile: where one may ever stand
  uint8_t *states;        // flags by state, for ticks 0 to horizon; NULL if rolled
  ReachSchedule schedule; // if rolled
  bool prune;             // encoders leave out what distance on the bare floor rules out
  bool y_points_down;     // for the names of moves
} Reach;

typedef struct Problem Problem;

// A problem with no floor and no flags yet, whose limit is the horizon.
void reach_problem_init(Problem *problem, int32_t width, int32_t height, int32_t horizon);

// A rolled problem with no floor, goals or tracks yet. The limit may be infinite.
void reach_problem_init_rolled(Problem *problem, int32_t width, int32_t height, Cost limit);

Problem reach_problem_clone(const Problem *problem);

static inline int32_t reach_tile_count(const Reach *reach) {
  return reach->width * reach->height;
}

static inline int32_t reach_state(const Reach *reach, int32_t tile, int32_t tick) {
  return tick * reach_tile_count(reach) + tile;
}

static inline Point reach_point(const Reach *reach, int32_t tile) {
  return (Point){tile % reach->width, tile / reach->width};
}

// What a solution lists for this state.
static inline int32_t reach_route_item(const Reach *reach, int32_t tile, int32_t tick) {
  return reach->states != NULL ? reach_state(reach, tile, tick) : tile;
}

// Sets of tiles, a bit for each.
static inline int32_t reach_set_words(const Reach *reach) {
  return (reach_tile_count(reach) + 63) / 64;
}

static inline void tile_set_add(uint64_t *set, int32_t tile) {
  set[tile / 64] |= UINT64_C(1) << (tile % 64);
}

static inline void tile_set_remove(uint64_t *set, int32_t tile) {
  set[(uint32_t)tile / 64] &= ~(UINT64_C(1) << ((uint32_t)tile % 64));
}

static inline bool tile_set_has(const uint64_t *set, int32_t tile) {
  return (set[tile / 64] >> (tile % 64)) & 1;
}

// Takes the tiles that movers block in this tick out of the set.
void reach_remove_movers(const ReachSchedule *schedule, int32_t tick, uint64_t *set);

// From a table: whether one may be on the tile in that tick, leaving aside how to get there.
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

// The steps over the bare floor from the start to the nearest goal, or REACH_FAR.
int32_t reach_bare_distance(const Reach *reach);
