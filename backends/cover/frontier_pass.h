// One pass of the frontier search over the rows of a set cover problem.
//
// Given duals, the cost of a cover is their sum plus its reduced cost: what its columns cost beyond
// the duals of the rows that they cover. Reduced cost only grows as columns are added, and the
// reduced costs of sets that share no column add up to no more than that of their union. So a pass
// drops every state whose reduced cost, with the least that the untouched rows must add, is too
// much for a wanted cover.
#pragma once

#include "backends/cover/duals.h"
#include "base/deadline.h"

// The most memory that a pass takes for each of its max_states.
#define FRONTIER_BYTES_PER_STATE 1024
#define FRONTIER_MAX_STATES (1 << 24)
#define FRONTIER_NANOSECONDS_PER_WORK 30 // roughly

typedef struct {
  const SetCover *cover;
  const int32_t *rows; // all of them, in the order to take them
  const Duals *duals;  // NULL for zeros
  Cost wanted;         // dearer covers are of no interest; or COST_INFINITE
  int32_t max_states;

  // Past max_states a pass gives up, unless one of these is set. A beam goes on with the states of
  // least reduced cost. A tolerance, which is for passes without duals that want any cover, drops
  // the states that are dominated but for so much cost, and takes that off the bound.
  bool beam;
  Cost tolerance; // doubles until few enough are left

  int64_t max_work;
  const Deadline *deadline;

  // Entry k of `behind` is raised to a reduced cost that, in any wanted cover, the columns that
  // meet the first k rows must have. `ahead` is the same for the last k rows, from passes the other
  // way with the same duals and no smaller `wanted`. Each has row_count + 1 entries, or is NULL.
  int64_t *behind;
  const int64_t *ahead;
} FrontierPass;

typedef struct {
  bool found;       // a wanted cover
  IntVec solution;  // the caller's to free
  Cost lower_bound; // on any cover. It meets the solution, or passes `wanted`, if the pass
                    // neither gave up nor dropped a state that mattered
  int64_t work;
} FrontierOutcome;

FrontierOutcome frontier_pass_run(const FrontierPass *pass);
