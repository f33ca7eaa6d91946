// PicoSAT aborts when an allocation fails, so it allocates from a pool that jumps out instead.
// Every function that enters the library sets that jump. After it the instance is never touched
// again, and the pool frees its blocks. Models and cores are copied out at once, as PicoSAT aborts
// if they are read after any other call.
#include "backends/sat/picosat.h"

#include "backends/sat/picosat_pool.h"
#include "base/output.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <picosat/picosat.h>
#include <setjmp.h>
#include <string.h>

struct SatSolver {
  ClauseSink sink;
  SatOptions options;
  PicoSAT *instance; // NULL once memory has run out
  Pool pool;
  jmp_buf out_of_memory;
  FILE *trace; // the lemmas as PicoSAT writes them, under a header that checkers reject
  int trace_errno;
  bool *values; // by variable
  size_t value_capacity;
  int32_t value_count;
  IntVec core;
  SatCounters counters;
};

static void *resize_block(void *state, void *block, size_t old_size, size_t new_size) {
  SatSolver *solver = state;
  void *resized = pool_resize(&solver->pool, block, old_size, new_size);
  if (!resized && new_size > 0) {
    solver->instance = NULL;
    solver->sink.stopped = true;
    pool_free(&solver->pool);
    longjmp(solver->out_of_memory, 1);
  }
  return resized;
}

static void *new_block(void *state, size_t size) {
  return resize_block(state, NULL, 0, size);
}

static void free_block(void *state, void *block, size_t size) {
  resize_block(state, block, size, 0);
}

static int should_stop(void *state) {
  const SatOptions *options = &((const SatSolver *)state)->options;
  return (options->incumbent && incumbent_gap_closed(options->incumbent)) ||
         deadline_passed(options->deadline);
}

static void add_literals(PicoSAT *instance, const Literal *literals, int32_t count) {
  for (int32_t i = 0; i < count; i++) {
    picosat_add(instance, literals[i]);
  }
  picosat_add(instance, 0);
}

static void add_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  SatSolver *solver = CONTAINER_OF(sink, SatSolver, sink);
  if (!solver->instance) {
    return;
  }
  if (setjmp(solver->out_of_memory) == 0) {
    add_literals(solver->instance, literals, count);
  }
}

static void start_instance(SatSolver *solver) {
  if (setjmp(solver->out_of_memory) != 0) {
    return;
  }
  solver->instance = picosat_minit(solver, new_block, resize_block, free_block);
  picosat_set_seed(solver->instance, (unsigned)solver->options.seed);
  picosat_set_interrupt(solver->instance, solver, should_stop);
  if (solver->trace) {
    // The sizes only go into the header, and into a check that aborts once they are passed.
    picosat_set_incremental_rup_file(solver->instance, solver->trace, INT_MAX, INT_MAX);
  }
}

const char *picosat_backend_version(void) {
  return picosat_version();
}

SatSolver *sat_new(const SatOptions *options) {
  SatSolver *solver = NEW(SatSolver, 1);
  solver->sink = (ClauseSink){.clause = add_clause, .deadline = options->deadline};
  solver->options = *options;
  solver->pool.limit = options->memory_limit > 0 ? (size_t)options->memory_limit : SIZE_MAX;
  if (options->lemmas) {
    solver->trace = scratch_file();
    solver->trace_errno = errno;
  }
  start_instance(solver);
  return solver;
}

void sat_free(SatSolver *solver) {
  if (solver->trace) {
    fclose(solver->trace);
  }
  pool_free(&solver->pool);
  memory_free(solver->values);
  vec_free(&solver->core);
  memory_free(solver);
}

ClauseSink *sat_sink(SatSolver *solver) {
  return &solver->sink;
}

void sat_prefer(SatSolver *solver, Literal literal) {
  if (!solver->instance || abs(literal) == LITERAL_TRUE) {
    return;
  }
  if (setjmp(solver->out_of_memory) == 0) {
    picosat_set_default_phase_lit(solver->instance, abs(literal), literal > 0 ? 1 : -1);
  }
}

static bool fail_to_trace(int cause, Error *error) {
  return FAIL(error, ERROR_FAILURE, "cannot keep PicoSAT's lemmas in a temporary file: %s",
              strerror(cause));
}

// Copies the lemmas up to the empty one, which PicoSAT leaves out if it was given that clause.
static bool copy_lemmas(FILE *trace, FILE *lemmas, Error *error) {
  if (fflush(trace) != 0 || ferror(trace) || fseek(trace, 0, SEEK_SET) != 0) {
    return fail_to_trace(errno, error);
  }
  char *line = NULL;
  size_t capacity = 0;
  bool refuted = false;
  while (!refuted && getline(&line, &capacity, trace) > 0) {
    refuted = line[0] == '0';
    if (!refuted && line[0] != '%') {
      fputs(line, lemmas);
    }
  }
  const int cause = errno;
  free(line);
  fputs("0\n", lemmas);
  return refuted || feof(trace) || fail_to_trace(cause, error);
}

static void keep_model(SatSolver *solver) {
  solver->value_count = solver->sink.variable_count;
  RESERVE(bool, solver->values, solver->value_capacity, solver->value_count + 1);
  for (Literal variable = 1; variable <= solver->value_count; variable++) {
    solver->values[variable] = picosat_deref(solver->instance, variable) > 0;
  }
}

static void keep_core(SatSolver *solver) {
  for (const int *failed = picosat_failed_assumptions(solver->instance); *failed; failed++) {
    vec_push(&solver->core, *failed);
  }
}

static SatOutcome search(SatSolver *solver, const Literal *assumptions, int32_t count,
                         int64_t budget) {
  PicoSAT *instance = solver->instance;
  for (int32_t i = 0; i < count; i++) {
    if (assumptions[i] != LITERAL_TRUE) {
      picosat_assume(instance, assumptions[i]);
    }
  }
  picosat_set_propagation_limit(instance, picosat_propagations(instance) + (uint64_t)budget);
  const int result = picosat_sat(instance, -1);
  solver->counters = (SatCounters){.calls = solver->counters.calls + 1,
                                   .decisions = (int64_t)picosat_decisions(instance),
                                   .propagations = (int64_t)picosat_propagations(instance)};
  if (result == PICOSAT_SATISFIABLE) {
    keep_model(solver);
    return SAT_SATISFIABLE;
  }
  if (result == PICOSAT_UNSATISFIABLE) {
    keep_core(solver);
    return SAT_UNSATISFIABLE;
  }
  return SAT_STOPPED;
}

static SatOutcome fail_for_memory(const SatSolver *solver, Error *error) {
  if (solver->pool.hit_limit) {
    error_set(error, ERROR_MEMORY, "PicoSAT ran out of memory: the limit is %" PRId64 " MB",
              solver->options.memory_limit >> 20);
  } else {
    error_set(error, ERROR_MEMORY, "PicoSAT ran out of memory");
  }
  return SAT_FAILED;
}

static SatOutcome search_guarded(SatSolver *solver, const Literal *assumptions, int32_t count,
                                 int64_t budget, Error *error) {
  if (setjmp(solver->out_of_memory) != 0) {
    return fail_for_memory(solver, error);
  }
  return search(solver, assumptions, count, budget);
}

SatOutcome sat_solve_within(SatSolver *solver, const Literal *assumptions, int32_t count,
                            int64_t budget, Error *error) {
  solver->core.count = 0;
  if (!solver->instance) {
    return fail_for_memory(solver, error);
  }
  if (solver->options.lemmas && !solver->trace) {
    fail_to_trace(solver->trace_errno, error);
    return SAT_FAILED;
  }
  // PicoSAT asks only after many decisions in one call.
  if (solver->sink.stopped || should_stop(solver)) {
    return SAT_STOPPED;
  }
  for (int32_t i = 0; i < count; i++) {
    if (assumptions[i] == LITERAL_FALSE) {
      vec_push(&solver->core, LITERAL_FALSE);
      return SAT_UNSATISFIABLE;
    }
  }
  const SatOutcome outcome = search_guarded(solver, assumptions, count, budget, error);
  if (outcome == SAT_UNSATISFIABLE && count == 0 && solver->trace &&
      !copy_lemmas(solver->trace, solver->options.lemmas, error)) {
    return SAT_FAILED;
  }
  return outcome;
}

SatOutcome sat_solve(SatSolver *solver, const Literal *assumptions, int32_t count, Error *error) {
  return sat_solve_within(solver, assumptions, count, INT64_MAX, error);
}

bool sat_value(const SatSolver *solver, Literal literal) {
  const Literal variable = abs(literal);
  const bool value =
      variable == LITERAL_TRUE || (variable <= solver->value_count && solver->values[variable]);
  return value == (literal > 0);
}

const IntVec *sat_core(const SatSolver *solver) {
  return &solver->core;
}

SatCounters sat_counters(const SatSolver *solver) {
  return solver->counters;
}
