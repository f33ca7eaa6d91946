#include "tests/support/priced_cases.h"

#include "backends/cover/relaxation.h"

#define KINDS 8

static Cost draw_cost(Random *random, int32_t kind, Cost most) {
  const Cost digit = random_below(random, 9);
  const Cost costs[KINDS] = {
      1 + digit,
      digit / 2,
      1000 + 3 * digit,
      7,
      6 * (2 + digit),
      most - digit,
      1 + digit * (most / 9),
      digit + (most >> (1 + random_below(random, 52))),
  };
  return costs[kind];
}

void case_add_costs(Random *random, SetCover *cover) {
  const int32_t kind = random_below(random, KINDS + 2);
  cover->costs = kind < KINDS ? NEW(Cost, cover->column_count) : NULL;
  for (int32_t column = 0; cover->costs && column < cover->column_count; column++) {
    cover->costs[column] = draw_cost(random, kind, COST_MOST / cover->column_count);
  }
}

SetCover case_priced(Random *random) {
  SetCover cover = case_small(random);
  case_add_costs(random, &cover);
  return cover;
}

Duals case_duals(const SetCover *cover, int32_t iterations) {
  Duals duals = duals_new(cover);
  Relaxation *relaxation = relaxation_new(cover);
  relaxation_run(relaxation, iterations, 1);
  relaxation_duals(relaxation, &duals);
  relaxation_free(relaxation);
  return duals;
}

// `state` is 1 for a column that is taken, and -1 for one that an earlier branch has tried.
static Cost least_below(const SetCover *cover, int8_t *state, Cost spent, Cost best) {
  const Lists *rows = &cover->columns_of_row;
  int32_t shortest = NO_ITEM, fewest = INT32_MAX;
  for (int32_t row = 0; spent < best && row < cover->row_count; row++) {
    int32_t untried = 0;
    bool covered = false;
    for (const int32_t *column = lists_begin(rows, row); column < lists_end(rows, row); column++) {
      untried += state[*column] == 0;
      covered |= state[*column] == 1;
    }
    if (!covered && untried < fewest) {
      shortest = row;
      fewest = untried;
    }
  }
  if (shortest == NO_ITEM) {
    return MIN(spent, best);
  }
  int8_t *below = CLONE(int8_t, state, cover->column_count);
  const int32_t *end = lists_end(rows, shortest);
  for (const int32_t *column = lists_begin(rows, shortest); column < end; column++) {
    if (below[*column] == 0) {
      below[*column] = 1;
      best = least_below(cover, below, spent + set_cover_cost(cover, *column), best);
      below[*column] = -1;
    }
  }
  memory_free(below);
  return best;
}

Cost case_least_cost(const SetCover *cover) {
  int8_t *state = NEW(int8_t, cover->column_count);
  const Cost least = least_below(cover, state, 0, COST_INFINITE);
  memory_free(state);
  return least;
}

Cost case_cost_of(const SetCover *cover, const IntVec *solution) {
  Cost cost = 0;
  for (int32_t i = 0; i < solution->count; i++) {
    cost += set_cover_cost(cover, solution->at[i]);
  }
  return cost;
}
