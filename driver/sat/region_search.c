// Goes up the geometric totalizer, from its small nodes to its root, and has the solver find the
// least that each must count: while "no more than its floor" has no model, the floor rises. The
// floors add up to a lower bound from the start, and the root's last model is a best solution.
//
// A node needs outputs only for the few counts above its floor, so the formula stays near linear.
#include "driver/sat/region_search.h"

#include "driver/sat/counting.h"
#include "encoders/card/totalizer.h"

// Each region ends in a model of the whole formula, which smaller ones do not repay.
enum { SMALLEST_REGION = 64 };

static SatOutcome settle_region(SatSession *session, Totalizer *totalizer, int32_t node,
                                Error *error) {
  for (;;) {
    session_refute(session, totalizer_floor(totalizer) - 1);
    const Literal at_floor = totalizer_at_floor(totalizer, node);
    const SatOutcome outcome = session_solve(session, &at_floor, 1, error);
    if (outcome != SAT_UNSATISFIABLE || sat_core(session->solver)->count == 0) {
      return outcome;
    }
    totalizer_raise_floor(totalizer, node);
  }
}

// All regions of one size come before those of twice the size, as the early gains are the cheapest.
static SatOutcome settle_regions(SatSession *session, Totalizer *totalizer, Error *error) {
  const CountTree *tree = totalizer_tree(totalizer);
  const int32_t root = tree->node_count - 1;
  for (int64_t size = SMALLEST_REGION; size < tree->nodes[root].count; size *= 2) {
    for (int32_t node = 0; node < root; node++) {
      if (tree->nodes[node].count / size == 1) {
        const SatOutcome outcome = settle_region(session, totalizer, node, error);
        if (outcome != SAT_SATISFIABLE) {
          return outcome;
        }
      }
    }
  }
  const SatOutcome outcome = settle_region(session, totalizer, root, error);
  if (outcome == SAT_SATISFIABLE && !incumbent_gap_closed(session->task->incumbent)) {
    return session_fail_bound(session, totalizer_floor(totalizer), error);
  }
  return outcome;
}

bool search_by_regions(SatSession *session, Error *error) {
  const Task *task = session->task;
  if (session->formula.costs.count == 0) {
    return session_solve(session, NULL, 0, error) != SAT_FAILED;
  }
  CardInput input = counting_input(task->problem, task->plan, &session->formula);
  Totalizer *totalizer =
      totalizer_new(tree_geometric(&input), session->formula.sink, &input, input.count);
  counting_input_free(&input);
  session->bounder = totalizer_bounder(totalizer);
  if (totalizer_floor(totalizer) > 0) {
    incumbent_raise_bound(task->incumbent, totalizer_floor(totalizer), "native");
  }
  session_follow_best(session);
  return settle_regions(session, totalizer, error) != SAT_FAILED;
}
