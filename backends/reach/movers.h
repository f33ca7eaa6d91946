// The movers of a schedule that can bear on one stretch of tiles, stepped a tick at a time.
#pragma once

#include "core/reach.h"

// Tiles `low` to `high`, both included.
typedef struct {
  int32_t low, high;
} TileRange;

// Indices into the tiles of all tracks.
typedef struct {
  int32_t place, first, last;
} TrackMover;

typedef struct {
  const ReachSchedule *schedule;
  TileRange *extents; // by track
  TrackMover *at;
  int32_t count;
} NearMovers;

// None is chosen yet.
NearMovers near_movers_open(const ReachSchedule *schedule);
void near_movers_close(NearMovers *movers);

// Chooses those whose tracks may enter the range, as they stand in this tick.
void near_movers_choose(NearMovers *movers, TileRange range, int32_t tick);

// Goes on to the next tick, and takes the tiles that they block then out of the set.
void near_movers_step(NearMovers *movers, uint64_t *set);
