// Branch and bound, depth first: a column is taken, and later ruled out. Each node is presolved,
// relaxed and swept with a narrow beam. It needs little memory, and makes the portfolio complete.
#include "backends/sides/cutting_planes.h"
#include "backends/sides/sweep.h"
#include "driver/sides/methods.h"
#include "encoders/sides/presolve.h"

#include <math.h>

#define ITERATIONS 100
#define BEAM 16
#define WORK_PER_ENTRY 1000 // of a node, roughly
#define REDUCING_WORK_PER_ENTRY 20
#define FIRST_WORK 100000000
#define SMALL_ROWS 300  // such a problem may be too tangled for the sweep
#define BEST_SHARE 0.6F // of the column to branch on

typedef struct {
  MethodState state;
  uint8_t *fates; // by column
  IntVec decided; // columns, in order; a taken one has yet to be ruled out
} Splitting;

static int32_t column_to_split(const SetCover *cover, const CuttingPlanes *planes) {
  int32_t best = 0;
  for (int32_t column = 1; column < cover->column_count; column++) {
    if (fabsf(cutting_planes_share(planes, column) - BEST_SHARE) <
        fabsf(cutting_planes_share(planes, best) - BEST_SHARE)) {
      best = column;
    }
  }
  return best;
}

// Returns the column to branch on, or NO_ITEM if nothing is left to find below the node.
static int32_t explore(const Task *task, const Presolved *node, MethodStep *step) {
  const SetCover *cover = &node->kernel.cover;
  CuttingPlanes *planes = cutting_planes_new(cover, 0);
  step->work += cutting_planes_iterate(planes, ITERATIONS, task->deadline);
  step->work += cutting_planes_separate(planes);
  step->work += cutting_planes_iterate(planes, ITERATIONS, task->deadline);
  Multipliers multipliers = cutting_planes_multipliers(planes);
  const Cost wanted = cost_less(incumbent_cutoff(task->incumbent), node->forced.cost);
  FrontierOutcome outcome = sweep_run(&(SweepPass){.cover = cover,
                                                   .multipliers = &multipliers,
                                                   .wanted = wanted,
                                                   .beam = BEAM,
                                                   .deadline = task->deadline});
  step->work += outcome.work;
  if (outcome.found) {
    IntVec items = postsolve(node, &outcome.solution);
    offer_columns(task, &items);
    vec_free(&items);
  }
  const Cost lower = cost_plus(outcome.lower_bound, node->forced.cost);
  const bool is_closed = lower == COST_INFINITE || lower > incumbent_cutoff(task->incumbent);
  const int32_t column = is_closed || cover->column_count == 0
                             ? NO_ITEM
                             : postsolve_item(node, column_to_split(cover, planes));
  vec_free(&outcome.solution);
  multipliers_free(&multipliers);
  cutting_planes_free(planes);
  return column;
}

// Rules out the last column that was taken. False if there is none: the search is over.
static bool backtrack(Splitting *search) {
  IntVec *decided = &search->decided;
  for (; decided->count > 0; decided->count--) {
    uint8_t *fate = &search->fates[decided->at[decided->count - 1]];
    *fate = *fate == FATE_TAKEN ? FATE_RULED_OUT : FATE_OPEN;
    if (*fate == FATE_RULED_OUT) {
      return true;
    }
  }
  return false;
}

static bool take_step(MethodState *state, MethodStep *step) {
  Splitting *search = CONTAINER_OF(state, Splitting, state);
  const Task *task = &state->component->task;
  const SetCover *cover = state->component->cover;
  search->fates = search->fates ? search->fates : NEW(uint8_t, cover->column_count);
  Presolved node;
  side_cover_reduce(cover, search->fates, REDUCE_FULLY, task->deadline, &node);
  step->work = (int64_t)REDUCING_WORK_PER_ENTRY * (cover->columns_of_row.items.count + 1);
  const int32_t column = node.lower_bound == COST_INFINITE ? NO_ITEM : explore(task, &node, step);
  presolved_free(&node);
  state->price = step->work;
  if (deadline_passed(task->deadline)) {
    return true; // the node may have been cut short
  }
  if (column != NO_ITEM) {
    search->fates[column] = FATE_TAKEN;
    vec_push(&search->decided, column);
  } else if (!backtrack(search)) {
    incumbent_raise_bound(task->incumbent, cost_plus(incumbent_cutoff(task->incumbent), 1),
                          "native");
    state->is_finished = true;
  }
  return true;
}

static int64_t first_price(const Component *component) {
  return FIRST_WORK + (int64_t)WORK_PER_ENTRY * component->cover->columns_of_row.items.count;
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return component->frontier_gave_up || component->needs_last_resort ||
         component->cover->row_count <= SMALL_ROWS;
}

const CoverMethod splitting_method = {
    .name = "branch and bound",
    .is_exact = true,
    .state_size = sizeof(Splitting),
    .first_price = first_price,
    .suits = suits,
    .step = take_step,
};
