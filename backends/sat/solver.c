// Models and cores are copied out at once, as libraries abort if they are read after any other
// call.
#include "backends/sat/library.h"

struct SatSolver {
  ClauseSink sink;
  SatOptions options;
  const SatLibrary *library;
  SatInstance *instance;
  bool *values; // by variable
  size_t value_capacity;
  int32_t value_count;
  IntVec assumptions, core;
  int64_t calls;
};

bool sat_should_stop(const SatInstance *instance) {
  const SatOptions *options = instance->options;
  return (options->incumbent && incumbent_gap_closed(options->incumbent)) ||
         deadline_passed(options->deadline);
}

static void add_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  const SatSolver *solver = CONTAINER_OF(sink, SatSolver, sink);
  solver->library->add_clause(solver->instance, literals, count);
}

SatSolver *sat_new(const SatOptions *options) {
  SatSolver *solver = NEW(SatSolver, 1);
  solver->sink = (ClauseSink){.clause = add_clause, .deadline = options->deadline};
  solver->options = *options;
  solver->library = options->library ? options->library : &picosat_library;
  solver->instance = solver->library->start(&solver->options);
  return solver;
}

void sat_free(SatSolver *solver) {
  solver->library->release(solver->instance);
  memory_free(solver->values);
  vec_free(&solver->assumptions);
  vec_free(&solver->core);
  memory_free(solver);
}

ClauseSink *sat_sink(SatSolver *solver) {
  return &solver->sink;
}

void sat_prefer(SatSolver *solver, Literal literal) {
  if (solver->library->prefer && abs(literal) != LITERAL_TRUE) {
    solver->library->prefer(solver->instance, literal);
  }
}

static void keep_model(SatSolver *solver) {
  RESERVE(bool, solver->values, solver->value_capacity, solver->sink.variable_count + 1);
  solver->value_count = solver->sink.variable_count;
  for (Literal variable = 1; variable <= solver->value_count; variable++) {
    solver->values[variable] = solver->library->value(solver->instance, variable);
  }
}

SatOutcome sat_solve_within(SatSolver *solver, const Literal *assumptions, int32_t count,
                            int64_t budget, Error *error) {
  const SatLibrary *library = solver->library;
  solver->core.count = solver->assumptions.count = 0;
  if (solver->options.lemmas && !library->write_proof) {
    error_set(error, ERROR_FAILURE, "%s writes no proofs", library->title);
    return SAT_FAILED;
  }
  // A library may ask only after many decisions in one call.
  if (solver->sink.stopped || sat_should_stop(solver->instance) ||
      (budget < INT64_MAX && !library->limit)) {
    return SAT_STOPPED;
  }
  for (int32_t i = 0; i < count; i++) {
    if (assumptions[i] == LITERAL_FALSE) {
      vec_push(&solver->core, LITERAL_FALSE);
      return SAT_UNSATISFIABLE;
    }
    if (assumptions[i] != LITERAL_TRUE) {
      vec_push(&solver->assumptions, assumptions[i]);
    }
  }
  if (budget < INT64_MAX) {
    library->limit(solver->instance, budget);
  }
  solver->calls++;
  const SatOutcome outcome = library->solve(solver->instance, &solver->assumptions);
  if (outcome == SAT_SATISFIABLE) {
    keep_model(solver);
  } else if (outcome == SAT_UNSATISFIABLE) {
    library->core(solver->instance, &solver->assumptions, &solver->core);
    if (count == 0 && solver->options.lemmas && !library->write_proof(solver->instance, error)) {
      return SAT_FAILED;
    }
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
  SatCounters counters = {.calls = solver->calls};
  if (solver->library->count_work) {
    solver->library->count_work(solver->instance, &counters);
  }
  return counters;
}

void sat_record(const SatSolver *solver, Incumbent *incumbent) {
  const SatCounters counters = sat_counters(solver);
  incumbent_counter(incumbent, "sat_calls", counters.calls);
  incumbent_counter(incumbent, "decisions", counters.decisions);
  incumbent_counter(incumbent, "propagations", counters.propagations);
}
