// A Lagrangian bound that keeps rising, from ever wider strips of a map.
#pragma once

#include "backends/cover/duals.h"
#include "backends/cover/layout.h"
#include "base/deadline.h"

typedef struct Lagrangian Lagrangian;

// No row may be empty, the layout must have positions, and both must outlive the search. Solving
// the strips takes at most `memory` bytes.
Lagrangian *lagrangian_new(const SetCover *cover, const Layout *layout, int64_t memory);
void lagrangian_free(Lagrangian *search);

typedef struct {
  Cost bound;   // the best so far
  double gain;  // in cost, by the method in hand, even where that still trails the best
  int64_t work; // roughly in nanoseconds, but the same on every run
} LagrangianStep;

// How many iterations of the relaxation the next step's duals are worth.
int64_t lagrangian_wanted_iterations(const Lagrangian *search);

LagrangianStep lagrangian_step(Lagrangian *search, const Duals *duals, int32_t threads,
                               const Deadline *deadline);
