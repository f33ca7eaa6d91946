#include "driver/cover/decomposition.h"

void decomposition_init(Decomposition *whole, const Task *task, Lists rows, const IntVec *start,
                        int32_t workers) {
  const SetCover *cover = &task->problem->cover;
  *whole = (Decomposition){.task = task,
                           .rows = rows,
                           .chosen = NEW(bool, cover->column_count),
                           .uncovered = start ? 0 : rows.count,
                           .makers = NEW(SubproblemMaker, workers),
                           .workers = workers};
  for (int32_t i = 0; start && i < start->count; i++) {
    whole->chosen[start->at[i]] = lists_size(&cover->rows_of_column, start->at[i]) > 0;
  }
}

void decomposition_free(Decomposition *whole) {
  for (int32_t worker = 0; worker < whole->workers; worker++) {
    subproblem_maker_free(&whole->makers[worker]);
  }
  memory_free(whole->makers);
  memory_free(whole->chosen);
  lists_free(&whole->rows);
}

static IntVec chosen_columns(const Decomposition *whole) {
  return vec_from_marks(whole->chosen, whole->task->problem->cover.column_count);
}

void decomposition_publish(Decomposition *whole) {
  if (whole->uncovered == 0) {
    IntVec columns = chosen_columns(whole);
    incumbent_offer(whole->task->incumbent, &columns, NULL);
    vec_free(&columns);
  }
  incumbent_raise_bound(whole->task->incumbent, whole->lower, NULL);
}

// The part's share of the chosen columns, by its own numbers.
static IntVec own_columns(const Decomposition *whole, const Part *part) {
  const IntVec *origin = &part->subproblem.origin;
  IntVec columns = {0};
  for (int32_t column = 0; column < origin->count; column++) {
    if (whole->chosen[origin->at[column]]) {
      vec_push(&columns, column);
    }
  }
  return columns;
}

static void mark(Decomposition *whole, const Part *part, const IntVec *columns, bool is_chosen) {
  for (int32_t i = 0; i < columns->count; i++) {
    whole->chosen[part->subproblem.origin.at[columns->at[i]]] = is_chosen;
  }
}

Part *part_open(Decomposition *whole, int32_t index, int32_t worker, Goal goal) {
  const Task *task = whole->task;
  SubproblemMaker *maker = &whole->makers[worker];
  *maker = maker->whole ? *maker : subproblem_maker_new(&task->problem->cover);
  Part *part = NEW(Part, 1);
  part->subproblem =
      subproblem_of(maker, lists_begin(&whole->rows, index), lists_size(&whole->rows, index), NULL);
  part->as_kernel = (Presolved){.kernel = cover_as_problem(&part->subproblem.cover),
                                .origin = part->subproblem.origin.at};
  part->task = (Task){&part->as_kernel.kernel, task->plan, &part->incumbent, task->deadline};
  incumbent_init_part(&part->incumbent, task->incumbent, part->task.problem, goal);
  IntVec start = own_columns(whole, part);
  part->is_covered = start.count > 0;
  if (part->is_covered) {
    incumbent_offer(&part->incumbent, &start, NULL);
  }
  vec_free(&start);
  return part;
}

void part_free(Part *part) {
  incumbent_free(&part->incumbent);
  vec_free(&part->as_kernel.forced.items);
  subproblem_free(&part->subproblem);
  memory_free(part);
}

void part_collect(Decomposition *whole, Part *part) {
  if (part->incumbent.upper != COST_INFINITE) {
    IntVec old = own_columns(whole, part);
    mark(whole, part, &old, false);
    mark(whole, part, &part->incumbent.best, true);
    vec_free(&old);
    whole->uncovered -= !part->is_covered;
    part->is_covered = true;
  }
  if (part->incumbent.lower == COST_INFINITE) {
    incumbent_raise_bound(whole->task->incumbent, COST_INFINITE, NULL);
  } else {
    whole->lower += part->incumbent.lower - part->lower;
    part->lower = part->incumbent.lower;
  }
}

void part_become_kernel(Decomposition *whole, Part *part) {
  IntVec own = own_columns(whole, part);
  mark(whole, part, &own, false);
  Solution *others = &part->as_kernel.forced;
  others->items = chosen_columns(whole);
  others->cost = problem_cost(whole->task->problem, &others->items);
  mark(whole, part, &own, true);
  if (whole->uncovered == !part->is_covered && others->cost == whole->lower - part->lower) {
    incumbent_free(&part->incumbent);
    incumbent_init_kernel(&part->incumbent, whole->task->incumbent, &part->as_kernel);
    incumbent_raise_bound(&part->incumbent, part->lower, NULL);
    if (part->is_covered) {
      incumbent_offer(&part->incumbent, &own, NULL);
    }
  }
  vec_free(&own);
}
