// Row-weighting local search for a cheaper cover. The cost of a step does not depend on the size of
// the problem, and the same calls give the same covers.
#pragma once

#include "backends/cover/duals.h"
#include "core/problem.h"

typedef struct LocalSearch LocalSearch;

// `start` must be a cover, and `cover` must outlive the search.
LocalSearch *local_search_new(const SetCover *cover, const IntVec *start, uint64_t seed);
void local_search_free(LocalSearch *search);

// Weights the rows of a small problem by duals, which must outlive the
// search. That pays when the cover is good already.
void local_search_guide(LocalSearch *search, const Duals *duals);

// Makes each move choose the column to take and the one to drop together. That is slower by about a
// column's length, and pays where columns are short. It has no effect on a problem with costs.
void local_search_use_pairs(LocalSearch *search);

// Goes on for `steps` moves, or until it has a cover that costs at most `floor`. A move among very
// long rows counts as several. Returns the work done, roughly in nanoseconds.
int64_t local_search_run(LocalSearch *search, int64_t steps, Cost floor);

// The cheapest cover so far, valid until the next call.
const IntVec *local_search_best(const LocalSearch *search);
Cost local_search_best_cost(const LocalSearch *search);
