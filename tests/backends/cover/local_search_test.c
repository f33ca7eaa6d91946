// The local search's moves for costs and for pairs.
#include "backends/cover/greedy.h"
#include "backends/cover/local_search.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

static Cost search_from(const SetCover *cover, const IntVec *start, bool pairs, int64_t steps,
                        Cost floor) {
  LocalSearch *search = local_search_new(cover, start, 1);
  if (pairs) {
    local_search_use_pairs(search);
  }
  local_search_run(search, steps, floor);
  const Cost cost = local_search_best_cost(search);
  assert_true(case_is_cover(cover, local_search_best(search)));
  assert_int_equal(case_cost_of(cover, local_search_best(search)), cost);
  local_search_free(search);
  return cost;
}

TEST(every_move_reaches_the_least_cost) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(400); i++) {
    SetCover cover = case_priced(&random);
    IntVec all = {0};
    for (int32_t column = 0; column < cover.column_count && cover.row_count > 0; column++) {
      vec_push(&all, column);
    }
    const Cost least = case_least_cost(&cover);
    assert_int_equal(search_from(&cover, &all, true, 1000000, least), least);
    assert_true(search_from(&cover, &all, true, 200, 0) >= least);
    vec_free(&all);
    set_cover_free(&cover);
  }
}

TEST(pairs_beat_single_moves_where_columns_are_short) {
  Random random = {2};
  SetCover cover = case_sets(&random, 6000, 4000, 12);
  IntVec start = {0};
  cover_greedy(&cover, &start);
  assert_true(search_from(&cover, &start, true, 20000, 0) <
              search_from(&cover, &start, false, 20000, 0));
  vec_free(&start);
  set_cover_free(&cover);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_move_reaches_the_least_cost),
      cmocka_unit_test(pairs_beat_single_moves_where_columns_are_short),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
