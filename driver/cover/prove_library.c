// The known cover's own columns are never left out. So the smaller problem has the same optimum,
// and every bound that the library finds for it holds for the whole.
#include "driver/cover/prove_library.h"

#include "backends/cover/greedy.h"
#include "backends/cover/relaxation.h"
#include "core/subproblem.h"
#include "encoders/cover/presolve.h"

static bool *fix_by_reduced_cost(const SetCover *cover, const int32_t *duals, const IntVec *known) {
  int64_t slack = (int64_t)(known->count - 1) * COVER_UNIT;
  for (int32_t row = 0; row < cover->row_count; row++) {
    slack -= duals[row];
  }
  bool *fixed = NEW(bool, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    int64_t reduced_cost = COVER_UNIT;
    const int32_t *end = lists_end(&cover->rows_of_column, column);
    for (const int32_t *row = lists_begin(&cover->rows_of_column, column); row < end; row++) {
      reduced_cost -= duals[*row];
    }
    fixed[column] = reduced_cost > slack;
  }
  for (int32_t i = 0; i < known->count; i++) {
    fixed[known->at[i]] = false;
  }
  return fixed;
}

Presolved cover_fix_by_duals(const SetCover *cover, const int32_t *duals, const IntVec *known,
                             const Deadline *deadline) {
  bool *fixed = fix_by_reduced_cost(cover, duals, known);
  Presolved presolved;
  cover_presolve_without(cover, fixed, deadline, &presolved);
  memory_free(fixed);
  return presolved;
}

bool prove_with_library(const Task *task, const int32_t *duals, Error *error) {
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
  TaskSolver *solve = task->plan->model == MODEL_PROGRAM ? solve_with_glpk : solve_with_picosat;
  const bool succeeded =
      incumbent_gap_closed(&incumbent) ||
      solve(&(Task){&presolved.kernel, task->plan, &incumbent, task->deadline}, error);
  incumbent_free(&incumbent);
  presolved_free(&presolved);
  vec_free(&known.items);
  return succeeded;
}
