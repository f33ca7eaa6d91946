#include "backends/mip/accuracy.h"

#include <float.h>
#include <math.h>

#define LARGEST_PLAIN_COST 1000 // in steps

// Larger costs are scaled to end here. That also makes them fractions, so that the solver does not
// round its bounds up, which would turn a small error into a whole step.
#define LARGEST_SCALED_COST 997.3141

// A reduced cost may be wrong by this share of the largest cost, and the objective by that times
// the range of the column or the row. It takes a near tie, so only a few are wrong at once.
#define REDUCED_COST_ERROR 2e-10
enum { WRONG_COLUMNS = 50, WRONG_ROWS = 4 };

static Cost widest_row_range(const Program *program) {
  Cost widest = 0;
  for (int32_t row = 0; row < program->row_count; row++) {
    Cost range = 0;
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      range += llabs(program_coefficient(program, i));
    }
    widest = MAX(widest, range);
  }
  return widest;
}

static double clamp(double value, double least, double most) {
  return fmin(fmax(value, least), most);
}

Accuracy accuracy_of(const Program *program) {
  Cost divisor = 0, largest = 0, total = 0;
  for (int32_t column = 0; column < program->column_count; column++) {
    const Cost cost = program->columns[column].cost;
    divisor = divisor == 1 ? 1 : cost_gcd(cost, divisor);
    largest = MAX(largest, cost);
    total += cost;
  }
  const double step = (double)MAX(divisor, 1), steps = fmax((double)largest / step, 1);
  const double scale = steps <= LARGEST_PLAIN_COST ? 1 : LARGEST_SCALED_COST / steps;
  return (Accuracy){
      .step = MAX(divisor, 1),
      .cost_scale = scale / step,
      .integer_tolerance = clamp(0.001 / steps, 1e-10, 1e-5),
      .objective_tolerance = clamp(0.01 / ((double)total / step + 1 / scale), 1e-12, 1e-7),
      .cost_error = REDUCED_COST_ERROR * (double)largest *
                    (double)(WRONG_COLUMNS + WRONG_ROWS * widest_row_range(program)),
  };
}

// The least objective that is not below `bound`.
static Cost round_up(const Accuracy *accuracy, long double bound) {
  if (bound > COST_MOST) {
    return COST_INFINITE;
  }
  const Cost whole = bound > 0 ? (Cost)ceill(bound) : 0;
  return cost_divide_up(whole, accuracy->step) * accuracy->step;
}

Cost accuracy_search_bound(const Accuracy *accuracy, double bound) {
  if (isinf(bound)) {
    return round_up(accuracy, bound);
  }
  const double lost_by_pruning = 2 * accuracy->objective_tolerance * (1 + fabs(bound));
  return round_up(accuracy,
                  (bound - lost_by_pruning) / accuracy->cost_scale - accuracy->cost_error);
}

static long double multiplier(double dual, Sense sense) {
  const bool has_wrong_sign = dual > 0 ? sense == AT_MOST : sense == AT_LEAST;
  return has_wrong_sign || !isfinite(dual) ? 0 : dual;
}

Cost accuracy_dual_bound(const Accuracy *accuracy, const Program *program, const double *duals) {
  long double *prices = NEW(long double, program->column_count);
  long double bound = 0, magnitude = 0, total = 0;
  for (int32_t row = 0; row < program->row_count; row++) {
    const long double dual =
        multiplier(duals[row] / accuracy->cost_scale, program->rows[row].sense);
    bound += dual * program->rows[row].bound;
    magnitude += fabsl(dual * program->rows[row].bound);
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      const long double price = dual * program_coefficient(program, i);
      prices[program->terms.items.at[i]] += price;
      magnitude += fabsl(price);
    }
  }
  for (int32_t column = 0; column < program->column_count; column++) {
    bound += fminl(program->columns[column].cost - prices[column], 0);
    total += program->columns[column].cost;
  }
  memory_free(prices);
  // No number has been through more roundings than this.
  const long double roundings = (long double)program->row_count + program->column_count + 4;
  bound -= roundings * LDBL_EPSILON * magnitude;
  return bound > total ? COST_INFINITE : round_up(accuracy, bound);
}
