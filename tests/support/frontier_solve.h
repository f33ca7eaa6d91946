// The exact frontier search in one call.
#pragma once

#include "base/deadline.h"
#include "core/problem.h"

typedef struct {
  int32_t max_states;       // at a time; each takes at most FRONTIER_BYTES_PER_STATE
  int64_t max_work;         // a unit is some tens of nanoseconds
  const Deadline *deadline; // may be NULL
} FrontierLimits;

// Finds a smallest cover, the same each time. False, with an empty solution, if it passes a limit
// or there is no cover. `solution` need not be initialised.
bool cover_frontier_solve(const SetCover *cover, FrontierLimits limits, IntVec *solution);
