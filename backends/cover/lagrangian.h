// A lower bound that keeps rising: first the linear relaxation's, then that of ever wider strips.
#pragma once

#include "backends/cover/layout.h"
#include "base/deadline.h"

typedef struct Lagrangian Lagrangian;

// No row may be empty, and what the arguments point to must outlive the climb. It leaves out the
// methods that would take more than `memory` bytes.
Lagrangian *lagrangian_new(const SetCover *cover, const Layout *layout, int64_t memory,
                           int32_t threads);
void lagrangian_free(Lagrangian *search);

typedef struct {
  int32_t bound; // the best so far
  double gain;   // in columns, by the method in hand, even where that still trails the best
  int64_t work;  // roughly in nanoseconds, but the same on every run
} LagrangianStep;

LagrangianStep lagrangian_step(Lagrangian *search, int32_t threads, const Deadline *deadline);

// Feasible duals, by row, which the steps improve in place.
const int32_t *lagrangian_duals(const Lagrangian *search);
