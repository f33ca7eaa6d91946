// The linear relaxation of set cover, solved approximately by a first-order method. The duals that
// it hands out are integers and exactly feasible, so no rounding error can make their bound false.
#pragma once

#include "core/problem.h"

// What one column costs, in the fixed point of duals and bounds.
#define COVER_UNIT (1 << 20)

// The least whole number of columns that costs at least `cost`.
static inline int32_t cover_columns_for(int64_t cost) {
  return (int32_t)((cost + COVER_UNIT - 1) / COVER_UNIT);
}

typedef struct Relaxation Relaxation;

// About how much memory a relaxation takes.
int64_t relaxation_bytes(const SetCover *cover);

// No row may be empty, and `cover` must outlive the relaxation.
Relaxation *relaxation_new(const SetCover *cover);
Relaxation *relaxation_new_on_threads(const SetCover *cover, int32_t threads);
void relaxation_free(Relaxation *relaxation);

// Turns vector instructions off, which changes nothing but the speed.
void relaxation_use_portable_code(Relaxation *relaxation);

// On a map, 100 iterations come within 0.5% of the optimum, and 400 within 0.05%. An iteration
// reads the matrix twice. The result does not depend on the number of threads.
void relaxation_run(Relaxation *relaxation, int32_t iterations, int32_t threads);

// Fills `dual`, by row, with values that sum to at most COVER_UNIT over any column's rows. Returns
// their total, which no cover costs less than.
int64_t relaxation_duals(const Relaxation *relaxation, int32_t *dual);

// The same without a relaxation, in linear time, and far weaker.
int64_t relaxation_rough_duals(const SetCover *cover, int32_t *dual);

// How much of a column the fractional cover takes, from 0 to 1.
float relaxation_share(const Relaxation *relaxation, int32_t column);
