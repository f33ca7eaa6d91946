#include "driver/model.h"

#include "driver/method.h"

void lowered_init(Lowered *lowered, const Puzzle *puzzle, const Plan *plan) {
  *lowered = (Lowered){.kernel = &lowered->problem};
  puzzle->frontend->lower(puzzle, &lowered->problem);
  lowered->limit = MIN(lowered->problem.limit, settings_at_most(&plan->settings));
}

void lowered_presolve(Lowered *lowered, const Plan *plan, const Deadline *deadline) {
  const Method *method = plan->method;
  if (!plan->settings.presolve) {
    return;
  }
  if (method->presolve_on_threads) {
    method->presolve_on_threads(&lowered->problem, plan->settings.threads, deadline,
                                &lowered->reduction);
  } else {
    method->presolve(&lowered->problem, lowered->limit, deadline, &lowered->reduction);
  }
  lowered->kernel = &lowered->reduction.kernel;
}

void lowered_free(Lowered *lowered) {
  reduction_free(&lowered->reduction);
  problem_free(&lowered->problem);
}
