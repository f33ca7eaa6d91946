// Row-weighting local search for a smaller cover. The cost of a step does not depend on the size of
// the problem, and the same calls give the same covers.
#pragma once

#include "core/problem.h"

typedef struct LocalSearch LocalSearch;

// `start` must be a cover, and `cover` must outlive the search.
LocalSearch *local_search_new(const SetCover *cover, const IntVec *start, uint64_t seed);
void local_search_free(LocalSearch *search);

// Weights the rows of a small problem by duals, as from relaxation_duals(), which must outlive the
// search. That pays when the cover is good already.
void local_search_guide(LocalSearch *search, const int32_t *duals);

// Goes on for `steps` swaps, or until it has a cover of at most `floor` columns. A swap among very
// long rows counts as several. Returns the work done, roughly in nanoseconds.
int64_t local_search_run(LocalSearch *search, int64_t steps, Cost floor);

// The smallest cover so far, valid until the next call.
const IntVec *local_search_best(const LocalSearch *search);
