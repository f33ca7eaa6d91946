// Large neighbourhood search on maps and meshes. Windows are measured in a column's reach, but
// shrink where they would hold too much. Their effort grows with each round.
#include "backends/cover/windows.h"
#include "base/parallel.h"
#include "driver/cover/method.h"

#include <math.h>

#define SEARCH_SIDE 10
#define SEARCH_COLUMNS 120 // chosen ones in a window, at most
#define SEARCH_COLUMNS_WITH_COSTS 45
#define SEARCH_FIRST_STEPS 30
#define SEARCH_MORE_STEPS 4
#define BEAM_LENGTH 30
#define BEAM_WIDTH_PER_BIT 1.6 // of the number of states
#define BEAM_FRONTIER 96       // rows, at most
#define BEAM_FIRST_STATES 16
#define BEAM_MORE_STATES 2
#define LEAST_CORE 8 // columns for each chosen one; it varies up to twice that
#define LAST_GROWING_ROUND 1000
#define WINDOW_BYTES (2 << 20)

// Takes the cover over.
static bool run_round(Component *component, Solution cover, WindowRound round, MethodStep *step) {
  const int64_t bytes_per_thread =
      WINDOW_BYTES + (int64_t)sizeof(int32_t) * component->cover->column_count;
  Duals duals = component_duals(component);
  round.cover = component->cover;
  round.layout = &component->layout;
  round.duals = &duals;
  round.seed = step->seed;
  round.threads = parallel_threads_within(step->threads, bytes_per_thread);
  round.deadline = component->task.deadline;
  const int64_t core =
      (int64_t)cover.items.count * (LEAST_CORE + (int64_t)(step->seed % LEAST_CORE));
  round.core = component->relaxation.is_rough ? 0 : (int32_t)MIN(core, INT32_MAX);
  step->work = windows_improve(&round, &cover.items);
  step->gain = (double)(cover.cost - problem_cost(component->task.problem, &cover.items));
  component_offer(component, &cover.items);
  vec_free(&cover.items);
  duals_free(&duals);
  return true;
}

static bool search_windows(MethodState *state, MethodStep *step) {
  const int32_t steps =
      SEARCH_FIRST_STEPS + SEARCH_MORE_STEPS * MIN(state->steps, LAST_GROWING_ROUND);
  Component *component = state->component;
  const Solution cover = component_cover(component);
  const double columns = component->cover->costs ? SEARCH_COLUMNS_WITH_COSTS : SEARCH_COLUMNS;
  const double widest = sqrt(columns / layout_density(&component->layout, cover.items.count));
  const int32_t side = (int32_t)ceil(MIN(widest, (double)SEARCH_SIDE * component->layout.reach));
  const WindowRound round = {
      .method = WINDOWS_BY_LOCAL_SEARCH, .width = side, .length = side, .effort = steps};
  return run_round(component, cover, round, step);
}

static double widest_beam(const Component *component) {
  const Layout *layout = &component->layout;
  return BEAM_FRONTIER / (layout->reach * layout_density(layout, component->cover->row_count));
}

static bool sweep_windows(MethodState *state, MethodStep *step) {
  const int32_t states =
      BEAM_FIRST_STATES + BEAM_MORE_STATES * MIN(state->steps, LAST_GROWING_ROUND);
  const Layout *layout = &state->component->layout;
  const double width = floor(BEAM_WIDTH_PER_BIT * log2(states)) * layout->reach;
  const WindowRound round = {.method = WINDOWS_BY_BEAM,
                             .width = (int32_t)MIN(width, widest_beam(state->component)),
                             .length = BEAM_LENGTH * layout->reach,
                             .effort = states,
                             .sideways = state->steps % 2 == 1};
  return run_round(state->component, component_cover(state->component), round, step);
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return component->layout.row_at;
}

// A window that is narrower than two columns has little to choose.
static bool beams_suit(const Component *component, const MethodState *state) {
  return suits(component, state) && widest_beam(component) >= 2 * component->layout.reach;
}

const CoverMethod beam_windows_method = {
    .name = "beam windows",
    .uses_layout = true,
    .least_share = 0.1,
    .state_size = sizeof(MethodState),
    .suits = beams_suit,
    .step = sweep_windows,
};

const CoverMethod search_windows_method = {
    .name = "search windows",
    .uses_layout = true,
    .least_share = 0.2,
    .state_size = sizeof(MethodState),
    .suits = suits,
    .step = search_windows,
};
