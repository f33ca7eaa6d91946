// The main exact method: sweeps to and fro with ever wider beams, and between them rounds of cuts
// for as long as those close much of the gap.
#include "backends/cover/frontier_order.h"
#include "backends/sides/cutting_planes.h"
#include "backends/sides/sweep.h"
#include "driver/sides/methods.h"

#include <string.h>

#define ITERATIONS 120
#define MOST_MORE_ITERATIONS 500 // in a later round
#define FIRST_BEAM 12
#define BEAM_GROWTH 3
#define WORTHY_GAIN 0.07  // of the gap: such a round of cuts earns another
#define NOTABLE_GAIN 0.02 // of the gap: such multipliers are worth what the sweeps have learnt
#define MOST_CUTTING 3    // times the work of the sweeps
#define LEAST_CUTTING 4   // a sweep may take so many times the work of all the cutting
#define ORDERS_TRIED 1
#define WIDE_ROWS 1500 // a problem with more is left alone if it has no narrow order
#define BYTES_PER_STATE 2048
#define BYTES_PER_STATE_AND_ROW 24 // in the trail
#define MOST_BEAM (1 << 22)

typedef struct {
  MethodState state;
  CuttingPlanes *planes;
  Multipliers multipliers;
  double gain;      // of the last round of cuts
  int32_t *rows[2]; // by direction
  int64_t *behind[2];
  int32_t direction, beam;
  int64_t cutting_work, sweeping_work, last_sweep_work;
} Sweeps;

static double gap(const Sweeps *sweeps) {
  return (double)incumbent_cutoff(sweeps->state.component->task.incumbent) + 1 -
         multipliers_value(&sweeps->multipliers);
}

static void cut(Sweeps *sweeps, MethodStep *step) {
  const Component *component = sweeps->state.component;
  const bool is_first = !sweeps->planes;
  step->name = "cutting planes";
  step->work = is_first ? 0 : cutting_planes_separate(sweeps->planes);
  sweeps->planes = is_first ? cutting_planes_new(component->cover, 0) : sweeps->planes;
  step->work += cutting_planes_iterate(
      sweeps->planes, ITERATIONS + MIN(10 * sweeps->state.steps, MOST_MORE_ITERATIONS),
      component->task.deadline);
  sweeps->cutting_work += step->work;
  Multipliers made = cutting_planes_multipliers(sweeps->planes);
  incumbent_raise_bound(component->task.incumbent, multipliers_bound(&made), "native");
  sweeps->gain = is_first ? (double)COST_MOST
                          : multipliers_value(&made) - multipliers_value(&sweeps->multipliers);
  if (is_first || sweeps->gain > NOTABLE_GAIN * MIN(gap(sweeps), (double)component->typical_cost)) {
    multipliers_free(&sweeps->multipliers);
    sweeps->multipliers = made;
    for (int32_t direction = 0; direction < 2; direction++) {
      memset(sweeps->behind[direction], 0,
             (size_t)(component->cover->row_count + 1) * sizeof(int64_t));
    }
  } else {
    multipliers_free(&made);
  }
}

static void sweep(Sweeps *sweeps, MethodStep *step) {
  const Component *component = sweeps->state.component;
  const Task *task = &component->task;
  FrontierOutcome outcome = sweep_run(&(SweepPass){.cover = component->cover,
                                                   .rows = sweeps->rows[sweeps->direction],
                                                   .multipliers = &sweeps->multipliers,
                                                   .wanted = incumbent_cutoff(task->incumbent),
                                                   .beam = sweeps->beam,
                                                   .deadline = task->deadline,
                                                   .behind = sweeps->behind[sweeps->direction],
                                                   .ahead = sweeps->behind[!sweeps->direction]});
  if (outcome.found) {
    offer_columns(task, &outcome.solution);
  }
  incumbent_raise_bound(task->incumbent, outcome.lower_bound, "native");
  vec_free(&outcome.solution);
  sweeps->sweeping_work += sweeps->last_sweep_work = step->work = outcome.work;
  sweeps->direction = !sweeps->direction;
  sweeps->beam *= BEAM_GROWTH;
  const int64_t bytes =
      BYTES_PER_STATE + (int64_t)BYTES_PER_STATE_AND_ROW * component->cover->row_count;
  sweeps->state.is_finished = sweeps->beam > MIN(component->memory / 2 / bytes, MOST_BEAM);
}

// Without a narrow order, the rows keep their own.
static void find_order(Sweeps *sweeps, MethodStep *step) {
  const Component *component = sweeps->state.component;
  const int32_t count = component->cover->row_count;
  FrontierOrder order;
  const bool is_narrow =
      frontier_order_find(component->cover, ORDERS_TRIED, component->task.deadline, &order);
  for (int32_t direction = 0; direction < 2; direction++) {
    sweeps->rows[direction] = NEW(int32_t, count);
    sweeps->behind[direction] = NEW(int64_t, count + 1);
  }
  for (int32_t i = 0; i < count; i++) {
    sweeps->rows[0][i] = sweeps->rows[1][count - 1 - i] = is_narrow ? order.rows.at[i] : i;
  }
  frontier_order_free(&order);
  step->name = "frontier order";
  sweeps->beam = FIRST_BEAM;
  sweeps->state.is_finished = !is_narrow && count > WIDE_ROWS;
}

// Neither kind of work gets far ahead of the other.
static bool should_cut(const Sweeps *sweeps) {
  const int64_t next_sweep = BEAM_GROWTH * sweeps->last_sweep_work;
  if (!sweeps->planes ||
      sweeps->cutting_work > MOST_CUTTING * (sweeps->sweeping_work + next_sweep)) {
    return !sweeps->planes;
  }
  return sweeps->gain > WORTHY_GAIN * gap(sweeps) ||
         LEAST_CUTTING * sweeps->cutting_work < next_sweep;
}

static bool take_step(MethodState *state, MethodStep *step) {
  Sweeps *sweeps = CONTAINER_OF(state, Sweeps, state);
  (state->steps == 0 ? find_order : should_cut(sweeps) ? cut : sweep)(sweeps, step);
  state->price = should_cut(sweeps) ? 0 : 2 * sweeps->last_sweep_work;
  state->component->frontier_gave_up = state->is_finished;
  return true;
}

static bool suits(const Component *component, const MethodState *state) {
  (void)component, (void)state;
  return true;
}

const CoverMethod sweep_method = {
    .name = "sweep",
    .is_exact = true,
    .state_size = sizeof(Sweeps),
    .suits = suits,
    .step = take_step,
};
