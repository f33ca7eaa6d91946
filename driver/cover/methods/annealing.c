// Simulated annealing, in coolings that are each twice as slow as the last.
#include "backends/cover/anneal.h"
#include "driver/cover/method.h"

#define FIRST_COOLING_SWEEPS 64
#define STEP_WORK 5000000

typedef struct {
  MethodState state;
  Annealer *annealer;
  int64_t cooling_sweeps, sweeps_left;
} AnnealingState;

static bool take_step(MethodState *state, MethodStep *step) {
  AnnealingState *own = CONTAINER_OF(state, AnnealingState, state);
  Solution cover = component_cover(state->component);
  if (!own->annealer) {
    own->annealer = annealer_new(state->component->cover, &cover.items, step->seed);
  }
  while (step->work < STEP_WORK) {
    if (own->sweeps_left == 0) {
      own->cooling_sweeps = MAX(2 * own->cooling_sweeps, FIRST_COOLING_SWEEPS);
      own->sweeps_left = own->cooling_sweeps;
    }
    const double heat = (double)--own->sweeps_left / (double)own->cooling_sweeps;
    step->work += annealer_sweep(own->annealer, heat);
    annealer_offer(own->annealer, &cover.items);
  }
  step->gain = (double)(cover.cost - cover.items.count);
  component_offer(state->component, &cover.items);
  vec_free(&cover.items);
  return true;
}

// On maps, windows do better.
static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return !component->cover->row_at && !component->cover->costs;
}

const CoverMethod annealing_method = {
    .name = "annealing",
    .least_share = 1, // it gains late in each cooling
    .state_size = sizeof(AnnealingState),
    .suits = suits,
    .step = take_step,
};
