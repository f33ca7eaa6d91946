// Local search over the whole of a problem that is no map. What its weights have learnt is worth
// more than a small lead, so it takes over another method's cover only when it has stalled. After
// a stall that is long beside the run so far, it starts afresh.
#include "backends/cover/local_search.h"
#include "backends/cover/greedy.h"
#include "driver/cover/method.h"

#define MOVES_PER_STEP 20000
#define LEAST_STEP_WORK 200000
#define PATIENCE 8 // steps
#define LAST_PATIENCE 12
#define COLUMNS_PER_STEP 40 // of further patience
// The pair move tries every column of a row, and so loses where rows are longer than this.
#define LONGEST_ROWS_FOR_PAIRS 100

typedef struct {
  MethodState state;
  LocalSearch *search;
  Cost best; // of all its runs
  int32_t runs;
  int32_t steps_to_gain, steps_without_gain; // in this run, up to its last gain and after that
} LocalSearchState;

// Frees `start`.
static void restart(LocalSearchState *own, IntVec start, uint64_t seed) {
  const SetCover *cover = own->state.component->cover;
  local_search_free(own->search);
  own->search = local_search_new(cover, &start, seed);
  if (cover->columns_of_row.items.count <= (int64_t)LONGEST_ROWS_FOR_PAIRS * cover->row_count) {
    local_search_use_pairs(own->search);
  }
  own->steps_to_gain = own->steps_without_gain = 0;
  vec_free(&start);
}

// The weights of a larger problem take longer to learn, and gain nothing meanwhile.
static int32_t longest_stall(const LocalSearchState *own) {
  const int32_t columns = own->state.component->cover->column_count;
  return LAST_PATIENCE + columns / COLUMNS_PER_STEP + own->runs + 2 * own->steps_to_gain;
}

static void restart_if_stalled(LocalSearchState *own, Cost known, uint64_t seed) {
  if (!own->search || (own->steps_without_gain >= PATIENCE && known < own->best)) {
    const Solution start = component_cover(own->state.component);
    own->best = start.cost;
    restart(own, start.items, seed);
  } else if (own->steps_without_gain >= longest_stall(own)) {
    IntVec start = {0};
    cover_greedy(own->state.component->cover, &start);
    own->runs++;
    restart(own, start, seed);
  }
}

static bool take_step(MethodState *state, MethodStep *step) {
  LocalSearchState *own = CONTAINER_OF(state, LocalSearchState, state);
  Component *component = state->component;
  if (method_waits_for_frontier(state, step, LEAST_STEP_WORK)) {
    return true;
  }
  const Cost known = MIN(component->working.upper, component->task.incumbent->upper);
  restart_if_stalled(own, known, step->seed);
  const Cost before = local_search_best_cost(own->search);
  step->work += local_search_run(own->search, MOVES_PER_STEP, component->task.incumbent->lower);
  const Cost after = local_search_best_cost(own->search);
  own->best = MIN(own->best, after);
  own->steps_to_gain += after < before ? own->steps_without_gain + 1 : 0;
  own->steps_without_gain = after < before ? 0 : own->steps_without_gain + 1;
  step->gain = (double)MAX(MIN(before, known) - after, 0);
  if (after <= known) {
    component_offer(component, local_search_best(own->search));
  }
  return true;
}

static int64_t first_price(const Component *component) {
  (void)component;
  return LEAST_STEP_WORK;
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return !component->cover->row_at || !component->layout.row_at;
}

const CoverMethod local_search_method = {
    .name = "local search",
    .opens = true,
    .has_copies = true,
    .least_share = 1,
    .state_size = sizeof(LocalSearchState),
    .first_price = first_price,
    .suits = suits,
    .step = take_step,
};
