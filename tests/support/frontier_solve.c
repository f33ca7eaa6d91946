// One pass without duals, which on a narrow problem would cost more than they save.
#include "tests/support/frontier_solve.h"

#include "backends/cover/frontier_order.h"
#include "backends/cover/frontier_pass.h"

#define SWEEPS 4

bool cover_frontier_solve(const SetCover *cover, FrontierLimits limits, IntVec *solution) {
  FrontierOrder order;
  FrontierOutcome outcome = {0};
  if (frontier_order_find(cover, SWEEPS, limits.deadline, &order)) {
    outcome = frontier_pass_run(&(FrontierPass){
        .cover = cover,
        .rows = order.rows.at,
        .wanted = COST_INFINITE,
        .max_states = limits.max_states,
        .max_work = limits.max_work,
        .deadline = limits.deadline,
    });
  }
  frontier_order_free(&order);
  *solution = outcome.solution;
  return outcome.found;
}
