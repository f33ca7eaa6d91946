// The known cover's own columns are never left out. So the smaller problem has the same optimum,
// and every bound that the library finds for it holds for the whole.
#include "driver/cover/methods/library.h"

#include "backends/cover/greedy.h"
#include "core/subproblem.h"
#include "driver/cover/method.h"
#include "encoders/cover/presolve.h"

#define FIRST_WORK 60000000

static bool *fix_by_reduced_cost(const SetCover *cover, const Duals *duals, const IntVec *known) {
  const int64_t slack = duals_slack(duals, cover_cost_of(cover, known) - 1);
  bool *fixed = NEW(bool, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    fixed[column] = duals_reduced_cost(duals, cover, column) > slack;
  }
  for (int32_t i = 0; i < known->count; i++) {
    fixed[known->at[i]] = false;
  }
  return fixed;
}

Presolved cover_fix_by_duals(const SetCover *cover, const Duals *duals, const IntVec *known,
                             const Deadline *deadline) {
  bool *fixed = fix_by_reduced_cost(cover, duals, known);
  Presolved presolved;
  cover_presolve_without(cover, fixed, deadline, &presolved);
  memory_free(fixed);
  return presolved;
}

bool prove_with_library(const Task *task, const Duals *duals, Error *error) {
  Solution known;
  if (!incumbent_best(task->incumbent, &known)) {
    cover_greedy(&task->problem->cover, &known.items);
  }
  Presolved presolved =
      cover_fix_by_duals(&task->problem->cover, duals, &known.items, task->deadline);
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, task->incumbent, &presolved);
  // The kernel need not hold the known cover, so the library is asked only for a better one.
  incumbent.goal.limit = cost_less(incumbent_cutoff(task->incumbent), presolved.forced.cost);
  incumbent_raise_bound(&incumbent, 0, "native");
  const bool succeeded =
      incumbent_gap_closed(&incumbent) ||
      task->plan->backend->solve(&(Task){&presolved.kernel, task->plan, &incumbent, task->deadline},
                                 error);
  incumbent_free(&incumbent);
  presolved_free(&presolved);
  vec_free(&known.items);
  return succeeded;
}

static int64_t first_price(const Component *component) {
  return FIRST_WORK + 2 * component_work_for_duals(component);
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return !component_has_geometry(component) || component_is_tangled(component) ||
         (component->frontier_gave_up && component_is_close(component));
}

// A library cannot resume, so its steps grow. GLPK is the better bet, and gets the longer ones.
static bool take_step(MethodState *state, MethodStep *step) {
  Component *component = state->component;
  const bool is_mip = state->steps % 2 == 0;
  state->price = is_mip ? state->price / 2 : state->price * 8;
  Duals duals = component_duals_for_proof(component);
  Plan plan = plan_with_model(component->task.plan, is_mip ? MODEL_PROGRAM : MODEL_CNF);
  plan.assist = ASSIST_BOUNDS;
  plan.settings.memory_limit = component->memory / 2;
  step->name = plan.backend->name;
  const Deadline deadline = deadline_in(1e-9 * (double)step->work, component->task.deadline);
  const Task task = {component->task.problem, &plan, component->task.incumbent, &deadline};
  const bool succeeded = task_should_stop(&task) || prove_with_library(&task, &duals, step->error);
  duals_free(&duals);
  return succeeded;
}

const CoverMethod library_method = {
    .name = "library",
    .is_exact = true,
    .is_library = true,
    .state_size = sizeof(MethodState),
    .first_price = first_price,
    .suits = suits,
    .step = take_step,
};
