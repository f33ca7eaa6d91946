// GLPK's branch and bound on a 0-1 program. It never prints and never aborts.
#pragma once

#include "core/cnf.h"
#include "core/incumbent.h"
#include "core/program.h"

typedef struct {
  const Problem *problem;
  const Program *program; // holds every solution of at most `bound`, unless it holds a better one
  Cost bound;             // or COST_INFINITE
  Separator *separator;   // may be NULL
  const bool *start;      // values that satisfy the program; may be NULL
  Incumbent *incumbent;
  const Deadline *deadline; // soft: GLPK cannot be stopped everywhere
  int64_t memory_limit;
} GlpkJob;

// Publishes solutions and bounds until the incumbent is settled or the deadline passes.
bool glpk_solve(const GlpkJob *job, Error *error);

const char *glpk_version(void);
