// The dynamic program over a tree takes problems without a geometry. It costs little to try, as the
// rows that it closes early tell whether it can close them all.
#include "backends/cover/tree_program.h"
#include "driver/cover/method.h"

#define WORK_BETWEEN_POLLS 5000000
#define STEP_WORK_PER_ROW 10000 // enough to finish a road network
// It may spend this much on each row, divided by the square of the share of rows that are open.
#define WORK_PER_ROW 1000
// Its cover patches each open row, so with more of them that is no better than a greedy one.
#define MOST_OPEN_SHARE 0.05

typedef struct {
  MethodState state;
  TreeProgram *program;
  int64_t work;
} TreeMethodState;

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  const bool order_is_sought = component_starts_with_order(component) && component->width == 0 &&
                               !component->frontier_gave_up && !component->needs_last_resort;
  return !component->cover->row_at && !order_is_sought;
}

static bool take_step(MethodState *state, MethodStep *step) {
  TreeMethodState *own = CONTAINER_OF(state, TreeMethodState, state);
  Component *component = state->component;
  const int64_t rows = MAX(component->cover->row_count, 1);
  if (method_waits_for_frontier(state, step, 0)) {
    return true;
  }
  if (!own->program && !tree_program_supports(component->cover)) {
    state->is_finished = true;
    return true;
  }
  own->program =
      own->program ? own->program : tree_program_new(component->cover, component->memory / 2);
  TreeProgress progress;
  double open_share;
  do {
    progress = tree_program_run(own->program, MIN(WORK_BETWEEN_POLLS, rows * WORK_PER_ROW));
    step->work += progress.work;
    own->work += progress.work;
    open_share = (double)progress.open_rows / (double)rows;
    state->is_finished =
        progress.over || (double)own->work * open_share * open_share > (double)rows * WORK_PER_ROW;
  } while (!state->is_finished && step->work < STEP_WORK_PER_ROW * rows &&
           !task_should_stop(&component->task));
  if (state->is_finished && open_share <= MOST_OPEN_SHARE) {
    IntVec cover = tree_program_cover(own->program);
    component_offer(component, &cover);
    vec_free(&cover);
  }
  incumbent_raise_bound(component->task.incumbent, progress.bound, "native");
  return true;
}

const CoverMethod tree_method = {
    .name = "tree",
    .is_exact = true,
    .state_size = sizeof(TreeMethodState),
    .suits = suits,
    .step = take_step,
};
