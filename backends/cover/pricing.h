// Lagrangian pricing, for problems with far more columns than rows. It finds a lower bound, and a
// core: the few columns among which a cheap cover is likely to lie.
#pragma once

#include "backends/cover/duals.h"
#include "core/subproblem.h"

typedef struct Pricing Pricing;

// No row may be empty, and `cover` must outlive the pricing.
Pricing *pricing_new(const SetCover *cover);
void pricing_free(Pricing *pricing);

typedef struct {
  Cost bound;       // the best so far
  double estimate;  // the same before it is rounded
  int64_t work;     // roughly in nanoseconds
  bool has_settled; // further rounds will gain next to nothing
} PricingRound;

// Improves the multipliers on the core, then prices every column.
PricingRound pricing_round(Pricing *pricing);

// The problem with only the `per_row` columns of least reduced cost in each row, or at most 64.
Subproblem pricing_core(const Pricing *pricing, int32_t per_row);
