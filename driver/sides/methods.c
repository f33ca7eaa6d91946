// The table, and the methods that narrow the gap on a large problem or hand a small one on.
#include "driver/sides/methods.h"

#include "backends/sides/cutting_planes.h"
#include "backends/sides/repair.h"
#include "backends/sides/side_windows.h"

#define ITERATIONS_PER_STEP 100
#define FIRST_ENTRIES_READ 100000000
#define MORE_ITERATIONS 10
#define LAST_GROWING_STEP 100
#define ITERATIONS_BEFORE_CUTS 200
#define WINDOWS_WORK 20000000
#define WINDOWS_WORK_PER_ENTRY 50 // at least, so that publishing takes little of a step
#define LIBRARY_FIRST_WORK 200000000
#define LIBRARY_ROWS 1000 // at most

void offer_columns(const Task *task, const IntVec *columns) {
  IntVec solution = set_cover_complete(&task->problem->cover, columns);
  incumbent_offer(task->incumbent, &solution, "native");
  vec_free(&solution);
}

typedef struct {
  MethodState state;
  CuttingPlanes *planes;
  int64_t iterations;
  double bound;
} SideBoundState;

static bool tighten(MethodState *state, MethodStep *step) {
  SideBoundState *own = CONTAINER_OF(state, SideBoundState, state);
  const Task *task = &state->component->task;
  own->planes = own->planes ? own->planes : cutting_planes_new(state->component->cover, 0);
  // Steps start short on a huge matrix, so that it soon has a bound, and grow.
  const int32_t entries = state->component->cover->columns_of_row.items.count;
  const int32_t iterations = MIN(ITERATIONS_PER_STEP, FIRST_ENTRIES_READ / (entries + 1)) +
                             MORE_ITERATIONS * MIN(state->steps + 1, LAST_GROWING_STEP);
  const bool cuts = own->iterations > ITERATIONS_BEFORE_CUTS;
  step->work = cuts ? cutting_planes_separate(own->planes) : 0;
  step->work += cutting_planes_iterate(own->planes, iterations, task->deadline);
  own->iterations += iterations;
  Multipliers multipliers = cutting_planes_multipliers(own->planes);
  incumbent_raise_bound(task->incumbent, multipliers_bound(&multipliers), "native");
  const double bound = multipliers_value(&multipliers);
  step->gain = state->steps > 0 ? MAX(bound - own->bound, 0) : 0;
  own->bound = MAX(own->bound, bound);
  multipliers_free(&multipliers);
  return true;
}

// While the sweep lasts, it has a relaxation of its own.
static bool bound_suits(const Component *component, const MethodState *state) {
  (void)state;
  return component->frontier_gave_up;
}

static const CoverMethod cutting_planes_method = {
    .name = "cutting planes",
    .least_share = 0.2,
    .state_size = sizeof(SideBoundState),
    .suits = bound_suits,
    .step = tighten,
};

typedef struct {
  MethodState state;
  SideWindows *windows;
  Cost best; // of its own solutions
} WindowsState;

static int64_t start_windows(WindowsState *own, uint64_t seed) {
  const Component *component = own->state.component;
  int64_t work = 0;
  double rate = 1;
  if (component->cover->sides.values) {
    CuttingPlanes *planes = cutting_planes_new(component->cover, 0);
    work = cutting_planes_iterate(planes, ITERATIONS_PER_STEP, component->task.deadline);
    rate = cutting_planes_rate(planes);
    cutting_planes_free(planes);
  }
  Solution best;
  IntVec start;
  incumbent_best(component->task.incumbent, &best);
  const bool solves = side_repair(component->cover, &best.items, &start);
  own->best = solves ? problem_cost(component->task.problem, &start) : COST_INFINITE;
  own->windows = side_windows_new(component->cover, &component->layout, &start, rate, seed);
  vec_free(&best.items);
  vec_free(&start);
  return work;
}

static bool solve_windows(MethodState *state, MethodStep *step) {
  WindowsState *own = CONTAINER_OF(state, WindowsState, state);
  const Task *task = &state->component->task;
  const SetCover *cover = state->component->cover;
  const int64_t work =
      MAX(WINDOWS_WORK, (int64_t)WINDOWS_WORK_PER_ENTRY * cover->columns_of_row.items.count);
  step->work = own->windows ? 0 : start_windows(own, step->seed);
  step->work += side_windows_run(own->windows, work, task->deadline);
  IntVec columns = side_windows_columns(own->windows), solution;
  if (side_repair(cover, &columns, &solution)) {
    const Cost cost = problem_cost(task->problem, &solution);
    step->gain = own->best != COST_INFINITE && cost < own->best ? (double)(own->best - cost) : 0;
    own->best = MIN(own->best, cost);
    incumbent_offer(task->incumbent, &solution, "native");
  }
  vec_free(&columns);
  vec_free(&solution);
  return true;
}

static bool windows_suit(const Component *component, const MethodState *state) {
  (void)state;
  return component->layout.row_at;
}

static const CoverMethod windows_method = {
    .name = "sweep windows",
    .least_share = 0.5,
    .state_size = sizeof(WindowsState),
    .suits = windows_suit,
    .step = solve_windows,
};

static int64_t library_price(const Component *component) {
  (void)component;
  return LIBRARY_FIRST_WORK;
}

static bool library_suits(const Component *component, const MethodState *state) {
  (void)state;
  return component->cover->row_count <= LIBRARY_ROWS;
}

// A library cannot resume, so its steps grow.
static bool ask_libraries(MethodState *state, MethodStep *step) {
  const Task *task = &state->component->task;
  Plan plan = *task->plan;
  plan.settings.threads = 1;
  plan.settings.memory_limit = state->component->memory / 2;
  state->price *= 4;
  const Deadline deadline = deadline_in(1e-9 * (double)step->work, task->deadline);
  return solve_with_both_libraries(&(Task){task->problem, &plan, task->incumbent, &deadline},
                                   step->error);
}

static const CoverMethod libraries_method = {
    .name = "libraries",
    .is_exact = true,
    .is_library = true,
    .state_size = sizeof(MethodState),
    .first_price = library_price,
    .suits = library_suits,
    .step = ask_libraries,
};

const CoverMethod *side_method_at(size_t index) {
  static const CoverMethod *const methods[] = {&sweep_method, &splitting_method, &libraries_method,
                                               &cutting_planes_method, &windows_method};
  return index < COUNT_OF(methods) ? methods[index] : NULL;
}
