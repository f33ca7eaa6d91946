#include "driver/cover/component.h"

#include "backends/cover/greedy.h"
#include "driver/cover/method.h"

#include <string.h>

#define ENTRIES_BETWEEN_POLLS 2000000
#define ENTRIES_PER_FRONTIER_STEP 20 // of the matrix, in an iteration of the relaxation
#define MANY_COLUMNS_PER_ROW 4
#define ORDER_FIRST_ENTRIES 30000 // at most
#define CLOSE_GAP 5
#define TANGLED_ROWS 1000 // at most

void component_init(Component *component, const Task *task, int64_t memory) {
  const SetCover *cover = &task->problem->cover;
  *component = (Component){.task = *task,
                           .cover = cover,
                           .typical_cost = cover_typical_cost(cover),
                           .memory = memory,
                           .scope = memory_scope_current(),
                           .relaxation.is_rough = relaxation_bytes(cover) > memory / 2};
  incumbent_init_part(&component->working, task->incumbent, task->problem,
                      (Goal){.limit = COST_INFINITE, .takes_ties = true});
  pthread_mutex_init(&component->relaxation.lock, NULL);
}

void component_free(Component *component) {
  pthread_mutex_destroy(&component->relaxation.lock);
  memory_scope_free(component->relaxation.scope);
  duals_free(&component->relaxation.duals);
  incumbent_free(&component->working);
  layout_free(&component->layout);
}

Solution component_cover(Component *component) {
  Incumbent *published = component->task.incumbent, *working = &component->working;
  Solution solution;
  if (!incumbent_best(published->upper < working->upper ? published : working, &solution)) {
    cover_greedy(component->cover, &solution.items);
    solution.cost = problem_cost(component->task.problem, &solution.items);
  }
  return solution;
}

void component_offer(Component *component, const IntVec *columns) {
  incumbent_offer(&component->working, columns, NULL);
  incumbent_offer(component->task.incumbent, columns, "native");
}

typedef struct {
  Work locked, solving;
  Component *component;
  int64_t iterations;
  int32_t threads;
} Relaxing;

static bool run_solver(Work *work, Error *error) {
  (void)error;
  const Relaxing *relaxing = CONTAINER_OF(work, Relaxing, solving);
  Component *component = relaxing->component;
  SharedRelaxation *shared = &component->relaxation;
  if (!shared->solver) {
    shared->solver = relaxation_new_on_threads(component->cover, relaxing->threads);
  }
  const int64_t batch =
      ENTRIES_BETWEEN_POLLS / (component->cover->columns_of_row.items.count + 1) + 4;
  while (shared->iterations < relaxing->iterations && !task_should_stop(&component->task)) {
    const int32_t count = (int32_t)MIN(batch, relaxing->iterations - shared->iterations);
    relaxation_run(shared->solver, count, relaxing->threads);
    shared->iterations += count;
  }
  shared->has_duals = false;
  relaxation_duals(shared->solver, &shared->duals);
  shared->has_duals = true;
  return true;
}

// A solver that runs out of memory gives way to rough duals.
static bool update_duals(Work *work, Error *error) {
  Relaxing *relaxing = CONTAINER_OF(work, Relaxing, locked);
  const SetCover *cover = relaxing->component->cover;
  SharedRelaxation *shared = &relaxing->component->relaxation;
  if (!shared->duals.of_row) {
    shared->duals = duals_new(cover);
  }
  if (!shared->is_rough && shared->iterations < relaxing->iterations) {
    shared->scope = shared->scope ? shared->scope : memory_scope_new(MEMORY_NO_LIMIT);
    if (!memory_scope_run(shared->scope, &relaxing->solving, error)) {
      memory_scope_free(shared->scope);
      shared->scope = NULL;
      shared->is_rough = true;
    }
  }
  if (!shared->has_duals) {
    duals_set_greedily(&shared->duals, cover);
    shared->has_duals = true;
  }
  return true;
}

// Copies the duals to `of_row`, unless that is NULL, and returns them as they are there.
static Duals relax(Component *component, int64_t iterations, int32_t threads, int64_t *of_row) {
  SharedRelaxation *shared = &component->relaxation;
  Relaxing relaxing = {{update_duals}, {run_solver}, component, iterations, threads};
  Error error;
  pthread_mutex_lock(&shared->lock);
  const bool updated = memory_scope_run(component->scope, &relaxing.locked, &error);
  Duals duals = shared->duals;
  if (updated && of_row) {
    memcpy(of_row, duals.of_row, (size_t)component->cover->row_count * sizeof *of_row);
  }
  pthread_mutex_unlock(&shared->lock);
  if (!updated) {
    memory_exhausted();
  }
  duals.of_row = of_row;
  incumbent_raise_bound(component->task.incumbent, duals_round_up(&duals, duals.total), "native");
  return duals;
}

double component_relax(Component *component, int64_t iterations, int32_t threads) {
  const Duals duals = relax(component, iterations, threads, NULL);
  return (double)duals.total / (double)duals.unit;
}

static Duals duals_after(Component *component, int64_t iterations) {
  return relax(component, iterations, 1, NEW(int64_t, component->cover->row_count));
}

Duals component_duals(Component *component) {
  return duals_after(component, 0);
}

// Better duals pay off only in a long frontier search.
static int64_t iterations_for_proof(const Component *component) {
  const double states = component->effort / component->cover->row_count;
  return states > 2000 ? 1200 : states > 300 || states == 0 ? 400 : 150;
}

Duals component_duals_for_proof(Component *component) {
  return duals_after(component, iterations_for_proof(component));
}

int64_t component_work_for_duals(const Component *component) {
  const int64_t done = component->relaxation.iterations;
  const int64_t left = MAX(iterations_for_proof(component) - done, 0);
  return component->cover->columns_of_row.items.count * left / ENTRIES_PER_FRONTIER_STEP *
         WORK_PER_FRONTIER_STEP;
}

bool component_is_close(const Component *component) {
  const Incumbent *incumbent = component->task.incumbent;
  return incumbent_cutoff(incumbent) - incumbent->lower < CLOSE_GAP * component->typical_cost;
}

bool component_has_geometry(const Component *component) {
  return component->cover->row_at || component->layout.row_at;
}

bool component_has_many_columns(const Component *component) {
  const SetCover *cover = component->cover;
  return !cover->row_at && cover->column_count / MANY_COLUMNS_PER_ROW >= cover->row_count;
}

bool component_starts_with_order(const Component *component) {
  const SetCover *cover = component->cover;
  return cover->row_at || (cover->columns_of_row.items.count <= ORDER_FIRST_ENTRIES &&
                           !component_has_many_columns(component));
}

bool component_is_tangled(const Component *component) {
  const int32_t rows = component->cover->row_count, width = component->width;
  return rows <= TANGLED_ROWS &&
         (width == 0 || 3 * width > rows || !component_has_geometry(component));
}
