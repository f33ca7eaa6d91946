// A lower bound that keeps rising: first the linear relaxation's, then that of ever wider strips.
#pragma once

#include "backends/cover/layout.h"
#include "base/deadline.h"

typedef struct Climb Climb;

// No row may be empty, and what the arguments point to must outlive the climb. It leaves out the
// methods that would take more than `memory` bytes.
Climb *climb_new(const SetCover *cover, const Layout *layout, int64_t memory, int32_t threads);
void climb_free(Climb *climb);

typedef struct {
  int32_t bound; // the best so far
  double gain;   // in columns, by the method in hand, even where that still trails the best
  int64_t work;  // roughly in nanoseconds, but the same on every run
} ClimbStep;

ClimbStep climb_step(Climb *climb, int32_t threads, const Deadline *deadline);

// Feasible duals, by row, which the steps improve in place.
const int32_t *climb_duals(const Climb *climb);
