#include "driver/emit/trust.h"

#include "driver/task.h"

#include <math.h>

static Cost claimed_bound(const Testimony *testimony) {
  const SolverAnswer *answer = testimony->answer;
  const Cost beyond = cost_less(testimony->limit, -1);
  if (answer->verdict == VERDICT_NO_SOLUTION) {
    return beyond;
  }
  if (!testimony->optimises) {
    return 0;
  }
  // Solvers round the bounds that they print.
  double bound = fmax(testimony->printed_bound * (1 - 1e-6) - 0.01, 0);
  if (answer->verdict == VERDICT_OPTIMAL) {
    const double objective = testimony->scan->objective;
    const double least = objective - fabs(objective) * answer_gap(answer, testimony->scan) - 1e-6;
    bound = objective < 0 ? least : fmax(bound, least);
  }
  return MIN((Cost)ceil(fmax(fmin(bound, 0x1p62), -0x1p62)) + testimony->offset, beyond);
}

bool trust_testimony(const Testimony *testimony, Cost known_cost, Incumbent *incumbent,
                     Error *error) {
  const Cost bound = claimed_bound(testimony);
  if (bound <= incumbent->lower) {
    return true;
  }
  const Cost first = driver_first_cost(testimony->problem), best = incumbent->upper;
  if (bound > MIN(MIN(first, best), known_cost)) {
    return FAIL(error, ERROR_INVALID, "it claims that there is no %ssolution, but there is one",
                answer_has_solution(testimony->answer) ? "better " : "");
  }
  incumbent_trust_outside(incumbent);
  incumbent_raise_bound(incumbent, bound, testimony->solver);
  return true;
}
