// Large neighbourhood search on maps and meshes. Windows are measured in a column's reach, and
// their effort grows with each round.
#include "backends/cover/windows.h"
#include "base/parallel.h"
#include "driver/cover/method.h"

#include <math.h>

#define SEARCH_SIDE 10
#define SEARCH_FIRST_STEPS 30
#define SEARCH_MORE_STEPS 4
#define BEAM_LENGTH 30
#define BEAM_WIDTH_PER_BIT 1.6 // of the number of states
#define BEAM_FIRST_STATES 16
#define BEAM_MORE_STATES 2
#define LAST_GROWING_ROUND 1000
#define WINDOW_BYTES (2 << 20)

static bool run_round(Component *component, WindowRound round, MethodStep *step) {
  const int64_t bytes_per_thread =
      WINDOW_BYTES + (int64_t)sizeof(int32_t) * component->cover->column_count;
  Duals duals = component_duals(component);
  round.cover = component->cover;
  round.layout = &component->layout;
  round.duals = &duals;
  round.width *= component->layout.reach;
  round.length *= component->layout.reach;
  round.seed = step->seed;
  round.threads = parallel_threads_within(step->threads, bytes_per_thread);
  round.deadline = component->task.deadline;
  Solution cover = component_cover(component);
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
  const WindowRound round = {.method = WINDOWS_BY_LOCAL_SEARCH,
                             .width = SEARCH_SIDE,
                             .length = SEARCH_SIDE,
                             .effort = steps};
  return run_round(state->component, round, step);
}

static bool sweep_windows(MethodState *state, MethodStep *step) {
  const int32_t states =
      BEAM_FIRST_STATES + BEAM_MORE_STATES * MIN(state->steps, LAST_GROWING_ROUND);
  const WindowRound round = {.method = WINDOWS_BY_BEAM,
                             .width = (int32_t)(BEAM_WIDTH_PER_BIT * log2(states)),
                             .length = BEAM_LENGTH,
                             .effort = states,
                             .sideways = state->steps % 2 == 1};
  return run_round(state->component, round, step);
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return component->layout.row_at;
}

const CoverMethod beam_windows_method = {
    .name = "beam windows",
    .uses_layout = true,
    .least_share = 0.1,
    .state_size = sizeof(MethodState),
    .suits = suits,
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
