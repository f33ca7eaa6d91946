// Lower bounds that keep rising: the linear relaxation's, and on a map that of ever wider strips.
#include "backends/cover/lagrangian.h"
#include "backends/cover/strips.h"
#include "driver/cover/method.h"

#define ITERATIONS_PER_STEP 96
#define LAST_ITERATIONS_ON_MAPS 1536 // by then it is within about 0.05% of the optimum
#define FIRST_STRIPS_PRICE 3         // in steps of the relaxation
// With more rows in a square of a column's reach, any strip that can be solved splits most columns.
#define MOST_ROWS_IN_REACH 32

typedef struct {
  MethodState state;
  double dual_sum;
  Lagrangian *strips;
  bool has_cut;
} BoundState;

static bool relax(MethodState *state, MethodStep *step) {
  BoundState *bound = CONTAINER_OF(state, BoundState, state);
  Component *component = state->component;
  const double sum = component_relax(
      component, component->relaxation.iterations + ITERATIONS_PER_STEP, step->threads);
  step->name = "relaxation";
  step->work =
      (int64_t)component->cover->columns_of_row.items.count * (2 * ITERATIONS_PER_STEP + 10);
  // The first bound is no gain: it only shows where the method starts.
  step->gain = bound->dual_sum > 0 ? MAX(sum - bound->dual_sum, 0) : 0;
  bound->dual_sum = MAX(bound->dual_sum, sum);
  return true;
}

static int64_t memory_for_strips(const Component *component) {
  const int64_t for_relaxation =
      component->relaxation.is_rough ? 0 : relaxation_bytes(component->cover);
  return component->memory / 8 * 3 - for_relaxation - strips_bytes(component->cover);
}

static bool strips_suit(const Component *component, const MethodState *state) {
  (void)state;
  const Layout *layout = &component->layout;
  return layout->row_at &&
         layout_density(layout, component->cover->row_count) * layout->reach * layout->reach <=
             MOST_ROWS_IN_REACH &&
         memory_for_strips(component) > 0;
}

static bool relaxation_suits(const Component *component, const MethodState *state) {
  if (component->cover->row_at && component->relaxation.iterations >= LAST_ITERATIONS_ON_MAPS) {
    return false;
  }
  return !strips_suit(component, NULL) && !component_has_many_columns(component) &&
         !(state && component->relaxation.is_rough);
}

// Each level of strips starts from better duals than the last.
static bool tune_strips(MethodState *state, MethodStep *step) {
  BoundState *bound = CONTAINER_OF(state, BoundState, state);
  Component *component = state->component;
  if (!bound->strips) {
    bound->strips =
        lagrangian_new(component->cover, &component->layout, memory_for_strips(component));
  }
  if (!component->relaxation.is_rough &&
      component->relaxation.iterations < lagrangian_wanted_iterations(bound->strips)) {
    relax(state, step);
    const bool is_ready =
        component->relaxation.iterations >= lagrangian_wanted_iterations(bound->strips);
    // The first covers gain far more, so these steps wait until they are paid for.
    state->price = bound->has_cut ? 0 : is_ready ? FIRST_STRIPS_PRICE * step->work : step->work;
    return true;
  }
  bound->has_cut = true;
  state->price = 0;
  Duals duals = component_duals(component);
  const LagrangianStep tuned =
      lagrangian_step(bound->strips, &duals, step->threads, component->task.deadline);
  duals_free(&duals);
  incumbent_raise_bound(component->task.incumbent, tuned.bound, "native");
  step->work = tuned.work;
  step->gain = tuned.gain;
  return true;
}

const CoverMethod strip_bound_method = {
    .name = "strips",
    .uses_layout = true,
    .least_share = 0.5, // they gain late in each level
    .state_size = sizeof(BoundState),
    .suits = strips_suit,
    .step = tune_strips,
};

const CoverMethod relaxation_method = {
    .name = "relaxation",
    .least_share = 0.03,
    .state_size = sizeof(BoundState),
    .suits = relaxation_suits,
    .step = relax,
};
