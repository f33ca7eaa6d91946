// A CNF goes to a sink that only counts, so a formula too large to hold can still be measured.
#include "lab/bench/sizing.h"

#include "driver/method.h"
#include "driver/model.h"

bool plan_for_sizing(Plan *plan, const Settings *settings, const ProblemType *type, Error *error) {
  if (!plan_for_solving(plan, settings, type, error)) {
    return false;
  }
  if (plan->model == MODEL_NONE) {
    return FAIL(error, ERROR_INPUT, "--backend %s has no one model to count", plan->backend->name);
  }
  return !settings->search || FAIL(error, ERROR_INPUT, "--search does not change a model's size");
}

static int32_t first_objective(const Problem *problem, const Method *method) {
  Solution first = {0};
  const bool found = method->first_solution && method->first_solution(problem, &first);
  const int32_t objective = found ? first.count : UNBOUNDED;
  vec_free(&first);
  return objective;
}

static ModelSize count_program(const Problem *problem, const Plan *plan, int32_t bound,
                               const Deadline *deadline) {
  Program program = {0};
  model_build_program(problem, plan, bound, deadline, &program);
  const ModelSize size = {program.column_count, program.row_count, program.terms.items.count};
  program_free(&program);
  return size;
}

bool size_model(const Puzzle *puzzle, const Plan *plan, const Deadline *deadline, Result *result,
                Error *error) {
  const double start = clock_seconds();
  Lowered lowered;
  lowered_init(&lowered, puzzle, plan);
  if (plan->model == MODEL_CNF && lowered.limit == UNBOUNDED) {
    lowered.limit = first_objective(&lowered.problem, plan->method);
  }
  lowered_presolve(&lowered, plan, deadline);
  const int32_t bound = bound_less(lowered.limit, lowered.reduction.forced.count);
  *result = (Result){.lower_bound = UNBOUNDED, .at_most = lowered.limit, .assist = plan->assist};
  bool counted = true;
  if (plan->model == MODEL_CNF) {
    ClauseSink counter = {.deadline = deadline};
    Formula formula = {.sink = &counter};
    // Nothing holds the clauses, so the memory limit matters only where it chooses the encoding.
    Plan unlimited = *plan;
    unlimited.settings.memory_limit = plan->card ? INT64_MAX : plan->settings.memory_limit;
    counted = model_build_cnf(lowered.kernel, &unlimited, bound, &formula, error);
    result->statistics.model =
        (ModelSize){counter.variable_count, counter.clause_count, counter.literal_count};
    formula_free(&formula);
  } else {
    result->statistics.model = count_program(lowered.kernel, plan, bound, deadline);
  }
  result->statistics.has_model = counted && !deadline_passed(deadline);
  result->seconds = clock_seconds() - start;
  lowered_free(&lowered);
  return counted;
}
