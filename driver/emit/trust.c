#include "driver/emit/trust.h"

#include "driver/method.h"

#include <math.h>

static int32_t claimed_bound(const Testimony *testimony) {
  const SolverAnswer *answer = testimony->answer;
  const int32_t beyond = bound_less(testimony->limit, -1);
  if (answer->verdict == VERDICT_NO_SOLUTION) {
    return beyond;
  }
  if (!testimony->optimises) {
    return 0;
  }
  // Solvers round the bounds that they print.
  double bound = testimony->printed_bound * (1 - 1e-6) - 0.01;
  if (answer->verdict == VERDICT_OPTIMAL) {
    const Scan *scan = testimony->scan;
    bound = fmax(bound, scan->objective * (1 - answer_gap(answer, scan)) - 1e-6);
  }
  return (int32_t)fmin(fmin(ceil(fmax(bound, 0)) + testimony->offset, beyond), UNBOUNDED - 1);
}

static int32_t first_cost(const Problem *problem) {
  const Method *method = method_for(problem->type);
  Solution first = {0};
  const bool found = method->first_solution && method->first_solution(problem, &first);
  const int32_t cost = found ? first.count : UNBOUNDED;
  vec_free(&first);
  return cost;
}

bool trust_testimony(const Testimony *testimony, int32_t known_cost, Incumbent *incumbent,
                     Error *error) {
  const int32_t bound = claimed_bound(testimony);
  if (bound <= incumbent->lower) {
    return true;
  }
  const int32_t first = first_cost(testimony->problem), best = incumbent->upper;
  if (bound > MIN(MIN(first, best), known_cost)) {
    return FAIL(error, ERROR_INVALID, "it claims that there is no %ssolution, but there is one",
                answer_has_solution(testimony->answer) ? "better " : "");
  }
  incumbent_trust_outside(incumbent);
  incumbent_raise_bound(incumbent, bound, testimony->solver);
  return true;
}
