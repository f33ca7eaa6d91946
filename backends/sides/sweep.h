// The frontier search for a set cover with side rules: dynamic programming along an order of the
// rows, within a beam.
//
// Given multipliers, a solution's objective is their bound plus its *loss*: the reduced costs of
// its columns and missed rows, the prices of all hits beyond what rows and cuts demand, the refunds
// of the sites that it leaves empty, and the price of the budget that it does not spend. Loss only
// grows along the sweep, so a state goes once it has too much for a wanted solution.
#pragma once

#include "backends/cover/frontier_pass.h"
#include "backends/sides/multipliers.h"

typedef struct {
  const SetCover *cover;
  const int32_t *rows; // all of them, in the order to take them; NULL for their own
  const Multipliers *multipliers;
  Cost wanted; // dearer solutions are of no interest; or COST_INFINITE
  int32_t beam;
  const Deadline *deadline;

  // Or NULL. These columns then take the place of `wanted`: a solution must be no worse, if they
  // are one. The budget binds only through its price, and the outcome has no bound.
  const IntVec *rival;

  // As in a FrontierPass; `ahead` must come from the same multipliers.
  int64_t *behind;
  const int64_t *ahead;
} SweepPass;

// The outcome's work is roughly in nanoseconds, and its solution lists only columns.
FrontierOutcome sweep_run(const SweepPass *pass);
