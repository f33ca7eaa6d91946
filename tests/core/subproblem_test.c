// Components and cuts, against their definitions.
#include "core/subproblem.h"

#include "tests/support/cover_cases.h"
#include "tests/unit.h"

TEST(components_follow_shared_columns) {
  const int32_t entries[] = {0, 1, -1, 2, -1, -1, 3, 4, -1, 2, 5, -1, 1, 4, -1};
  SetCover cover = case_listed(entries, COUNT_OF(entries), 7);
  Lists components = cover_components(&cover);
  assert_int_equal(components.count, 3);
  assert_memory_equal(components.start.at, ((int32_t[]){0, 3, 5, 6}), 4 * sizeof(int32_t));
  assert_memory_equal(components.items.at, ((int32_t[]){0, 3, 5, 1, 4, 2}), 6 * sizeof(int32_t));
  lists_free(&components);
  set_cover_free(&cover);
}

TEST(a_cut_keeps_names_and_leaves_out_banned_columns) {
  const int32_t entries[] = {0, 1, -1, 2, 900, -1, 3, -1, 1, 900, -1};
  SetCover cover = case_listed(entries, COUNT_OF(entries), 901);
  SubproblemMaker maker = subproblem_maker_new(&cover);
  const bool banned[901] = {[3] = true};
  Subproblem part = subproblem_of(&maker, (int32_t[]){1, 2, 3}, 3, banned);
  assert_int_equal(part.cover.column_count, 3);
  assert_memory_equal(part.origin.at, ((int32_t[]){1, 2, 900}), 3 * sizeof(int32_t));
  const Lists *rows = &part.cover.columns_of_row;
  assert_memory_equal(rows->start.at, ((int32_t[]){0, 2, 2, 4}), 4 * sizeof(int32_t));
  assert_memory_equal(rows->items.at, ((int32_t[]){1, 2, 0, 2}), 4 * sizeof(int32_t));
  assert_int_equal(set_cover_row_name(&part.cover, 2).index[0], 4);
  subproblem_free(&part);
  subproblem_maker_free(&maker);
  set_cover_free(&cover);
}

TEST(the_optima_of_the_components_make_an_optimum) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(200); i++) {
    SetCover cover = case_small(&random);
    Lists components = cover_components(&cover);
    SubproblemMaker maker = subproblem_maker_new(&cover);
    IntVec whole = {0};
    for (int32_t k = 0; k < components.count; k++) {
      Subproblem part =
          subproblem_of(&maker, lists_begin(&components, k), lists_size(&components, k), NULL);
      IntVec solution = case_brute_force(&part.cover);
      subproblem_postsolve(&part, &solution, &whole);
      vec_free(&solution);
      subproblem_free(&part);
    }
    assert_true(case_is_cover(&cover, &whole));
    assert_int_equal(whole.count, case_optimum(&cover));
    vec_free(&whole);
    subproblem_maker_free(&maker);
    lists_free(&components);
    set_cover_free(&cover);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(components_follow_shared_columns),
      cmocka_unit_test(a_cut_keeps_names_and_leaves_out_banned_columns),
      cmocka_unit_test(the_optima_of_the_components_make_an_optimum),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
