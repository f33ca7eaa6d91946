// Where the rows and columns of a set cover problem lie, for the methods that cut it into pieces.
#pragma once

#include "core/set_cover.h"

typedef struct {
  Point *row_at, *column_at; // from 0; both NULL if the problem is like no map
  Point size;                // above every position
  int32_t reach;             // the rows of a column lie within a square of about this side
} Layout;

// Takes the problem's own positions, or else makes some from its structure, which must be
// connected.
Layout layout_new(const SetCover *cover);
void layout_free(Layout *layout);

// How many of some things, spread evenly, fall to each position.
static inline double layout_density(const Layout *layout, int32_t count) {
  return count / ((double)layout->size.x * layout->size.y);
}

// The point with `x` across and `y` along a sweep, which goes down unless it goes `sideways`.
static inline Point layout_turn(Point point, bool sideways) {
  return sideways ? (Point){point.y, point.x} : point;
}

// Puts indices into `at` in the order in which that sweep meets them.
void layout_sort(const Point *at, bool sideways, int32_t *indices, int32_t count);

// List k holds, in their order, the values whose key is k. NULL values count from 0.
Lists layout_group(const int32_t *keys, const int32_t *values, int32_t count, int32_t key_count);
