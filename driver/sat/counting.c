#include "driver/sat/counting.h"

#include "driver/model.h"
#include "driver/task.h"
#include "encoders/pb/sum.h"
#include "encoders/pb/surrogate.h"

static bool has_oracle(const Plan *plan, const Formula *formula) {
  return plan->assist == ASSIST_BOUNDS && plan->driver->region_oracle && formula->is_plain_cover;
}

static Sum objective_of(const Plan *plan, const Formula *formula, Cost bound) {
  return (Sum){.terms = {.literals = formula->costs.at,
                         .weights = formula->weights,
                         .count = formula->costs.count,
                         .at = formula->cost_at,
                         .groups = formula->cost_groups},
               .bound = bound,
               .exclusions = formula_exclusions(formula),
               .card = plan->card,
               .memory_limit = plan->settings.memory_limit};
}

const Card *counting_card(const Plan *plan, const Formula *formula, Cost bound) {
  const Sum objective = objective_of(plan, formula, bound);
  return sum_card(formula->sink, &objective);
}

bool counting_uses_regions(const Plan *plan, const Formula *formula, Cost bound) {
  const Card *card = has_oracle(plan, formula) ? counting_card(plan, formula, bound) : NULL;
  return card && card->uses_regions && bound < formula->costs.count;
}

CardInput counting_input(const Problem *problem, const Plan *plan, const Formula *formula) {
  CardInput input = objective_of(plan, formula, COST_INFINITE).terms;
  if (has_oracle(plan, formula)) {
    input.oracle = plan->driver->region_oracle(problem, formula->sink->deadline);
  }
  return input;
}

void counting_input_free(CardInput *input) {
  if (input->oracle) {
    input->oracle->destroy(input->oracle);
  }
  *input = (CardInput){0};
}

bool counting_start(const Problem *problem, const Plan *plan, Formula *formula, Cost bound,
                    Bounder **counter, Error *error) {
  if (bound == COST_INFINITE) {
    return true;
  }
  Sum objective = objective_of(plan, formula, bound);
  objective.terms = counting_input(problem, plan, formula);
  objective.terms.smallest_cover = plan->settings.presolve && formula->is_plain_cover;
  const bool started = sum_at_most(formula->sink, &objective, counter, error);
  counting_input_free(&objective.terms);
  if (started) {
    surrogate_assert(formula, bound, plan->settings.memory_limit);
  }
  return started;
}

bool counting_encode(const Problem *problem, const Plan *plan, Cost bound, Formula *formula,
                     Error *error) {
  Error refusal = {0};
  const EncodeOptions options = {bound,
                                 plan->amo,
                                 plan->card,
                                 plan->settings.memory_limit,
                                 &refusal,
                                 .for_readers = !plan->settings.presolve,
                                 .adds_implied = plan->settings.presolve};
  plan->encoding->to_cnf(problem, &options, formula);
  return refusal.kind == ERROR_NONE || FAIL(error, refusal.kind, "%s", refusal.message);
}

bool model_build_cnf(const Problem *problem, const Plan *plan, Cost bound, Formula *formula,
                     Error *error) {
  return counting_encode(problem, plan, bound, formula, error) &&
         (plan->encoding->deepen || counting_start(problem, plan, formula, bound, NULL, error));
}
