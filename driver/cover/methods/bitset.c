// The bitset search deepens from the lower bound, on dense problems without costs.
#include "backends/cover/bitset_search.h"
#include "driver/cover/method.h"

#define STEP_WORK 3000000
#define LEAST_DENSITY 0.05
#define MOST_COLUMNS 10 // in a cover that it could hope to prove

typedef struct {
  MethodState state;
  BitsetSearch *search;
  Cost size; // of the covers that it looks for
} BitsetState;

static int64_t first_price(const Component *component) {
  return component->cover->row_at ? STEP_WORK : 0; // the frontier search is quicker on most maps
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  const SetCover *cover = component->cover;
  const double cells = (double)cover->row_count * cover->column_count;
  return !cover->costs && cover->row_count > 0 &&
         cover->columns_of_row.items.count >= LEAST_DENSITY * cells &&
         incumbent_cutoff(component->task.incumbent) < MOST_COLUMNS &&
         bitset_search_bytes(cover) < component->memory / 2;
}

static bool take_step(MethodState *state, MethodStep *step) {
  BitsetState *own = CONTAINER_OF(state, BitsetState, state);
  Incumbent *incumbent = state->component->task.incumbent;
  const Cost size = MIN(MAX(incumbent->lower, 1), MOST_COLUMNS);
  if (own->size != size) {
    bitset_search_free(own->search);
    own->search = bitset_search_new(state->component->cover, (int32_t)size);
    own->size = size;
  }
  IntVec cover = {0};
  int64_t budget = STEP_WORK;
  const BitsetOutcome outcome = bitset_search_run(own->search, &budget, &cover);
  step->work = STEP_WORK - budget + 1;
  if (outcome == BITSET_FOUND) {
    component_offer(state->component, &cover);
  }
  incumbent_raise_bound(incumbent, size + (outcome == BITSET_NONE), "native");
  vec_free(&cover);
  return true;
}

const CoverMethod bitset_method = {
    .name = "bitset search",
    .is_exact = true,
    .state_size = sizeof(BitsetState),
    .first_price = first_price,
    .suits = suits,
    .step = take_step,
};
