// A task encoded into one SAT solver. Searches ask it questions, and it publishes the
// solutions and bounds that they turn up.
#pragma once

#include "backends/sat/solver.h"
#include "driver/task.h"

typedef struct {
  const Task *task;
  SatSolver *solver;
  Formula formula;
  Bounder *bounder;     // the encoding's own, or a counter once one is needed
  Separator *separator; // may be NULL
  bool deepens;
  Cost ceiling; // the clauses may rule out solutions longer than this; or COST_INFINITE
  IntVec true_items;
  double started, solving_seconds;
} SatSession;

// A way to optimise. Returns false only with an error.
typedef bool SatSessionSearch(SatSession *session, Error *error);

// Encodes the task, runs the search, and records the statistics. With `whole`, even an encoding
// that can deepen is built in full, with its costs.
bool session_run(const Task *task, bool whole, SatSessionSearch *search, Error *error);

// Solves under assumptions, and publishes the solution, or that the clauses alone have none.
SatOutcome session_solve(SatSession *session, const Literal *assumptions, int32_t count,
                         Error *error);

// Only looks for a core, within a budget of propagations: a model may break lazy constraints.
SatOutcome session_probe(SatSession *session, const IntVec *assumptions, int64_t budget,
                         Error *error);

// Asks for a solution of at most `bound`, and publishes it or the bound above. The bound is at most
// incumbent_cutoff().
SatOutcome session_ask(SatSession *session, Cost bound, Error *error);

// Has the solver lean towards the incumbent's best solution, or without one, towards no costs.
void session_follow_best(SatSession *session);

// Publishes that no solution is as short as `bound`, as far as the clauses can tell.
void session_refute(SatSession *session, Cost bound);

// Reports an encoding whose model under a bound gave a longer solution. Returns SAT_FAILED.
SatOutcome session_fail_bound(const SatSession *session, Cost bound, Error *error);
