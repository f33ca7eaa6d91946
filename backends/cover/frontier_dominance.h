// Drops the states of a frontier search that another state makes needless.
#pragma once

#include "backends/cover/frontier_slots.h"
#include "backends/cover/frontier_states.h"
#include "base/deadline.h"

// Working memory, kept from one call to the next.
typedef struct DominanceFilter DominanceFilter;
DominanceFilter *dominance_filter_new(void);
void dominance_filter_free(DominanceFilter *filter);

// Turns vector instructions off, which changes nothing but the speed.
void dominance_filter_use_portable_code(DominanceFilter *filter);

// For columns with costs. A brief test tries only the few hundred rivals that are nearest in cost,
// and gives them no more columns.
typedef struct {
  Cost tolerance;
  bool is_brief;
} DominanceEffort;

// State B dominates A if more columns give B all that A covers for at most cost(A) - cost(B) plus
// the tolerance. Of one state or more, keeps in a new order some that between them dominate all the
// others. Returns the work done. Once the deadline has passed it keeps the rest untested.
int64_t dominance_filter_states(DominanceFilter *filter, const Slots *slots, DominanceEffort effort,
                                const Deadline *deadline, States *states);
