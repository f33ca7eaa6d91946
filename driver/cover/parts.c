// The components are solved from the smallest to the largest, each with an incumbent of its own. If
// all the others are proven by then, the largest is simply a kernel whose forced columns are their
// covers, so its progress reaches the task's incumbent as it happens.
#include "driver/cover/parts.h"

#include "core/cover_part.h"

// A whole solution is published after this share of the rows, so that many parts take linear time.
#define PUBLISHED_SHARES 16

typedef struct {
  const Task *task;
  TaskSolver *solve;
  CoverCutter cutter;
  bool *chosen;       // by column: the start, with the covers of the parts that are done
  bool has_start;     // if not, `chosen` is a cover only once every part has one
  bool all_covered;   // every part so far
  int32_t upper;      // of the parts that are done
  int32_t lower;      // likewise
  const char *method; // that did the last work
  ModelSize model;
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
  Solution solution = vec_from_marks(parts->chosen, parts->cutter.whole->column_count);
  incumbent_offer(parts->task->incumbent, &solution, parts->method);
  vec_free(&solution);
}

// Moves the part's columns from `chosen` to a solution of its own.
static Solution take_start(Parts *parts, const CoverPart *part) {
  Solution start = {0};
  for (int32_t column = 0; column < part->origin.count; column++) {
    if (parts->chosen[part->origin.at[column]]) {
      parts->chosen[part->origin.at[column]] = false;
      vec_push(&start, column);
    }
  }
  return start;
}

static void put_back(Parts *parts, const CoverPart *part, const Solution *solution) {
  for (int32_t i = 0; i < solution->count; i++) {
    parts->chosen[part->origin.at[solution->at[i]]] = true;
  }
  parts->upper += solution->count;
}

static bool run_part(const Parts *parts, const CoverPart *part, const Solution *start,
                     Incumbent *incumbent, Error *error) {
  Problem problem = cover_as_problem(&part->cover);
  const Plan *plan = parts->task->plan;
  const Task task = {&problem, plan, incumbent, parts->task->deadline};
  if (parts->has_start) {
    incumbent_offer(incumbent, start, NULL);
  }
  if (incumbent->upper == UNBOUNDED && plan->assist != ASSIST_NONE && plan->method->start) {
    plan->method->start(&task);
  }
  return incumbent_gap_closed(incumbent) || parts->solve(&task, error);
}

static void add_model(Parts *parts, const Statistics *statistics) {
  if (statistics->has_model) {
    parts->model.variables += statistics->model.variables;
    parts->model.constraints += statistics->model.constraints;
    parts->model.literals += statistics->model.literals;
    incumbent_model(parts->task->incumbent, parts->model);
  }
}

static void add_statistics(Parts *parts, const Statistics *statistics) {
  Incumbent *incumbent = parts->task->incumbent;
  for (int32_t i = 0; i < statistics->credits.count; i++) {
    parts->method = statistics->credits.entries[i].name;
    incumbent_credit(incumbent, parts->method);
  }
  for (int32_t i = 0; i < statistics->stages.count; i++) {
    incumbent_stage(incumbent, statistics->stages.entries[i].name,
                    statistics->stages.entries[i].value);
  }
  for (int32_t i = 0; i < statistics->counters.count; i++) {
    incumbent_counter(incumbent, statistics->counters.entries[i].name,
                      (int64_t)statistics->counters.entries[i].value);
  }
  if (statistics->trusts_outside) {
    incumbent_trust_outside(incumbent);
  }
  add_model(parts, statistics);
}

// The whole is within a gap if each part is. A limit binds only the sum, so a part must be solved
// to the end even where any solution would do.
static bool solve_apart(Parts *parts, const CoverPart *part, Error *error) {
  const Goal *goal = &parts->task->incumbent->goal;
  Incumbent incumbent;
  incumbent_init(&incumbent, (Goal){.limit = bound_less(goal->limit, parts->lower),
                                    .gap = goal->limit == UNBOUNDED ? goal->gap : 0});
  Solution start = take_start(parts, part);
  const bool succeeded = run_part(parts, part, &start, &incumbent, error);
  add_statistics(parts, &incumbent.statistics);
  parts->all_covered &= parts->has_start || incumbent.upper != UNBOUNDED;
  put_back(parts, part, incumbent.upper == UNBOUNDED ? &start : &incumbent.best);
  parts->lower = bound_less(incumbent.lower, -parts->lower);
  incumbent_raise_bound(parts->task->incumbent, parts->lower, parts->method);
  vec_free(&start);
  incumbent_free(&incumbent);
  return succeeded;
}

static bool solve_as_kernel(Parts *parts, const CoverPart *part, Error *error) {
  Solution start = take_start(parts, part);
  Reduction reduction = {.forced = vec_from_marks(parts->chosen, parts->cutter.whole->column_count),
                         .origin = part->origin.at};
  Incumbent incumbent;
  incumbent_init_kernel(&incumbent, parts->task->incumbent, &reduction);
  incumbent_model(&incumbent, (ModelSize){0});
  const bool succeeded = run_part(parts, part, &start, &incumbent, error);
  const Statistics statistics = incumbent_statistics(&incumbent);
  add_model(parts, &statistics);
  incumbent_free(&incumbent);
  vec_free(&reduction.forced);
  vec_free(&start);
  return succeeded;
}

static bool solve_each(Parts *parts, const Lists *components, Error *error) {
  const int32_t row_count = parts->cutter.whole->row_count;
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
    CoverPart part = cover_cut(&parts->cutter, lists_begin(components, next), size, NULL);
    succeeded = (is_kernel ? solve_as_kernel : solve_apart)(parts, &part, error);
    cover_part_free(&part);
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
  Solution start;
  Parts parts = {
      .task = task,
      .solve = solve,
      .cutter = cover_cutter_new(cover),
      .chosen = NEW(bool, cover->column_count),
      .has_start = incumbent_best(task->incumbent, &start),
      .all_covered = true,
  };
  for (int32_t i = 0; i < start.count; i++) {
    parts.chosen[start.at[i]] = lists_size(&cover->rows_of_column, start.at[i]) > 0;
  }
  const bool succeeded = solve_each(&parts, &components, error);
  vec_free(&start);
  memory_free(parts.chosen);
  cover_cutter_free(&parts.cutter);
  lists_free(&components);
  return succeeded;
}
