// The filter against the definition of dominance, on random states.
#include "backends/cover/frontier_dominance.h"

#include "tests/support/cover_cases.h"
#include "tests/unit.h"

static bool columns_suffice(const Slots *slots, Mask rows, Cost budget) {
  if (!mask_any(rows) || budget < 0) {
    return !mask_any(rows) && budget >= 0;
  }
  const Lists *lists = &slots->cover->columns_of_row;
  const int32_t row = slots->row_in[mask_first(rows)];
  for (const int32_t *column = lists_begin(lists, row); column < lists_end(lists, row); column++) {
    if (columns_suffice(slots, mask_minus(rows, slots->column_mask[*column]),
                        budget - set_cover_cost(slots->cover, *column))) {
      return true;
    }
  }
  return false;
}

static bool is_dominated_by_one(const Slots *slots, const States *kept, const State *state) {
  for (const State *other = kept->at; other < kept->at + kept->count; other++) {
    if (columns_suffice(slots, mask_minus(state->covered, other->covered),
                        state->cost - other->cost)) {
      return true;
    }
  }
  return false;
}

// Unions of a few columns.
static States random_states(const Slots *slots, Random *random, int32_t count) {
  const States states = {NEW(State, count), count, (size_t)count};
  for (State *state = states.at; state < states.at + count; state++) {
    const int32_t columns = 2 + random_below(random, 4);
    for (int32_t i = 0; i < columns; i++) {
      const int32_t column = random_below(random, slots->cover->column_count);
      state->covered = mask_or(state->covered, slots->column_mask[column]);
    }
    state->cost = slots->cover->costs ? 2 * columns + random_below(random, 5)
                                      : columns / 2 + random_below(random, 2);
  }
  return states;
}

static States sifted(const Slots *slots, const States *states, bool portably) {
  DominanceFilter *filter = dominance_filter_new();
  if (portably) {
    dominance_filter_use_portable_code(filter);
  }
  States kept = {CLONE(State, states->at, states->count), states->count, (size_t)states->count};
  dominance_filter_states(filter, slots, (DominanceEffort){0}, NULL, &kept);
  dominance_filter_free(filter);
  return kept;
}

TEST(only_dominated_states_are_dropped_on_either_code_path) {
  Random random = {14};
  int32_t dropped = 0;
  int32_t most_kept = 0;
  for (int32_t i = 0; i < test_scaled(20); i++) {
    SetCover cover = case_sets(&random, MASK_SLOTS - 17 * (i % 7), 60 - 7 * (i % 7), 3);
    cover.costs = i % 2 ? NEW(Cost, cover.column_count) : NULL;
    for (int32_t column = 0; cover.costs && column < cover.column_count; column++) {
      cover.costs[column] = 2 + random_below(&random, 5);
    }
    Slots slots = slots_new(&cover);
    for (int32_t row = 0; row < cover.row_count; row++) {
      Mask filled;
      assert_true(slots_open(&slots, row, &filled));
    }
    const States states = random_states(&slots, &random, 1 + random_below(&random, 900));
    const States kept = sifted(&slots, &states, false);
    const States kept_portably = sifted(&slots, &states, true);
    assert_int_equal(kept.count, kept_portably.count);
    assert_memory_equal(kept.at, kept_portably.at, (size_t)kept.count * sizeof(State));
    for (int32_t k = 0; k < states.count; k++) {
      assert_true(is_dominated_by_one(&slots, &kept, &states.at[k]));
    }
    dropped += states.count - kept.count;
    most_kept = MAX(most_kept, kept.count);
    memory_free(states.at);
    memory_free(kept.at);
    memory_free(kept_portably.at);
    slots_free(&slots);
    set_cover_free(&cover);
  }
  assert_true(dropped > 1000);
  assert_true(most_kept > 256); // more than one block
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_dominated_states_are_dropped_on_either_code_path),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
