#include "tests/support/priced_cases.h"

SetCover case_priced(Random *random) {
  static const struct {
    Cost least, step;
    int32_t choices;
  } kinds[] = {{1, 1, 9}, {0, 1, 4}, {1000, 1, 30}, {1, (Cost)1 << 38, 50}};
  SetCover cover = case_small(random);
  const size_t kind = (size_t)random_below(random, COUNT_OF(kinds) + 1);
  if (kind < COUNT_OF(kinds)) {
    cover.costs = NEW(Cost, cover.column_count);
    for (int32_t column = 0; column < cover.column_count; column++) {
      cover.costs[column] =
          kinds[kind].least + kinds[kind].step * random_below(random, kinds[kind].choices);
    }
  }
  return cover;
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
