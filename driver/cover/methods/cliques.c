// Where many rows have two columns: the clique bound, and a SAT solver that either meets it with a
// cover or raises it by one.
#include "backends/cover/cliques.h"
#include "driver/cover/method.h"

#define PARTITIONS 3
#define COLUMNS_PER_EDGE 4 // at most
#define PROPAGATIONS_PER_STEP 50000
#define WORK_PER_PROPAGATION 200

typedef struct {
  MethodState state;
  CliquePartition partition;
  Literal *may_go;
  SatSolver *solver;
} MeetingState;

// The same each time, so that both methods see one bound.
static CliquePartition best_partition(const SetCover *cover, MethodStep *step) {
  CliquePartition best = {.bound = -1};
  for (uint64_t seed = 0; seed < PARTITIONS; seed++) {
    CliquePartition next = clique_partition(cover, seed);
    step->work += next.work;
    lists_free(next.bound > best.bound ? &best.cliques : &next.cliques);
    best = next.bound > best.bound ? next : best;
  }
  return best;
}

static bool bound_suits(const Component *component, const MethodState *state) {
  (void)state;
  return !component->cover->row_at;
}

static bool find_bound(MethodState *state, MethodStep *step) {
  Component *component = state->component;
  state->is_finished = true;
  if ((int64_t)COLUMNS_PER_EDGE * clique_edge_count(component->cover) >=
      component->cover->column_count) {
    component->clique_bound = best_partition(component->cover, step).bound;
    incumbent_raise_bound(component->task.incumbent, component->clique_bound, "native");
  }
  return true;
}

const CoverMethod clique_bound_method = {
    .name = "cliques",
    .is_exact = true,
    .state_size = sizeof(MethodState),
    .suits = bound_suits,
    .step = find_bound,
};

static bool meeting_suits(const Component *component, const MethodState *state) {
  (void)state;
  return component->clique_bound > 0 && component->clique_bound >= component->task.incumbent->lower;
}

static bool meet_bound(MethodState *state, MethodStep *step) {
  MeetingState *own = CONTAINER_OF(state, MeetingState, state);
  const Component *component = state->component;
  Incumbent *incumbent = component->task.incumbent;
  if (!own->solver) {
    own->partition = best_partition(component->cover, step);
    own->solver = sat_new(&(SatOptions){.deadline = component->task.deadline, .seed = step->seed});
    own->may_go = clique_partition_encode(&own->partition, component->cover, sat_sink(own->solver));
  }
  const int64_t before = sat_counters(own->solver).propagations;
  const SatOutcome outcome =
      sat_solve_within(own->solver, NULL, 0, PROPAGATIONS_PER_STEP, step->error);
  step->work += (sat_counters(own->solver).propagations - before + 1) * WORK_PER_PROPAGATION;
  state->is_finished = outcome != SAT_STOPPED;
  if (outcome == SAT_UNSATISFIABLE) {
    incumbent_raise_bound(incumbent, own->partition.bound + 1, "picosat");
  } else if (outcome == SAT_SATISFIABLE) {
    IntVec cover = clique_partition_decode(&own->partition, own->may_go, own->solver);
    incumbent_offer(incumbent, &cover, "picosat");
    vec_free(&cover);
  }
  return outcome != SAT_FAILED;
}

const CoverMethod clique_sat_method = {
    .name = "clique SAT",
    .is_exact = true,
    .is_library = true,
    .state_size = sizeof(MeetingState),
    .suits = meeting_suits,
    .step = meet_bound,
};
