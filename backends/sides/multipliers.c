// The unit and a ceiling on the multipliers keep every sum of prices within MOST_PRICE.
#include "backends/sides/multipliers.h"

#define MOST_PRICE 0x1p57
#define FINEST_UNIT ((int64_t)1 << 40)
#define DEAREST_ROW 64 // times the dearest item

typedef struct {
  const SetCover *cover;
  Multipliers *made;
  double ceiling; // of a multiplier, in the fixed point
  int64_t *room;  // by row: the reduced cost of missing it
  int64_t *least; // working memory for one row's reduced costs
} SidePricing;

void cut_push_columns(const SetCover *cover, const Lists *cuts, int32_t cut, bool *parity,
                      IntVec *columns) {
  const Lists *lists = &cover->columns_of_row;
  const int32_t first = columns->count;
  for (const int32_t *row = lists_begin(cuts, cut); row < lists_end(cuts, cut); row++) {
    for (const int32_t *at = lists_begin(lists, *row); at < lists_end(lists, *row); at++) {
      parity[*at] = !parity[*at];
      if (parity[*at]) {
        vec_push(columns, *at);
      }
    }
  }
  for (int32_t i = first; i < columns->count; i++) {
    parity[columns->at[i]] = false;
  }
}

static void choose_scale(SidePricing *pricing, const MultiplierEstimate *estimate) {
  const SetCover *cover = pricing->cover;
  Duals *duals = &pricing->made->duals;
  Cost dearest = 1;
  double spending = (double)cover->sides.budget + 1;
  double entries = 2.0 * (cover->columns_of_row.items.count + set_cover_item_count(cover) + 1);
  for (int32_t item = 0; item < set_cover_item_count(cover); item++) {
    const Cost cost = set_cover_item_cost(cover, item);
    dearest = MAX(dearest, cost);
    duals->divisor = duals->divisor == 1 ? 1 : cost_gcd(cost, duals->divisor);
    spending += item < cover->column_count ? (double)set_cover_cost(cover, item) : 0;
  }
  for (int32_t i = 0; i < estimate->cuts->items.count; i++) {
    entries += lists_size(&cover->columns_of_row, estimate->cuts->items.at[i]) + 1;
  }
  duals->divisor = MAX(duals->divisor, 1);
  const double wanted_ceiling = DEAREST_ROW * (double)dearest;
  while (duals->unit > 1 && wanted_ceiling * entries * (double)duals->unit > MOST_PRICE) {
    duals->unit /= 2;
  }
  const double unit = (double)duals->unit;
  pricing->ceiling = MIN(wanted_ceiling * unit, MOST_PRICE / entries);
  pricing->made->rate = cover->sides.values
                            ? (int64_t)MIN(estimate->rate * unit, MOST_PRICE / spending)
                            : duals->unit;
}

static int64_t to_fixed_point(const SidePricing *pricing, float value) {
  return value > 0 ? (int64_t)MIN(value * (double)pricing->made->duals.unit, pricing->ceiling) : 0;
}

// Keeps those that have a price.
static void price_cuts(SidePricing *pricing, const MultiplierEstimate *estimate) {
  const Lists *cuts = estimate->cuts;
  Multipliers *made = pricing->made;
  bool *parity = NEW(bool, pricing->cover->column_count);
  IntVec columns = {0};
  for (int32_t cut = 0; cut < cuts->count; cut++) {
    int64_t price = to_fixed_point(pricing, estimate->of_cut[cut]);
    for (const int32_t *row = lists_begin(cuts, cut); row < lists_end(cuts, cut); row++) {
      price = MIN(price, pricing->room[*row]);
    }
    if (price == 0) {
      continue;
    }
    for (const int32_t *row = lists_begin(cuts, cut); row < lists_end(cuts, cut); row++) {
      pricing->room[*row] -= price;
      vec_push(&made->cuts.items, *row);
    }
    made->of_cut[made->cuts.count] = price;
    lists_close(&made->cuts);
    made->duals.total += price * (lists_size(cuts, cut) / 2 + 1);
    columns.count = 0;
    cut_push_columns(pricing->cover, cuts, cut, parity, &columns);
    for (int32_t i = 0; i < columns.count; i++) {
      made->reduced[columns.at[i]] -= price;
    }
  }
  vec_free(&columns);
  memory_free(parity);
}

// Moves the row's multiplier by `change`, or as near to that as is allowed.
static void move_row(SidePricing *pricing, int32_t row, int64_t change) {
  const Lists *columns = &pricing->cover->columns_of_row;
  const int32_t demand = bounded_demand(pricing->cover, row);
  Duals *duals = &pricing->made->duals;
  change = MIN(change, (int64_t)pricing->ceiling - duals->of_row[row]);
  change = MAX(MIN(change, pricing->room[row] / demand), -duals->of_row[row]);
  duals->of_row[row] += change;
  duals->total += change * demand;
  pricing->room[row] -= change * demand;
  for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
    pricing->made->reduced[*at] -= change;
  }
}

// Coordinate ascent: the bound is highest where the row's demand-th least reduced cost is 0.
static void settle_row(SidePricing *pricing, int32_t row) {
  const Lists *columns = &pricing->cover->columns_of_row;
  const int32_t demand = bounded_demand(pricing->cover, row);
  int64_t *least = pricing->least;
  for (int32_t i = 0; i < demand; i++) {
    least[i] = REDUCED_COST_INFINITE;
  }
  for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
    const int64_t reduced = pricing->made->reduced[*at];
    int32_t place = demand;
    for (; place > 0 && reduced < least[place - 1]; place--) {
      least[place] = least[place - 1];
    }
    least[place] = reduced;
  }
  move_row(pricing, row, least[demand - 1]);
}

static void refund_sites(const SetCover *cover, Multipliers *made) {
  for (int32_t first = 0, end = 0; first < cover->column_count; first = end) {
    end = set_cover_site_end(cover, first);
    int64_t refund = 0;
    for (int32_t column = first; column < end; column++) {
      refund = MAX(refund, -made->reduced[column]);
    }
    for (int32_t column = first; column < end; column++) {
      made->refund[column] = refund;
      made->reduced[column] += refund;
    }
    made->duals.total -= refund;
  }
}

Multipliers multipliers_new(const SetCover *cover, const MultiplierEstimate *estimate) {
  Multipliers made = {.duals = {NEW(int64_t, cover->row_count), .unit = FINEST_UNIT},
                      .of_cut = NEW(int64_t, estimate->cuts->count),
                      .refund = NEW(int64_t, cover->column_count),
                      .reduced = NEW(int64_t, cover->column_count)};
  SidePricing pricing = {cover, &made, .room = NEW(int64_t, cover->row_count),
                         .least = NEW(int64_t, cover->column_count + 2)};
  choose_scale(&pricing, estimate);
  made.duals.total = -made.rate * cover->sides.budget;
  for (int32_t column = 0; column < cover->column_count; column++) {
    made.reduced[column] = made.rate * set_cover_cost(cover, column);
  }
  for (int32_t row = 0; row < cover->row_count; row++) {
    const Cost *values = cover->sides.values;
    pricing.room[row] = values ? values[row] * made.duals.unit : REDUCED_COST_INFINITE;
  }
  price_cuts(&pricing, estimate);
  for (int32_t row = 0; row < cover->row_count; row++) {
    move_row(&pricing, row, to_fixed_point(&pricing, estimate->of_row[row]));
  }
  for (int32_t i = 0; i < 2 * cover->row_count; i++) {
    settle_row(&pricing, i % cover->row_count);
  }
  refund_sites(cover, &made);
  memory_free(pricing.room);
  memory_free(pricing.least);
  return made;
}

void multipliers_free(Multipliers *multipliers) {
  duals_free(&multipliers->duals);
  lists_free(&multipliers->cuts);
  memory_free(multipliers->of_cut);
  memory_free(multipliers->refund);
  memory_free(multipliers->reduced);
  *multipliers = (Multipliers){0};
}
