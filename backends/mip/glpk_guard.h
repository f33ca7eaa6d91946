// Runs work that calls GLPK, so that GLPK never prints, never aborts and stays within the memory of
// the current scope. All that the work gave GLPK is freed afterwards.
#pragma once

#include "base/deadline.h"
#include "base/memory.h"

typedef struct {
  Work *work;               // is run again from its start if GLPK needs more memory and can have it
  int64_t expected_bytes;   // a first guess at what GLPK needs
  int64_t most_bytes;       // it never gets more, but always a megabyte
  const Deadline *deadline; // ends the wait for a turn, and the work is then not run
  int64_t lease;            // GLPK's own limit, which is charged to the scope; starts at 0
} GlpkGuard;

bool glpk_guard_run(GlpkGuard *guard, Error *error);

// Keeps the lease ahead of what GLPK has used. The work calls it now and then.
void glpk_guard_renew(GlpkGuard *guard);
