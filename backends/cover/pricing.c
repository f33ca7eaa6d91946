// The volume algorithm (Barahona and Anbil, 2000) with pricing (Caprara, Fischetti and Toth, 1999).
// For any multipliers of the rows that are not negative, no cover costs less than their sum plus
// all negative reduced costs. The steps look only at a core of columns, in floating point. The
// bound is then taken over all columns in integers, so neither the core nor rounding can make it
// false.
#include "backends/cover/pricing.h"

#include <string.h>

#define CORE_COLUMNS_PER_ROW 5
#define MAX_PER_ROW 64
#define ROUNDS_IN_CORE 16 // for a column that is not priced in again; with none, the steps swing
#define STEPS_PER_ROUND 40
#define AMBITION 0.05 // a step aims this much above the bound
#define FIRST_PACE 0.1
#define MAX_PACE 2
#define LAST_PACE 1e-4
#define SPEEDUP 1.1
#define PATIENCE 20 // steps without a gain, after which the pace slows
#define SLOWDOWN 0.66
#define MOMENTUM 0.95
#define WORK_PER_ENTRY 2

struct Pricing {
  const SetCover *cover;
  Duals duals;           // the multipliers at the last pricing, which need not be feasible
  int64_t *ceiling;      // by row, for its multiplier
  int64_t *reduced_cost; // by column, at the last pricing
  uint8_t *rounds_left;  // by column, in the core
  double *multiplier, *trial, *direction, *shortfall; // by row
  double pace;
  int32_t steps_without_gain;
  int64_t best; // a bound, as a price
};

static void price_all(Pricing *pricing) {
  const SetCover *cover = pricing->cover;
  int64_t bound = 0;
  for (int32_t row = 0; row < cover->row_count; row++) {
    bound += pricing->duals.of_row[row] =
        MIN((int64_t)pricing->multiplier[row], pricing->ceiling[row]);
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    pricing->reduced_cost[column] = duals_reduced_cost(&pricing->duals, cover, column);
    bound += MIN(pricing->reduced_cost[column], 0);
  }
  pricing->best = MAX(pricing->best, bound);
}

Pricing *pricing_new(const SetCover *cover) {
  Pricing *pricing = NEW(Pricing, 1);
  *pricing = (Pricing){
      .cover = cover,
      .duals = duals_new(cover),
      .ceiling = NEW(int64_t, cover->row_count),
      .reduced_cost = NEW(int64_t, cover->column_count),
      .multiplier = NEW(double, cover->row_count),
      .direction = NEW(double, cover->row_count),
      .shortfall = NEW(double, cover->row_count),
      .pace = FIRST_PACE,
      .rounds_left = NEW(uint8_t, cover->column_count),
      .trial = NEW(double, cover->row_count),
  };
  duals_set_greedily(&pricing->duals, cover);
  const int64_t safe = REDUCED_COST_INFINITE / (cover->columns_of_row.items.count + 1); // to add up
  for (int32_t row = 0; row < cover->row_count; row++) {
    pricing->ceiling[row] = MIN(cover_cheapest_cost(cover, row) * pricing->duals.unit, safe);
    pricing->multiplier[row] = (double)pricing->duals.of_row[row];
  }
  price_all(pricing);
  return pricing;
}

void pricing_free(Pricing *pricing) {
  if (pricing) {
    duals_free(&pricing->duals);
    memory_free(pricing->ceiling);
    memory_free(pricing->reduced_cost);
    memory_free(pricing->multiplier);
    memory_free(pricing->rounds_left);
    memory_free(pricing->trial);
    memory_free(pricing->direction);
    memory_free(pricing->shortfall);
    memory_free(pricing);
  }
}

static void admit_best_of_row(const Pricing *pricing, int32_t row, int32_t wanted, bool *banned) {
  const Lists *columns = &pricing->cover->columns_of_row;
  const int64_t *reduced_cost = pricing->reduced_cost;
  int32_t best[MAX_PER_ROW + 1], count = 0;
  for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
    int32_t place = count;
    for (; place > 0 && reduced_cost[best[place - 1]] > reduced_cost[*at]; place--) {
      best[place] = best[place - 1];
    }
    best[place] = *at;
    count = MIN(count + 1, wanted);
  }
  for (int32_t i = 0; i < count; i++) {
    banned[best[i]] = false;
  }
}

static bool *ban_all_but_best(const Pricing *pricing, int32_t per_row) {
  const SetCover *cover = pricing->cover;
  bool *banned = NEW(bool, cover->column_count);
  memset(banned, true, (size_t)cover->column_count);
  for (int32_t row = 0; row < cover->row_count; row++) {
    admit_best_of_row(pricing, row, MIN(per_row, MAX_PER_ROW), banned);
  }
  return banned;
}

// Frees `banned`.
static Subproblem problem_without(const SetCover *cover, bool *banned) {
  IntVec rows = {0};
  for (int32_t row = 0; row < cover->row_count; row++) {
    vec_push(&rows, row);
  }
  SubproblemMaker maker = subproblem_maker_new(cover);
  const Subproblem core = subproblem_of(&maker, rows.at, rows.count, banned);
  subproblem_maker_free(&maker);
  vec_free(&rows);
  memory_free(banned);
  return core;
}

Subproblem pricing_core(const Pricing *pricing, int32_t per_row) {
  return problem_without(pricing->cover, ban_all_but_best(pricing, per_row));
}

static Subproblem next_core(Pricing *pricing) {
  bool *banned = ban_all_but_best(pricing, CORE_COLUMNS_PER_ROW);
  for (int32_t column = 0; column < pricing->cover->column_count; column++) {
    uint8_t *left = &pricing->rounds_left[column];
    *left = (uint8_t)(banned[column] ? MAX(*left - 1, 0) : ROUNDS_IN_CORE);
    banned[column] = *left == 0;
  }
  return problem_without(pricing->cover, banned);
}

// The core's bound. A row's shortfall is 1 less its columns of negative reduced cost.
static double evaluate(Pricing *pricing, const SetCover *core, const double *multiplier) {
  const Lists *rows = &core->rows_of_column;
  double bound = 0;
  for (int32_t row = 0; row < core->row_count; row++) {
    bound += multiplier[row];
    pricing->shortfall[row] = 1;
  }
  for (int32_t column = 0; column < core->column_count; column++) {
    const int32_t *begin = lists_begin(rows, column), *end = lists_end(rows, column);
    double reduced_cost = (double)duals_price(&pricing->duals, core, column);
    for (const int32_t *row = begin; row < end; row++) {
      reduced_cost -= multiplier[*row];
    }
    if (reduced_cost < 0) {
      bound += reduced_cost;
      for (const int32_t *row = begin; row < end; row++) {
        pricing->shortfall[*row]--;
      }
    }
  }
  return bound;
}

// Polyak's step, along an average of the late subgradients, which damps their zigzag.
static void choose_trial(Pricing *pricing, double rise) {
  const int32_t row_count = pricing->cover->row_count;
  double norm = 1;
  for (int32_t row = 0; row < row_count; row++) {
    const double direction =
        MOMENTUM * pricing->direction[row] + (1 - MOMENTUM) * pricing->shortfall[row];
    pricing->direction[row] = direction;
    norm += direction > 0 || pricing->multiplier[row] > 0 ? direction * direction : 0;
  }
  const double length = pricing->pace * rise / norm;
  for (int32_t row = 0; row < row_count; row++) {
    const double moved = pricing->multiplier[row] + length * pricing->direction[row];
    pricing->trial[row] = MIN(MAX(moved, 0), (double)pricing->ceiling[row]);
  }
}

// Moves to the trial if that is better, and returns the core's bound then.
static double take_step(Pricing *pricing, const SetCover *core, double bound) {
  choose_trial(pricing, AMBITION * MAX(bound, (double)pricing->best));
  const double tried = evaluate(pricing, core, pricing->trial);
  if (tried > bound) {
    memcpy(pricing->multiplier, pricing->trial, (size_t)core->row_count * sizeof(double));
    pricing->steps_without_gain = 0;
    pricing->pace = MIN(pricing->pace * SPEEDUP, MAX_PACE);
  } else if (++pricing->steps_without_gain == PATIENCE) {
    pricing->steps_without_gain = 0;
    pricing->pace *= SLOWDOWN;
  }
  return MAX(tried, bound);
}

PricingRound pricing_round(Pricing *pricing) {
  Subproblem core = next_core(pricing);
  double bound = evaluate(pricing, &core.cover, pricing->multiplier);
  for (int32_t step = 0; step < STEPS_PER_ROUND; step++) {
    bound = take_step(pricing, &core.cover, bound);
  }
  const int64_t entries =
      4 * (int64_t)pricing->cover->columns_of_row.items.count +
      STEPS_PER_ROUND * ((int64_t)core.cover.columns_of_row.items.count + 4 * core.cover.row_count);
  subproblem_free(&core);
  price_all(pricing);
  return (PricingRound){duals_round_up(&pricing->duals, pricing->best),
                        (double)pricing->best / (double)pricing->duals.unit,
                        WORK_PER_ENTRY * entries, pricing->pace < LAST_PACE};
}
