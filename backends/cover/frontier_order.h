// The order in which a frontier search takes the rows. Once some rows are done, the frontier is
// the other rows that share a column with them, and the search is exponential in its width.
#pragma once

#include "base/deadline.h"
#include "core/set_cover.h"

typedef struct {
  IntVec rows;
  int32_t width; // of the widest frontier
  double effort; // a rough forecast of the states that a search without bounds would visit
} FrontierOrder;

// The best of some sweeps, guided by positions if there are any and by the structure otherwise.
// It tries at most `sweeps`, and fewer once they would cost more than they could save. False if
// each was wider than a search can hold, or if the deadline passed.
bool frontier_order_find(const SetCover *cover, int32_t sweeps, const Deadline *deadline,
                         FrontierOrder *order);
void frontier_order_free(FrontierOrder *order);
