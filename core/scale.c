#include "core/scale.h"

#include "base/memory.h"

#include <stdio.h>

static bool fit_places(const Decimal *numbers, size_t count, int32_t rounding, int64_t *wholes,
                       int32_t *places) {
  *places = 0;
  for (size_t i = 0; i < count; i++) {
    const int32_t needed = decimal_places(decimal_round(numbers[i], rounding));
    *places = MAX(*places, needed);
  }
  int64_t room = *places > DECIMAL_MOST_PLACES ? -1 : scale_most_steps(*places);
  for (size_t i = 0; i < count && room >= 0; i++) {
    wholes[i] = decimal_floor(decimal_round(numbers[i], rounding), *places);
    room -= llabs(wholes[i]);
  }
  return room >= 0;
}

bool scale_numbers(const Decimal *numbers, size_t count, int32_t rounding, const char *what,
                   int64_t *wholes, int32_t *places, Error *error) {
  if (fit_places(numbers, count, rounding, wholes, places)) {
    return true;
  }
  int32_t most = MIN(*places, DECIMAL_MOST_PLACES + 1) - 1, used;
  while (most >= 0 && !fit_places(numbers, count, most, wholes, &used)) {
    most--;
  }
  if (most < 0) {
    return FAIL(error, ERROR_INPUT,
                "%s add up to more than the limit of %" PRI_COST
                ", whatever --decimals N rounds them to; use a larger unit",
                what, COST_MOST);
  }
  return FAIL(error, ERROR_INPUT,
              "%s have %d decimal place%s, too many to add them up exactly; round them with "
              "--decimals N, where N is at most %d",
              what, *places, PLURAL(*places), most);
}

Decimal scale_objective(const Scale *scale, Cost cost) {
  return decimal_of(scale->constant + (scale->maximises ? -cost : cost), scale->places);
}

DecimalText scale_text(const Scale *scale, Cost cost) {
  return decimal_text(scale_objective(scale, cost));
}

DecimalText scale_limit_text(const Scale *scale, Cost cost) {
  DecimalText limit;
  snprintf(limit.text, sizeof limit.text, "%s %.56s", scale_limit_word(scale),
           scale_text(scale, cost).text);
  return limit;
}

Cost scale_cost(const Scale *scale, Decimal bound) {
  const int64_t steps =
      decimal_floor(scale->maximises ? decimal_negate(bound) : bound, scale->places);
  // Every objective lies within these, so a bound beyond them says no more.
  const int64_t most = scale_most_steps(scale->places);
  return MAX(MIN(steps, most), -most - 1) + scale_zero(scale);
}

double scale_gap(const Scale *scale, Cost lower, Cost cost) {
  return cost == lower ? 0 : (double)(cost - lower) / (double)llabs(cost - scale_zero(scale));
}
