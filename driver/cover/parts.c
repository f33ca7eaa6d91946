// The components are solved one after another, from the smallest to the largest.
#include "driver/cover/parts.h"

#include "driver/cover/decomposition.h"

// A whole solution is published after this share of the rows, so that many parts take linear time.
#define PUBLISHED_SHARES 16

// The components' numbers, by rising size.
static Lists order_by_size(const Lists *components, int32_t row_count) {
  Lists size_of = {0};
  for (int32_t i = 0; i < components->count; i++) {
    vec_push(&size_of.items, lists_size(components, i));
    lists_close(&size_of);
  }
  const Lists by_size = lists_transpose(&size_of, row_count + 1);
  lists_free(&size_of);
  return by_size;
}

// The whole is within a gap if each part is. A limit binds only the sum, so a part must be solved
// to the end even where any solution would do.
static bool solve_part(Decomposition *whole, int32_t index, bool is_last, TaskSolver *solve,
                       Error *error) {
  const Goal *goal = &whole->task->incumbent->goal;
  const Plan *plan = whole->task->plan;
  Part *part = part_open(whole, index, 0,
                         (Goal){.limit = cost_less(goal->limit, whole->lower),
                                .gap = goal->limit == COST_INFINITE ? goal->gap : 0});
  if (is_last) {
    part_become_kernel(whole, part);
  }
  if (part->incumbent.upper == COST_INFINITE && plan->assist != ASSIST_NONE &&
      plan->driver->start) {
    plan->driver->start(&part->task);
  }
  const bool succeeded = incumbent_gap_closed(&part->incumbent) || solve(&part->task, error);
  part_collect(whole, part);
  incumbent_raise_bound(whole->task->incumbent, whole->lower, NULL);
  part_free(part);
  return succeeded;
}

bool cover_solve_in_parts(const Task *task, TaskSolver *solve, Error *error) {
  const SetCover *cover = &task->problem->cover;
  Lists rows = cover_components(cover);
  if (rows.count < 2) {
    lists_free(&rows);
    return solve(task, error);
  }
  Solution start;
  Decomposition whole;
  decomposition_init(&whole, task, rows,
                     incumbent_best(task->incumbent, &start) ? &start.items : NULL, 1);
  vec_free(&start.items);
  Lists by_size = order_by_size(&rows, cover->row_count);
  bool succeeded = true;
  int32_t unpublished_rows = 0;
  for (int32_t i = 0; i < rows.count && succeeded && !task_should_stop(task); i++) {
    const int32_t next = by_size.items.at[i];
    if (unpublished_rows + lists_size(&rows, next) > cover->row_count / PUBLISHED_SHARES) {
      decomposition_publish(&whole);
      unpublished_rows = 0;
    }
    succeeded = solve_part(&whole, next, i == rows.count - 1, solve, error);
    unpublished_rows += lists_size(&rows, next);
  }
  decomposition_publish(&whole);
  lists_free(&by_size);
  decomposition_free(&whole);
  return succeeded;
}
