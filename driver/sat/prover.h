// A task encoded into one PicoSAT instance. Searches ask it questions, and it publishes the
// solutions and bounds that they turn up.
#pragma once

#include "backends/picosat.h"
#include "driver/method.h"

typedef struct {
  const Task *task;
  SatSolver *solver;
  Formula formula;
  Bounder *bounder;     // the encoding's own, or a counter once one is needed
  Separator *separator; // may be NULL
  bool deepens;
  int32_t ceiling; // the clauses may rule out solutions longer than this; or UNBOUNDED
  IntVec true_items;
  double started, solving_seconds;
} Prover;

// A way to optimise. Returns false only with an error.
typedef bool ProverSearch(Prover *prover, Error *error);

// Encodes the task, runs the search, and records the statistics. With `whole`, even an encoding
// that can deepen is built in full, with its costs.
bool prover_run(const Task *task, bool whole, ProverSearch *search, Error *error);

// Solves under assumptions, and publishes the solution, or that the clauses alone have none.
SatOutcome prover_solve(Prover *prover, const Literal *assumptions, int32_t count, Error *error);

// Only looks for a core, within a budget of propagations: a model may break lazy constraints.
SatOutcome prover_probe(Prover *prover, const IntVec *assumptions, int64_t budget, Error *error);

// Asks for a solution of at most `bound`, and publishes it or the bound above. The bound is at most
// record_wanted().
SatOutcome prover_ask(Prover *prover, int32_t bound, Error *error);

// Has the solver lean towards the record's best solution, if there is one.
void prover_follow_best(Prover *prover);

// Publishes that no solution is as short as `bound`, as far as the clauses can tell.
void prover_refute(Prover *prover, int32_t bound);

// Reports an encoding whose model under a bound gave a longer solution. Returns SAT_FAILED.
SatOutcome prover_fail_bound(const Prover *prover, int32_t bound, Error *error);
