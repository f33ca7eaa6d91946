// The known cover's own columns are never left out. So the smaller problem has the same optimum,
// and every bound that the library finds for it holds for the whole.
#include "driver/cover/prove_library.h"

#include "backends/cover/greedy.h"
#include "backends/cover/relaxation.h"
#include "core/cover_part.h"
#include "encoders/cover/presolve.h"

static bool *find_too_dear(const SetCover *cover, const int32_t *duals, const Solution *known) {
  int64_t slack = (int64_t)(known->count - 1) * COVER_UNIT;
  for (int32_t row = 0; row < cover->row_count; row++) {
    slack -= duals[row];
  }
  bool *too_dear = NEW(bool, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    int64_t reduced_cost = COVER_UNIT;
    const int32_t *end = lists_end(&cover->rows_of_column, column);
    for (const int32_t *row = lists_begin(&cover->rows_of_column, column); row < end; row++) {
      reduced_cost -= duals[*row];
    }
    too_dear[column] = reduced_cost > slack;
  }
  for (int32_t i = 0; i < known->count; i++) {
    too_dear[known->at[i]] = false;
  }
  return too_dear;
}

Reduction cover_fix_by_duals(const SetCover *cover, const int32_t *duals, const Solution *known,
                             const Deadline *deadline) {
  bool *too_dear = find_too_dear(cover, duals, known);
  Reduction reduction;
  cover_presolve_without(cover, too_dear, deadline, &reduction);
  memory_free(too_dear);
  return reduction;
}

bool prove_with_library(const Task *task, const int32_t *duals, Error *error) {
  Solution known;
  if (!incumbent_best(task->incumbent, &known)) {
    cover_greedy(&task->problem->cover, &known);
  }
  Reduction reduction = cover_fix_by_duals(&task->problem->cover, duals, &known, task->deadline);
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, task->incumbent, &reduction);
  // The kernel need not hold the known cover, so the library is asked only for a better one.
  incumbent.goal.limit = bound_less(incumbent_cutoff(task->incumbent), reduction.forced.count);
  incumbent_raise_bound(&incumbent, 0, "native");
  TaskSolver *solve = task->plan->model == MODEL_PROGRAM ? solve_with_glpk : solve_with_picosat;
  const bool succeeded =
      incumbent_gap_closed(&incumbent) ||
      solve(&(Task){&reduction.kernel, task->plan, &incumbent, task->deadline}, error);
  incumbent_free(&incumbent);
  reduction_free(&reduction);
  vec_free(&known);
  return succeeded;
}
