#include "driver/cover/component.h"

#include "backends/cover/greedy.h"
#include "driver/cover/method.h"

#include <string.h>

#define ENTRIES_BETWEEN_POLLS 2000000
#define ENTRIES_PER_FRONTIER_STEP 20 // of the matrix, in an iteration of the relaxation
#define CLOSE_GAP 5
#define TANGLED_ROWS 1000 // at most

void component_init(Component *component, const Task *task, int64_t memory) {
  const SetCover *cover = &task->problem->cover;
  *component = (Component){.task = *task,
                           .cover = cover,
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
  memory_free(component->relaxation.duals);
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
  shared->sum = relaxation_duals(shared->solver, shared->duals);
  return true;
}

// A solver that runs out of memory gives way to rough duals.
static bool update_duals(Work *work, Error *error) {
  Relaxing *relaxing = CONTAINER_OF(work, Relaxing, locked);
  const SetCover *cover = relaxing->component->cover;
  SharedRelaxation *shared = &relaxing->component->relaxation;
  if (!shared->duals) {
    shared->duals = NEW(int32_t, cover->row_count);
  }
  if (!shared->is_rough && shared->iterations < relaxing->iterations) {
    shared->scope = shared->scope ? shared->scope : memory_scope_new(MEMORY_NO_LIMIT);
    if (!memory_scope_run(shared->scope, &relaxing->solving, error)) {
      memory_scope_free(shared->scope);
      shared->scope = NULL;
      shared->is_rough = true;
      shared->sum = 0;
    }
  }
  if (shared->sum == 0) {
    int32_t *rough = NEW(int32_t, cover->row_count);
    shared->sum = relaxation_rough_duals(cover, rough);
    memory_free(shared->duals);
    shared->duals = rough;
  }
  return true;
}

// Copies the duals too, unless `duals` is NULL.
static int64_t relax(Component *component, int64_t iterations, int32_t threads, int32_t *duals) {
  SharedRelaxation *shared = &component->relaxation;
  Relaxing relaxing = {{update_duals}, {run_solver}, component, iterations, threads};
  Error error;
  pthread_mutex_lock(&shared->lock);
  const bool updated = memory_scope_run(component->scope, &relaxing.locked, &error);
  const int64_t sum = shared->sum;
  if (updated && duals) {
    memcpy(duals, shared->duals, (size_t)component->cover->row_count * sizeof *duals);
  }
  pthread_mutex_unlock(&shared->lock);
  if (!updated) {
    memory_exhausted();
  }
  incumbent_raise_bound(component->task.incumbent, cover_columns_for(sum), "native");
  return sum;
}

int64_t component_relax(Component *component, int64_t iterations, int32_t threads) {
  return relax(component, iterations, threads, NULL);
}

static int32_t *duals_after(Component *component, int64_t iterations) {
  int32_t *duals = NEW(int32_t, component->cover->row_count);
  relax(component, iterations, 1, duals);
  return duals;
}

int32_t *component_duals(Component *component) {
  return duals_after(component, 0);
}

// Better duals pay off only in a long frontier search.
static int64_t iterations_for_proof(const Component *component) {
  const double states = component->effort / component->cover->row_count;
  return states > 2000 ? 1200 : states > 300 || states == 0 ? 400 : 150;
}

int32_t *component_duals_for_proof(Component *component) {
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
  return incumbent_cutoff(incumbent) - incumbent->lower < CLOSE_GAP;
}

bool component_is_tangled(const Component *component) {
  const int32_t rows = component->cover->row_count, width = component->width;
  return rows <= TANGLED_ROWS && (width == 0 || 3 * width > rows || !component->cover->row_at);
}
