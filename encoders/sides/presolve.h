// Presolve for a set cover with side rules. The kernel keeps the problem's order and names. It has
// demands only if some are above 1, so it may be a plain cover.
#pragma once

#include "core/problem.h"

// As ProblemDriver.presolve. Each row of the kernel has enough sites for its demand, unless the
// lower bound is COST_INFINITE.
Presolve side_cover_presolve;

typedef enum { FATE_OPEN, FATE_TAKEN, FATE_RULED_OUT } Fate;

typedef enum {
  REDUCE_BY_FATES,     // no more than they say
  REDUCE_BY_INFERENCE, // also what follows from the rules; only needless columns are lost
  REDUCE_FULLY,        // also dominated columns
} Reducing;

// The same once some columns' fates are decided. `fates`, by column, may be NULL.
void side_cover_reduce(const SetCover *cover, const uint8_t *fates, Reducing reducing,
                       const Deadline *deadline, Presolved *presolved);
