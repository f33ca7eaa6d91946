// What the strategy asks of the planner.
#pragma once

#include "play/saws/strategy/timetable.h"

enum { ORDER_MAX_TICKS = 24 };

typedef struct {
  int32_t tile, ticks; // be on this tile in this many ticks, even if a saw is there too
  MoveSet openings;    // the first moves that give nothing away
  float value;         // the lead in coins that the position is worth
} Order;
