#include "encoders/card/totals.h"

#include "base/memory.h"

enum { PAIRS_FOR_EACH_TOTAL = 16 };

Cost cost_common_factor(Cost a, Cost b) {
  return b == 0 ? a : cost_common_factor(b, a % b);
}

int compare_costs(const void *a, const void *b) {
  return (*(const Cost *)a > *(const Cost *)b) - (*(const Cost *)a < *(const Cost *)b);
}

Totals totals_up_to(Cost most) {
  if (most >= INT32_MAX) {
    memory_exhausted();
  }
  return (Totals){NULL, (int32_t)most + 1, most};
}

Totals totals_of_weights(const Cost *weights, int32_t count) {
  Totals totals = {NEW(Cost, count + 1), 1, 0};
  for (int32_t i = 0; i < count; i++) {
    if (weights[i] > totals.most) {
      totals.at[totals.count++] = totals.most = weights[i];
    }
  }
  return totals;
}

Totals totals_of_sums(const Totals *left, const Totals *right, Cost most) {
  most = MIN(most, left->most + right->most);
  const int64_t pairs = (int64_t)left->count * right->count;
  if (pairs > PAIRS_FOR_EACH_TOTAL * most || pairs >= INT32_MAX) {
    return totals_up_to(most);
  }
  Cost *sums = NEW(Cost, pairs);
  int32_t count = 0;
  for (int32_t i = 0; i < left->count; i++) {
    for (int32_t j = 0; j < right->count && totals_at(left, i) + totals_at(right, j) <= most; j++) {
      sums[count++] = totals_at(left, i) + totals_at(right, j);
    }
  }
  qsort(sums, (size_t)count, sizeof *sums, compare_costs);
  Totals totals = totals_of_weights(sums, count);
  totals.at = RESIZE(Cost, totals.at, totals.count);
  memory_free(sums);
  return totals;
}

int32_t totals_rank(const Totals *totals, Cost total) {
  if (!totals->at) {
    return (int32_t)MIN(MAX(total, 0), totals->count);
  }
  int32_t low = 0, high = totals->count;
  while (low < high) {
    const int32_t middle = low + (high - low) / 2;
    if (totals->at[middle] < total) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
