#include "driver/model.h"

#include "driver/method.h"

void lowered_init(Lowered *lowered, const Puzzle *puzzle, const Plan *plan) {
  *lowered = (Lowered){.kernel = &lowered->problem};
  puzzle->frontend->lower(puzzle, &lowered->problem);
  lowered->limit = MIN(lowered->problem.limit, settings_at_most(&plan->settings));
}

void lowered_presolve(Lowered *lowered, const Plan *plan, const Deadline *deadline) {
  if (plan->settings.presolve) {
    plan->method->presolve(&lowered->problem, lowered->limit, deadline, &lowered->reduction);
    lowered->kernel = &lowered->reduction.kernel;
  }
}

void lowered_free(Lowered *lowered) {
  reduction_free(&lowered->reduction);
  problem_free(&lowered->problem);
}
