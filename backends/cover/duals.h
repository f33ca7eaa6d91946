// Feasible duals of set cover's linear relaxation: a value for each row, such that no column's rows
// are worth more than it costs. Every cover then costs their total plus its reduced cost. They are
// integers in a fixed point, so no rounding error can make a bound false.
#pragma once

#include "core/set_cover.h"

// Above every reduced cost, with room to add a few.
#define REDUCED_COST_INFINITE (INT64_MAX / 4)

typedef struct {
  int64_t *of_row;
  int64_t total;
  int64_t unit; // a cost of 1: 2^20, or less where the costs are huge
  Cost divisor; // of every column's cost, and so of every cover's
} Duals;

// All zero.
Duals duals_new(const SetCover *cover);
void duals_free(Duals *duals);

// Those of a subproblem with these rows of the whole.
Duals duals_of_rows(const Duals *whole, const int32_t *rows, int32_t count);

// Makes any values that are not negative feasible, then raises them where there is room, and sets
// the total. No row may be empty.
void duals_make_feasible(Duals *duals, const SetCover *cover);

// Sets duals in linear time: each row pays its share of the column that is cheapest by the row.
void duals_set_greedily(Duals *duals, const SetCover *cover);

// A column's cost in the fixed point.
static inline int64_t duals_price(const Duals *duals, const SetCover *cover, int32_t column) {
  return set_cover_cost(cover, column) * duals->unit;
}

int64_t duals_reduced_cost(const Duals *duals, const SetCover *cover, int32_t column);

// The least that a cover can cost if its price is at least `price`, such as the duals' total.
Cost duals_round_up(const Duals *duals, int64_t price);

// The most reduced cost that a cover can have if it costs at most `wanted`, which may be infinite.
int64_t duals_slack(const Duals *duals, Cost wanted);

// The cost of the row's cheapest column; COST_INFINITE if it has none.
Cost cover_cheapest_cost(const SetCover *cover, int32_t row);

// The geometric mean of that over the rows, none of which may be empty, and at least 1: the scale
// on which gains and gaps are judged.
Cost cover_typical_cost(const SetCover *cover);

// The sum of the columns' costs.
Cost cover_cost_of(const SetCover *cover, const IntVec *columns);
