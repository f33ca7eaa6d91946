// Branch and bound takes tangled problems. It needs little memory and suits any shape, so it is
// also the last resort that makes the portfolio complete.
#include "backends/cover/branch.h"
#include "driver/cover/method.h"

#define STEP_WORK 3000000

typedef struct {
  MethodState state;
  Brancher *brancher;
} BranchState;

static int64_t first_price(const Component *component) {
  (void)component;
  return STEP_WORK;
}

static bool suits(const Component *component, const MethodState *state) {
  (void)state;
  return component->needs_last_resort || component_is_tangled(component);
}

static bool take_step(MethodState *state, MethodStep *step) {
  BranchState *search = CONTAINER_OF(state, BranchState, state);
  const Task *task = &state->component->task;
  search->brancher = search->brancher ? search->brancher : brancher_new(state->component->cover);
  brancher_run(search->brancher, step->work, task->incumbent, task->deadline);
  return true;
}

const CoverMethod branch_method = {
    .name = "branch and bound",
    .is_exact = true,
    .state_size = sizeof(BranchState),
    .first_price = first_price,
    .suits = suits,
    .step = take_step,
};
