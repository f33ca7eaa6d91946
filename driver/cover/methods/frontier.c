// The frontier search finds an order first. If that is narrow, one plain pass is the proof.
// Otherwise it gets duals, and makes passes with ever wider beams.
#include "backends/cover/beam_widening.h"
#include "driver/cover/method.h"

#define SWEEPS 128
#define ORDER_WORK_PER_ENTRY 500
#define PLAIN_EFFORT_PER_ROW 30 // above this forecast, duals pay for themselves
#define PLAIN_WORK_PER_ROW 1000
#define PLAIN_MAX_STATES 1000
#define HOPELESS_EFFORT 1e9
#define HOPELESS_BEAM 1000 // up to here, a beam is worth its cover alone

typedef struct FrontierState FrontierState;
struct FrontierState {
  MethodState state;
  void (*next)(FrontierState *search, MethodStep *step);
  FrontierOrder order;
  Duals duals;
  BeamWidening widening;
};

static void publish(const Component *component, FrontierOutcome *outcome, MethodStep *step) {
  if (outcome->found) {
    incumbent_offer(component->task.incumbent, &outcome->solution, "native");
  }
  incumbent_raise_bound(component->task.incumbent, outcome->lower_bound, "native");
  vec_free(&outcome->solution);
  step->work = outcome->work * WORK_PER_FRONTIER_STEP;
}

static void run_beam(FrontierState *search, MethodStep *step) {
  const Component *component = search->state.component;
  FrontierOutcome outcome = beam_widening_step(
      &search->widening, incumbent_cutoff(component->task.incumbent), component->task.deadline);
  publish(component, &outcome, step);
  search->state.price = 2 * step->work;
  search->state.is_finished =
      search->widening.beam >
      MIN(component->memory / 2 / FRONTIER_BYTES_PER_STATE, FRONTIER_MAX_STATES);
}

static void start_beams(FrontierState *search, MethodStep *step) {
  Component *component = search->state.component;
  step->name = "relaxation";
  search->duals = component_duals_for_proof(component);
  search->widening = beam_widening_new(component->cover, &search->order, &search->duals);
  search->next = run_beam;
  search->state.price =
      (int64_t)search->widening.beam * component->cover->row_count * WORK_PER_FRONTIER_STEP;
}

static void plan_beams(FrontierState *search) {
  search->next = start_beams;
  search->state.price = component_work_for_duals(search->state.component);
}

static void run_plain(FrontierState *search, MethodStep *step) {
  const Component *component = search->state.component;
  FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = component->cover,
      .rows = search->order.rows.at,
      .wanted = incumbent_cutoff(component->task.incumbent),
      .max_states = PLAIN_MAX_STATES,
      .max_work = (int64_t)PLAIN_WORK_PER_ROW * component->cover->row_count,
      .deadline = component->task.deadline,
  });
  publish(component, &outcome, step);
  plan_beams(search);
}

static void find_order(FrontierState *search, MethodStep *step) {
  Component *component = search->state.component;
  const FrontierOrder *order = &search->order;
  step->name = "frontier order";
  if (!frontier_order_find(component->cover, SWEEPS, component->task.deadline, &search->order)) {
    incumbent_counter(component->task.incumbent, "too_wide", 1);
    search->state.is_finished = true;
    return;
  }
  component->width = order->width;
  component->effort = order->effort;
  incumbent_peak(component->task.incumbent, "widest_frontier", order->width);
  if (order->effort <= (double)PLAIN_EFFORT_PER_ROW * component->cover->row_count) {
    search->next = run_plain;
    search->state.price = (int64_t)order->effort * WORK_PER_FRONTIER_STEP;
  } else {
    plan_beams(search);
  }
}

static bool take_step(MethodState *state, MethodStep *step) {
  FrontierState *search = CONTAINER_OF(state, FrontierState, state);
  (search->next ? search->next : find_order)(search, step);
  state->component->frontier_gave_up = state->is_finished;
  return true;
}

// In a large problem without positions, an order is dear to find and seldom narrow.
static int64_t first_price(const Component *component) {
  const SetCover *cover = component->cover;
  return component_starts_with_order(component)
             ? 0
             : (int64_t)ORDER_WORK_PER_ENTRY * cover->columns_of_row.items.count;
}

static bool suits(const Component *component, const MethodState *state) {
  if (component_has_many_columns(component)) {
    return false; // each state would have too many successors
  }
  return !state || component->effort < HOPELESS_EFFORT ||
         CONTAINER_OF(state, const FrontierState, state)->widening.beam < HOPELESS_BEAM ||
         component_is_close(component);
}

const CoverMethod frontier_method = {
    .name = "frontier",
    .is_exact = true,
    .state_size = sizeof(FrontierState),
    .first_price = first_price,
    .suits = suits,
    .step = take_step,
};
