// A linked integer programming library, as a table of functions.
#pragma once

#include "core/cnf.h"
#include "core/incumbent.h"
#include "core/program.h"

typedef struct {
  const Problem *problem;
  const Program *program;   // holds every solution of at most `bound`, unless it holds a better one
  Cost bound;               // or COST_INFINITE
  Separator *separator;     // may be NULL
  Incumbent *incumbent;     // others may improve it meanwhile
  const Deadline *deadline; // soft: a library cannot be stopped everywhere
  int64_t memory_limit;     // for the library, which the current scope may limit further
} MipJob;

typedef struct MipLibrary MipLibrary;
struct MipLibrary {
  const char *name;
  const char *(*version)(void);
  // Publishes solutions and bounds until the gap is closed or the deadline passes. It also returns,
  // without an error, when its best solution is only optimal within its tolerances (accuracy.h).
  // It never prints and never aborts.
  bool (*solve)(const MipJob *job, Error *error);
};

// Sets the columns' values to the best solution. False if there is none, or if its items do not
// spell out values that satisfy the program.
bool mip_best_values(const MipJob *job, bool *values);

// Publishes a library's values, unless a check in whole numbers finds that they are no solution.
bool mip_offer_values(const MipJob *job, const bool *values, const char *library);

// Publishes that the program has no solution below `bound`, which may be infinite.
void mip_raise_bound(const MipJob *job, Cost bound, const char *library);
