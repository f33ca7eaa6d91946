// What both players see after a tick, apart from the map and the saws.
#pragma once

#include "frontends/saws/message.h"

enum { SAWS_SIDES = 2 };

typedef struct {
  int32_t tick; // -1 before the match
  SawsUnit units[SAWS_SIDES];
  int32_t fed[SAWS_SIDES]; // the tick of each unit's last coin, 0 at first
  Point coins[SAWS_COINS];
} Frame;

static inline bool same_point(Point a, Point b) {
  return a.x == b.x && a.y == b.y;
}

// The last tick that the unit lives through without another coin.
static inline int32_t frame_last_meal(const Frame *frame, int32_t side) {
  return frame->fed[side] + SAWS_STARVATION;
}
