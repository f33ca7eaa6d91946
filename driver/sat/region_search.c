// Goes up the geometric totalizer, from its small nodes to its root, and has the solver find the
// least that each must count: while "no more than its floor" has no model, the floor rises. The
// floors add up to a lower bound from the start, and the root's last model is a best solution.
//
// A node needs outputs only for the few counts above its floor, so the formula stays near linear.
//
// Weights are counted in units of their common factor. Where that leaves them large, the unit is
// larger and they are rounded down. The floors then still bound the objective, but may fall short.
#include "driver/sat/region_search.h"

#include "driver/sat/counting.h"
#include "encoders/card/totalizer.h"
#include "encoders/card/totals.h"

// Each region ends in a model of the whole formula, which smaller ones do not repay.
enum { SMALLEST_REGION = 64 };
// A floor rises by as little as one unit for each call of the solver.
enum { MOST_UNITS = 16 };

typedef struct {
  SatSession *session;
  Totalizer *totalizer;
  Cost unit;
  bool is_exact; // the unit divides every weight
} RegionSearch;

static SatOutcome settle_region(const RegionSearch *search, int32_t node, Error *error) {
  SatSession *session = search->session;
  Totalizer *totalizer = search->totalizer;
  for (;;) {
    session_refute(session, totalizer_floor(totalizer) * search->unit - 1);
    const Literal at_floor = totalizer_at_floor(totalizer, node);
    const SatOutcome outcome = session_solve(session, &at_floor, 1, error);
    if (outcome != SAT_UNSATISFIABLE || sat_core(session->solver)->count == 0) {
      return outcome;
    }
    totalizer_raise_floor(totalizer, node);
  }
}

// All regions of one size come before those of twice the size, as the early gains are the cheapest.
static SatOutcome settle_regions(const RegionSearch *search, Error *error) {
  const CountTree *tree = totalizer_tree(search->totalizer);
  const int32_t root = tree->node_count - 1;
  for (int64_t size = SMALLEST_REGION; size < tree->nodes[root].count; size *= 2) {
    for (int32_t node = 0; node < root; node++) {
      if (tree->nodes[node].count / size == 1) {
        const SatOutcome outcome = settle_region(search, node, error);
        if (outcome != SAT_SATISFIABLE) {
          return outcome;
        }
      }
    }
  }
  const SatOutcome outcome = settle_region(search, root, error);
  if (outcome == SAT_SATISFIABLE && search->is_exact &&
      !incumbent_gap_closed(search->session->task->incumbent)) {
    return session_fail_bound(search->session, totalizer_floor(search->totalizer) * search->unit,
                              error);
  }
  return outcome;
}

static Cost *weights_in_units(RegionSearch *search, const Formula *formula) {
  Cost factor = 0, heaviest = 1;
  for (int32_t i = 0; i < formula->costs.count; i++) {
    factor = cost_common_factor(factor, formula->weights[i]);
    heaviest = MAX(heaviest, formula->weights[i]);
  }
  search->unit = MAX(factor, (heaviest + MOST_UNITS - 1) / MOST_UNITS);
  search->is_exact = factor % search->unit == 0;
  Cost *weights = NEW(Cost, formula->costs.count);
  for (int32_t i = 0; i < formula->costs.count; i++) {
    weights[i] = formula->weights[i] / search->unit;
  }
  return weights;
}

bool search_by_regions(SatSession *session, Error *error) {
  const Task *task = session->task;
  const Formula *formula = &session->formula;
  if (formula->costs.count == 0) {
    return session_solve(session, NULL, 0, error) != SAT_FAILED;
  }
  RegionSearch search = {session, .unit = 1, .is_exact = true};
  Cost *weights = formula->weights ? weights_in_units(&search, formula) : NULL;
  CardInput input = counting_input(task->problem, task->plan, formula);
  input.weights = weights;
  search.totalizer =
      totalizer_new(tree_geometric(&input), formula->sink, &input, card_total(&input));
  counting_input_free(&input);
  memory_free(weights);
  if (totalizer_floor(search.totalizer) > 0) {
    incumbent_raise_bound(task->incumbent, totalizer_floor(search.totalizer), "native");
  }
  session_follow_best(session);
  const SatOutcome outcome = settle_regions(&search, error);
  Bounder *counter = totalizer_bounder(search.totalizer);
  counter->destroy(counter);
  return outcome != SAT_FAILED;
}
