// Where columns far outnumber rows: pricing until the bound settles, and then local search on cores
// of several sizes in turn, for longer each time round.
#include "backends/cover/greedy.h"
#include "backends/cover/local_search.h"
#include "backends/cover/pricing.h"
#include "driver/cover/method.h"

#define MOST_ROUNDS 200
#define MOVES_PER_STEP 20000
#define LEAST_STEP_WORK 200000
#define FIRST_STEPS_PER_CORE 3
#define FAVOUR 8 // a core that matches the best cover gets so many times as long

// The columns that each row brings to a core. Costs single out fewer than sizes alone do.
static const int32_t core_sizes[] = {6, 16, 48};
#define CORE_SIZES ((int32_t)COUNT_OF(core_sizes))

typedef struct {
  MethodState state;
  Pricing *pricing;
  PricingRound round; // the last
  Subproblem core;
  LocalSearch *search;
  int32_t cores, steps_left;
} CoreState;

static void price(CoreState *own, MethodStep *step) {
  const Component *component = own->state.component;
  const double before = own->round.estimate;
  own->pricing = own->pricing ? own->pricing : pricing_new(component->cover);
  own->round = pricing_round(own->pricing);
  incumbent_raise_bound(component->task.incumbent, own->round.bound, "native");
  step->name = "pricing";
  step->work = own->round.work;
  step->gain = before > 0 ? own->round.estimate - before : 0;
}

static void start_next_core(CoreState *own, MethodStep *step) {
  local_search_free(own->search);
  subproblem_free(&own->core);
  own->core = pricing_core(own->pricing, core_sizes[own->cores % CORE_SIZES]);
  own->steps_left = FAVOUR * FIRST_STEPS_PER_CORE * (1 + own->cores++ / CORE_SIZES);
  IntVec start = {0};
  cover_greedy(&own->core.cover, &start);
  own->search = local_search_new(&own->core.cover, &start, step->seed);
  step->work += own->round.work / 2;
  vec_free(&start);
}

static void search_core(CoreState *own, MethodStep *step) {
  Component *component = own->state.component;
  if (own->steps_left <= 0) {
    start_next_core(own, step);
  }
  step->work += local_search_run(own->search, MOVES_PER_STEP, component->task.incumbent->lower) +
                LEAST_STEP_WORK;
  const Cost known = MIN(component->working.upper, component->task.incumbent->upper);
  own->steps_left -= local_search_best_cost(own->search) <= known ? 1 : FAVOUR;
  IntVec cover = {0};
  subproblem_postsolve(&own->core, local_search_best(own->search), &cover);
  step->gain =
      known == COST_INFINITE ? 0 : (double)MAX(known - local_search_best_cost(own->search), 0);
  component_offer(component, &cover);
  vec_free(&cover);
}

static bool take_step(MethodState *state, MethodStep *step) {
  CoreState *own = CONTAINER_OF(state, CoreState, state);
  (own->round.has_settled || state->steps >= MOST_ROUNDS ? search_core : price)(own, step);
  return true;
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return component_has_many_columns(component);
}

const CoverMethod core_method = {
    .name = "core search",
    .opens = true,
    .least_share = 3, // its moves are several times as fast as those on the whole
    .state_size = sizeof(CoreState),
    .suits = suits,
    .step = take_step,
};
