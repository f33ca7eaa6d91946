// The native search for timed reachability: breadth first, a whole tick at a time.
#pragma once

#include "core/problem.h"

// Finds a shortest solution of at most `bound` moves, or is false. Either way no solution has fewer
// moves than *lower, which is infinite if it has shown that there is none.
bool reach_search(const Reach *reach, Cost bound, const Deadline *deadline, IntVec *solution,
                  Cost *lower);

// The same, with no deadline.
static inline bool reach_sweep(const Reach *reach, Cost bound, IntVec *solution) {
  return reach_search(reach, bound, NULL, solution, &(Cost){0});
}
