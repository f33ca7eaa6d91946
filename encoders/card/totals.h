// The totals that a node of a totalizer can take.
#pragma once

#include "core/cost.h"

typedef struct {
  Cost *at; // rising from 0, and owned; NULL for all whole numbers up to `most`
  int32_t count;
  Cost most;
} Totals;

Totals totals_up_to(Cost most);

// 0 and these weights, which rise.
Totals totals_of_weights(const Cost *weights, int32_t count);

// The sums of one of each, up to `most`. Where few numbers can be missing, none is left out.
Totals totals_of_sums(const Totals *left, const Totals *right, Cost most);

// The place of the first total that is at least `total`; `count` if there is none.
int32_t totals_rank(const Totals *totals, Cost total);

static inline Cost totals_at(const Totals *totals, int32_t rank) {
  return totals->at ? totals->at[rank] : rank;
}

// Of two numbers that are not negative; 0 is a multiple of all.
Cost cost_common_factor(Cost a, Cost b);

int compare_costs(const void *a, const void *b);
