// Local search over the whole of a problem that cannot be cut into windows.
#include "backends/cover/local_search.h"
#include "driver/cover/method.h"

#define SWAPS_PER_STEP 20000

typedef struct {
  MethodState state;
  LocalSearch *search;
  Cost best; // its own
} LocalSearchState;

static bool take_step(MethodState *state, MethodStep *step) {
  LocalSearchState *own = CONTAINER_OF(state, LocalSearchState, state);
  Component *component = state->component;
  Solution known = component_cover(component);
  if (!own->search || known.cost < own->best) {
    local_search_free(own->search);
    own->search = local_search_new(component->cover, &known.items, step->seed);
  }
  step->work = local_search_run(own->search, SWAPS_PER_STEP, component->task.incumbent->lower) + 1;
  own->best = problem_cost(component->task.problem, local_search_best(own->search));
  step->gain = (double)(known.cost - own->best);
  component_offer(component, local_search_best(own->search));
  vec_free(&known.items);
  return true;
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return !component->layout.row_at;
}

const CoverMethod local_search_method = {
    .name = "local search",
    .least_share = 0.5,
    .state_size = sizeof(LocalSearchState),
    .suits = suits,
    .step = take_step,
};
