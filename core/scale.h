// Between the user's objective and the engine's Cost, which is whole, not negative and minimised.
#pragma once

#include "base/decimal.h"
#include "base/error.h"
#include "core/cost.h"

// The objective is (constant + cost) / 10^places, with the cost subtracted if it is maximised.
// Zeroed means that the two are the same.
typedef struct {
  int32_t places;
  int64_t constant;
  bool maximises;
} Scale;

#define NO_ROUNDING (-1)

// The largest magnitude of an objective, in steps. One with a point has at most 15 digits, so that
// it survives as a double in JSON.
static inline int64_t scale_most_steps(int32_t places) {
  return places == 0 ? COST_MOST : INT64_C(999999999999999);
}

// Sets wholes[i] to numbers[i] * 10^places, for the fewest places that make all of them whole.
// They are first rounded to `rounding` places, the value of --decimals. Fails with ERROR_INPUT if
// their magnitudes add up to more than scale_most_steps(). `what` names them, such as "the costs".
bool scale_numbers(const Decimal *numbers, size_t count, int32_t rounding, const char *what,
                   int64_t *wholes, int32_t *places, Error *error);

static inline bool scale_is_plain(const Scale *scale) {
  return scale->places == 0 && scale->constant == 0 && !scale->maximises;
}

// Of a finite cost.
Decimal scale_objective(const Scale *scale, Cost cost);
DecimalText scale_text(const Scale *scale, Cost cost);

// Such as "most 2.5" or "least 7", to follow "at".
DecimalText scale_limit_text(const Scale *scale, Cost cost);

// The greatest cost whose objective is as good as `bound`. It may be negative.
Cost scale_cost(const Scale *scale, Decimal bound);

// The cost whose objective is 0.
static inline Cost scale_zero(const Scale *scale) {
  return scale->maximises ? scale->constant : -scale->constant;
}

// The distance from `cost` down to `lower`, as a fraction of the objective's magnitude at `cost`.
double scale_gap(const Scale *scale, Cost lower, Cost cost);

// The words that follow "at" before a limit on the objective, and the kind of bound that a proof
// gives: "most" and "lower", or "least" and "upper".
static inline const char *scale_limit_word(const Scale *scale) {
  return scale->maximises ? "least" : "most";
}

static inline const char *scale_bound_word(const Scale *scale) {
  return scale->maximises ? "upper" : "lower";
}
