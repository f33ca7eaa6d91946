// Lagrange multipliers for a set cover with side rules. The rows, some zero-half cuts and the
// budget are priced, and what is left falls apart by site. Any multipliers that are not negative
// give a true bound, and as they are integers, no rounding error can make it false.
//
// A zero-half cut is an odd number, 2k + 1, of rows with demand 1. If each chosen column and each
// missed row counts for half the rows of the cut that it covers, rounded up, they make up k + 1.
#pragma once

#include "backends/cover/duals.h"

typedef struct {
  Duals duals; // of the rows; the total is the bound
  Lists cuts;  // the rows of each
  int64_t *of_cut;
  int64_t rate;     // the price of spending 1: the budget's multiplier, or without one the unit
  int64_t *refund;  // by column: how far the least reduced cost in its site is below 0
  int64_t *reduced; // by column: its price less what it covers, plus the refund; never negative
} Multipliers;

// Values in units of the objective, from which multipliers are made.
typedef struct {
  const float *of_row, *of_cut;
  const Lists *cuts;
  double rate; // unused without a budget
} MultiplierEstimate;

Multipliers multipliers_new(const SetCover *cover, const MultiplierEstimate *estimate);
void multipliers_free(Multipliers *multipliers);

static inline Cost multipliers_bound(const Multipliers *multipliers) {
  return duals_round_up(&multipliers->duals, multipliers->duals.total);
}

// The same before it is rounded.
static inline double multipliers_value(const Multipliers *multipliers) {
  return (double)multipliers->duals.total / (double)multipliers->duals.unit;
}

// A row's demand, but where that cannot be met, the least that cannot.
static inline int32_t bounded_demand(const SetCover *cover, int32_t row) {
  return MIN(set_cover_demand(cover, row), lists_size(&cover->columns_of_row, row) + 1);
}

// Appends each column of a cut as often as it counts in it. `parity`, by column, is all false
// before and after.
void cut_push_columns(const SetCover *cover, const Lists *cuts, int32_t cut, bool *parity,
                      IntVec *columns);
