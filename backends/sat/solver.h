// One instance of an incremental SAT library, behind a clause sink. It never prints or aborts: the
// calls that libraries take for misuse are not offered, and running out of memory unwinds. The
// solver is then beyond use, and goes with the scope in which it was made.
#pragma once

#include "core/cnf.h"
#include "core/incumbent.h"

#include <stdio.h>

typedef struct SatLibrary SatLibrary;
typedef struct SatSolver SatSolver;

// All members are optional.
typedef struct {
  const SatLibrary *library; // PicoSAT if NULL
  const Deadline *deadline;
  const Incumbent *incumbent; // the solver also stops once this is settled
  int64_t memory_limit;       // bytes, for a library that counts them
  uint64_t seed;
  // Receives a refutation: RUP lemmas, one a line, the last being "0". It is written when a solve
  // without assumptions ends in SAT_UNSATISFIABLE. The caller checks the file for write errors.
  FILE *lemmas;
} SatOptions;

typedef enum {
  SAT_FAILED,  // the error says why; the solver can only be freed
  SAT_STOPPED, // by the deadline, the incumbent or the budget
  SAT_SATISFIABLE,
  SAT_UNSATISFIABLE,
} SatOutcome;

typedef struct {
  int64_t calls, decisions, propagations;
} SatCounters;

SatSolver *sat_new(const SatOptions *options);
void sat_free(SatSolver *solver);

// Takes clauses before and between solves. Once it has stopped, no solve gives an answer.
ClauseSink *sat_sink(SatSolver *solver);

// Makes the literal true whenever the solver decides on its variable.
void sat_prefer(SatSolver *solver, Literal literal);

// The assumptions, which may be constants, last for this call.
SatOutcome sat_solve(SatSolver *solver, const Literal *assumptions, int32_t count, Error *error);

// The same, but stops after about `budget` propagations, or at once if the library has no budgets.
SatOutcome sat_solve_within(SatSolver *solver, const Literal *assumptions, int32_t count,
                            int64_t budget, Error *error);

// A literal's value in the last model found. Variables that are newer than it are false.
bool sat_value(const SatSolver *solver, Literal literal);

// After SAT_UNSATISFIABLE, and until the next solve: assumptions that cannot all hold, not always
// fewest. None if the clauses alone cannot.
const IntVec *sat_core(const SatSolver *solver);

SatCounters sat_counters(const SatSolver *solver);

// Adds those counters to the statistics.
void sat_record(const SatSolver *solver, Incumbent *incumbent);
