// CaDiCaL allocates for itself, so no limit holds it. Unwinding must not cross its C++ frames, so
// it starts here, once the shim has returned.
#include "backends/sat/cadical_shim.h"
#include "backends/sat/library.h"

// Its budgets are in conflicts, and its seeds at most two billion.
enum { PROPAGATIONS_PER_CONFLICT = 100, SEEDS = 2000000000 };

typedef struct {
  SatInstance instance;
  CadicalShim *shim;
  Cleanup freeing;
} Cadical;

static CadicalShim *shim_of(SatInstance *instance) {
  return CONTAINER_OF(instance, Cadical, instance)->shim;
}

static void check(SatInstance *instance) {
  if (cadical_shim_is_broken(shim_of(instance))) {
    memory_exhausted();
  }
}

static bool should_stop(void *instance) {
  return sat_should_stop(instance);
}

static void free_shim(Cleanup *cleanup) {
  cadical_shim_free(CONTAINER_OF(cleanup, Cadical, freeing)->shim);
}

static SatInstance *start(const SatOptions *options) {
  Cadical *cadical = NEW(Cadical, 1);
  cadical->instance.options = options;
  cadical->shim =
      cadical_shim_new((int32_t)(options->seed % SEEDS), should_stop, &cadical->instance);
  cadical->freeing.run = free_shim;
  memory_add_cleanup(&cadical->freeing);
  check(&cadical->instance);
  return &cadical->instance;
}

static void release(SatInstance *instance) {
  Cadical *cadical = CONTAINER_OF(instance, Cadical, instance);
  memory_withdraw_cleanup(&cadical->freeing);
  free_shim(&cadical->freeing);
  memory_free(cadical);
}

static void add_clause(SatInstance *instance, const Literal *literals, int32_t count) {
  cadical_shim_add(shim_of(instance), literals, count);
  check(instance);
}

static SatOutcome solve(SatInstance *instance, const IntVec *assumptions) {
  const int32_t result = cadical_shim_solve(shim_of(instance), assumptions->at, assumptions->count);
  check(instance);
  if (result == CADICAL_SATISFIABLE) {
    return SAT_SATISFIABLE;
  }
  return result == CADICAL_UNSATISFIABLE ? SAT_UNSATISFIABLE : SAT_STOPPED;
}

static bool value(SatInstance *instance, Literal variable) {
  const bool is_true = cadical_shim_value(shim_of(instance), variable);
  check(instance);
  return is_true;
}

// Assumptions may repeat, and the members of a core may not.
static void find_core(SatInstance *instance, const IntVec *assumptions, IntVec *core) {
  for (int32_t i = 0; i < assumptions->count; i++) {
    if (cadical_shim_failed(shim_of(instance), assumptions->at[i])) {
      vec_push(core, assumptions->at[i]);
    }
  }
  check(instance);
  ints_sort(core->at, core->count);
  int32_t kept = 0;
  for (int32_t i = 0; i < core->count; i++) {
    if (kept == 0 || core->at[kept - 1] != core->at[i]) {
      core->at[kept++] = core->at[i];
    }
  }
  core->count = kept;
}

// After these two, the next solve notices a broken shim.

static void prefer(SatInstance *instance, Literal literal) {
  cadical_shim_prefer(shim_of(instance), literal);
}

static void limit(SatInstance *instance, int64_t propagations) {
  cadical_shim_limit(shim_of(instance),
                     (int32_t)MIN(propagations / PROPAGATIONS_PER_CONFLICT + 1, INT32_MAX));
}

const SatLibrary cadical_library = {
    .name = "cadical",
    .title = "CaDiCaL",
    .version = cadical_shim_version,
    .start = start,
    .release = release,
    .add_clause = add_clause,
    .solve = solve,
    .value = value,
    .core = find_core,
    .prefer = prefer,
    .limit = limit,
};
