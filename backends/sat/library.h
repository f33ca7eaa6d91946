// What an incremental SAT library must offer to stand behind a SatSolver. Literals are never
// constants here, and any function may unwind when memory runs out.
#pragma once

#include "backends/sat/solver.h"

// Each library embeds this in its own state.
typedef struct {
  const SatOptions *options;
} SatInstance;

bool sat_should_stop(const SatInstance *instance);

struct SatLibrary {
  const char *name, *title; // of the backend, and as its authors write it
  bool counts_memory;       // its memory is in a scope, and so a limit holds it
  const char *(*version)(void);

  // The options outlive the instance, and their `lemmas` are for a library with write_proof().
  SatInstance *(*start)(const SatOptions *options);
  void (*release)(SatInstance *instance);
  void (*add_clause)(SatInstance *instance, const Literal *literals, int32_t count);
  // Asks sat_should_stop() now and then. Never SAT_FAILED.
  SatOutcome (*solve)(SatInstance *instance, const IntVec *assumptions);
  // Each only straight after a solve with that outcome.
  bool (*value)(SatInstance *instance, Literal variable);
  void (*core)(SatInstance *instance, const IntVec *assumptions, IntVec *core);

  // The rest may be NULL.
  void (*prefer)(SatInstance *instance, Literal literal);
  void (*limit)(SatInstance *instance, int64_t propagations); // of the next solve
  void (*count_work)(SatInstance *instance, SatCounters *counters);
  // After a refutation without assumptions, writes it to the options' `lemmas`.
  bool (*write_proof)(SatInstance *instance, Error *error);
};

extern const SatLibrary picosat_library;
extern const SatLibrary cadical_library; // only where the build defines GRIDC_CADICAL
