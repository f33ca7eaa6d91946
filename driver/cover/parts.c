// The components are solved from the smallest to the largest, each with an incumbent of its own. If
// all the others are proven by then, the largest is simply a kernel whose forced columns are their
// covers, so its progress reaches the task's incumbent as it happens.
#include "driver/cover/parts.h"

#include "core/subproblem.h"

// A whole solution is published after this share of the rows, so that many parts take linear time.
#define PUBLISHED_SHARES 16

typedef struct {
  const Task *task;
  TaskSolver *solve;
  SubproblemMaker maker;
  bool *chosen;     // by column: the start, with the covers of the parts that are done
  bool has_start;   // if not, `chosen` is a cover only once every part has one
  bool all_covered; // every part so far
  Cost upper;       // of the parts that are done
  Cost lower;       // likewise
} Parts;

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

static void publish(const Parts *parts) {
  IntVec solution = vec_from_marks(parts->chosen, parts->maker.whole->column_count);
  incumbent_offer(parts->task->incumbent, &solution, NULL);
  vec_free(&solution);
}

// Moves the part's columns from `chosen` to a solution of its own.
static IntVec take_start(Parts *parts, const Subproblem *part) {
  IntVec start = {0};
  for (int32_t column = 0; column < part->origin.count; column++) {
    if (parts->chosen[part->origin.at[column]]) {
      parts->chosen[part->origin.at[column]] = false;
      vec_push(&start, column);
    }
  }
  return start;
}

static void put_back(Parts *parts, const Subproblem *part, const IntVec *solution) {
  for (int32_t i = 0; i < solution->count; i++) {
    parts->chosen[part->origin.at[solution->at[i]]] = true;
  }
  parts->upper += solution->count;
}

static bool run_part(const Parts *parts, const Subproblem *part, const IntVec *start,
                     Incumbent *incumbent, Error *error) {
  Problem problem = cover_as_problem(&part->cover);
  const Plan *plan = parts->task->plan;
  const Task task = {&problem, plan, incumbent, parts->task->deadline};
  if (parts->has_start) {
    incumbent_offer(incumbent, start, NULL);
  }
  if (incumbent->upper == COST_INFINITE && plan->assist != ASSIST_NONE && plan->driver->start) {
    plan->driver->start(&task);
  }
  return incumbent_gap_closed(incumbent) || parts->solve(&task, error);
}

// The whole is within a gap if each part is. A limit binds only the sum, so a part must be solved
// to the end even where any solution would do.
static bool solve_apart(Parts *parts, const Subproblem *part, Error *error) {
  const Goal *goal = &parts->task->incumbent->goal;
  Incumbent incumbent;
  const Problem problem = cover_as_problem(&part->cover);
  incumbent_init_part(&incumbent, parts->task->incumbent, &problem,
                      (Goal){.limit = cost_less(goal->limit, parts->lower),
                             .gap = goal->limit == COST_INFINITE ? goal->gap : 0});
  IntVec start = take_start(parts, part);
  const bool succeeded = run_part(parts, part, &start, &incumbent, error);
  parts->all_covered &= parts->has_start || incumbent.upper != COST_INFINITE;
  put_back(parts, part, incumbent.upper == COST_INFINITE ? &start : &incumbent.best);
  parts->lower = cost_less(incumbent.lower, -parts->lower);
  incumbent_raise_bound(parts->task->incumbent, parts->lower, NULL);
  vec_free(&start);
  incumbent_free(&incumbent);
  return succeeded;
}

static bool solve_as_kernel(Parts *parts, const Subproblem *part, Error *error) {
  IntVec start = take_start(parts, part);
  const IntVec forced = vec_from_marks(parts->chosen, parts->maker.whole->column_count);
  Presolved presolved = {
      cover_as_problem(&part->cover), {forced, forced.count}, .origin = part->origin.at};
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, parts->task->incumbent, &presolved);
  const bool succeeded = run_part(parts, part, &start, &incumbent, error);
  incumbent_free(&incumbent);
  vec_free(&presolved.forced.items);
  vec_free(&start);
  return succeeded;
}

static bool solve_each(Parts *parts, const Lists *components, Error *error) {
  const int32_t row_count = parts->maker.whole->row_count;
  Lists by_size = order_by_size(components, row_count);
  bool succeeded = true;
  int32_t unpublished_rows = 0;
  int32_t done = 0;
  while (done < components->count && succeeded && !task_should_stop(parts->task)) {
    const int32_t next = by_size.items.at[done++];
    const int32_t size = lists_size(components, next);
    const bool is_kernel =
        done == components->count && parts->all_covered && parts->lower == parts->upper;
    if (parts->has_start && unpublished_rows + size > row_count / PUBLISHED_SHARES) {
      publish(parts);
      unpublished_rows = 0;
    }
    Subproblem part = subproblem_of(&parts->maker, lists_begin(components, next), size, NULL);
    succeeded = (is_kernel ? solve_as_kernel : solve_apart)(parts, &part, error);
    subproblem_free(&part);
    unpublished_rows = is_kernel ? 0 : unpublished_rows + size;
  }
  if (unpublished_rows > 0 &&
      (parts->has_start || (done == components->count && parts->all_covered))) {
    publish(parts);
  }
  lists_free(&by_size);
  return succeeded;
}

bool cover_solve_in_parts(const Task *task, TaskSolver *solve, Error *error) {
  const SetCover *cover = &task->problem->cover;
  Lists components = cover_components(cover);
  if (components.count < 2) {
    lists_free(&components);
    return solve(task, error);
  }
  IntVec start;
  Parts parts = {
      .task = task,
      .solve = solve,
      .maker = subproblem_maker_new(cover),
      .chosen = NEW(bool, cover->column_count),
      .has_start = cover_best(task->incumbent, &start),
      .all_covered = true,
  };
  for (int32_t i = 0; i < start.count; i++) {
    parts.chosen[start.at[i]] = lists_size(&cover->rows_of_column, start.at[i]) > 0;
  }
  const bool succeeded = solve_each(&parts, &components, error);
  vec_free(&start);
  memory_free(parts.chosen);
  subproblem_maker_free(&parts.maker);
  lists_free(&components);
  return succeeded;
}
