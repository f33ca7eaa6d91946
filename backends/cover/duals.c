// The unit keeps the prices of all columns together within MOST_PRICE, so sums of prices, of
// feasible duals and of reduced costs cannot overflow.
#include "backends/cover/duals.h"

#include <math.h>

#define FINEST_UNIT (1 << 20)
#define MOST_PRICE ((int64_t)1 << 59)

Duals duals_new(const SetCover *cover) {
  Duals duals = {.of_row = NEW(int64_t, cover->row_count), .unit = FINEST_UNIT};
  double load = 0; // by entry, which leaves room for multipliers that are not feasible
  for (int32_t column = 0; cover->costs && column < cover->column_count; column++) {
    load += (double)cover->costs[column] * (lists_size(&cover->rows_of_column, column) + 1);
    duals.divisor = duals.divisor == 1 ? 1 : cost_gcd(cover->costs[column], duals.divisor);
  }
  while (duals.unit > 1 && load * (double)duals.unit > (double)MOST_PRICE) {
    duals.unit /= 2;
  }
  duals.divisor = MAX(duals.divisor, 1);
  return duals;
}

void duals_free(Duals *duals) {
  memory_free(duals->of_row);
  *duals = (Duals){0};
}

Duals duals_of_rows(const Duals *whole, const int32_t *rows, int32_t count) {
  Duals duals = {NEW(int64_t, count), 0, whole->unit, whole->divisor};
  for (int32_t i = 0; i < count; i++) {
    duals.of_row[i] = whole->of_row[rows[i]];
    duals.total += duals.of_row[i];
  }
  return duals;
}

// Moves each row's dual as far as its tightest column allows: down where one is overdrawn.
static void settle(const SetCover *cover, int64_t *dual, int64_t *slack) {
  const Lists *columns = &cover->columns_of_row;
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t *end = lists_end(columns, row);
    int64_t change = MOST_PRICE;
    for (const int32_t *column = lists_begin(columns, row); column < end; column++) {
      change = MIN(change, slack[*column]);
    }
    change = MAX(change, -dual[row]);
    dual[row] += change;
    for (const int32_t *column = lists_begin(columns, row); column < end; column++) {
      slack[*column] -= change;
    }
  }
}

void duals_make_feasible(Duals *duals, const SetCover *cover) {
  const Lists *rows = &cover->rows_of_column;
  int64_t *dual = duals->of_row;
  int64_t *slack = NEW(int64_t, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    int64_t left = duals_price(duals, cover, column);
    const int32_t *end = lists_end(rows, column);
    for (const int32_t *row = lists_begin(rows, column); row < end; row++) {
      if (dual[*row] > left + REDUCED_COST_INFINITE) {
        dual[*row] = 0; // lest the sum overflow; earlier columns then have more slack than is noted
      }
      left -= dual[*row];
    }
    slack[column] = left;
  }
  // The first pass leaves no column overdrawn; the second takes up what it freed.
  settle(cover, dual, slack);
  settle(cover, dual, slack);
  memory_free(slack);
  duals->total = 0;
  for (int32_t row = 0; row < cover->row_count; row++) {
    duals->total += dual[row];
  }
}

void duals_set_greedily(Duals *duals, const SetCover *cover) {
  const Lists *rows = &cover->rows_of_column;
  for (int32_t row = 0; row < cover->row_count; row++) {
    duals->of_row[row] = MOST_PRICE;
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    const int64_t share = duals_price(duals, cover, column) / MAX(lists_size(rows, column), 1);
    const int32_t *end = lists_end(rows, column);
    for (const int32_t *row = lists_begin(rows, column); row < end; row++) {
      duals->of_row[*row] = MIN(duals->of_row[*row], share);
    }
  }
  duals_make_feasible(duals, cover);
}

int64_t duals_reduced_cost(const Duals *duals, const SetCover *cover, int32_t column) {
  int64_t reduced_cost = duals_price(duals, cover, column);
  const int32_t *end = lists_end(&cover->rows_of_column, column);
  for (const int32_t *row = lists_begin(&cover->rows_of_column, column); row < end; row++) {
    reduced_cost -= duals->of_row[*row];
  }
  return reduced_cost;
}

Cost duals_round_up(const Duals *duals, int64_t price) {
  const int64_t step = duals->divisor * duals->unit;
  return (MAX(price, 0) + step - 1) / step * duals->divisor;
}

int64_t duals_slack(const Duals *duals, Cost wanted) {
  const Cost most = MIN(wanted, 2 * MOST_PRICE / duals->unit);
  return (wanted < 0 ? -1 : most / duals->divisor * duals->divisor * duals->unit) - duals->total;
}

Cost cover_cheapest_cost(const SetCover *cover, int32_t row) {
  const int32_t *begin = lists_begin(&cover->columns_of_row, row);
  const int32_t *end = lists_end(&cover->columns_of_row, row);
  Cost cheapest = begin < end ? set_cover_cost(cover, *begin) : COST_INFINITE;
  for (const int32_t *column = begin; cover->costs && column < end; column++) {
    cheapest = MIN(cheapest, cover->costs[*column]);
  }
  return cheapest;
}

Cost cover_typical_cost(const SetCover *cover) {
  double sum = 0;
  for (int32_t row = 0; cover->costs && row < cover->row_count; row++) {
    const Cost cheapest = cover_cheapest_cost(cover, row);
    sum += log((double)MAX(cheapest, 1));
  }
  return llround(exp(sum / MAX(cover->row_count, 1)));
}

Cost cover_cost_of(const SetCover *cover, const IntVec *columns) {
  Cost cost = 0;
  for (int32_t i = 0; i < columns->count; i++) {
    cost += set_cover_cost(cover, columns->at[i]);
  }
  return cost;
}
