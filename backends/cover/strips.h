// A lower bound above the linear relaxation's, by Lagrangian decomposition. The rows are parted
// into strips, and a column that meets several is split into pieces whose costs sum to at most its
// own. Any cover pays each strip at least that strip's optimum, so the optima sum to a bound.
#pragma once

#include "backends/cover/duals.h"
#include "base/deadline.h"

typedef struct Strips Strips;

// About how much memory the strips take, apart from that of solving them.
int64_t strips_bytes(const SetCover *cover);

// `rows` lists each row once, and no row may be empty. Any such lists give true bounds, and narrow
// strips in the order of a sweep give good ones quickly. `duals` make
// the first split, whose bound is at least theirs if no strip passes max_states.
Strips *strips_new(const SetCover *cover, const Lists *rows, const Duals *duals);
void strips_free(Strips *strips);

typedef struct {
  int32_t max_states; // for each strip; more are thinned, at a loss
  double step;        // how much of a column's cost may move from one piece to another
  int32_t threads;
  const Deadline *deadline;
} StripRound;

typedef struct {
  int64_t bound;    // in the duals' fixed point
  bool is_lossy;    // the limit on states took much off it
  int64_t work;     // roughly in nanoseconds, but the same on every run
  int32_t disputes; // columns that some strips used and others did not
} StripResult;

// Solves every strip, then moves cost to the pieces that were used from those that were not.
// The result does not depend on the number of threads.
StripResult strips_round(Strips *strips, const StripRound *round);
