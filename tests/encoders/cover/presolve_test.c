// Presolve keeps the optimum, and leaves nothing that a rule applies to.
#include "encoders/cover/presolve.h"

#include "backends/cover/greedy.h"
#include "core/subproblem.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

static Presolved presolve(const SetCover *cover, const Deadline *deadline) {
  const Problem problem = cover_as_problem(cover);
  Presolved presolved;
  cover_presolve(&problem, &(PresolveOptions){COST_INFINITE, 1, deadline, NULL}, &presolved);
  return presolved;
}

static void assert_optimum_kept(const SetCover *cover, const Deadline *deadline) {
  Presolved presolved = presolve(cover, deadline);
  IntVec kernel = {0};
  assert_true(cover_greedy(&presolved.kernel.cover, &kernel));
  IntVec whole = postsolve(&presolved, &kernel);
  assert_true(case_is_cover(cover, &whole));
  assert_int_equal(case_cost_of(cover, &whole),
                   presolved.forced.cost + case_cost_of(&presolved.kernel.cover, &kernel));
  assert_int_equal(presolved.forced.cost + case_least_cost(&presolved.kernel.cover),
                   case_least_cost(cover));
  vec_free(&kernel);
  vec_free(&whole);
  presolved_free(&presolved);
}

TEST(the_optimum_is_kept_even_past_the_deadline) {
  Random random = {2};
  const Deadline passed = {.cancelled = true};
  for (int32_t i = 0; i < test_scaled(3000); i++) {
    SetCover cover = case_priced(&random);
    assert_optimum_kept(&cover, i % 10 ? NULL : &passed);
    set_cover_free(&cover);
  }
}

static bool is_within(const Lists *lists, int32_t inner, int32_t outer) {
  const int32_t *wanted = lists_begin(lists, inner);
  for (const int32_t *at = lists_begin(lists, outer); at < lists_end(lists, outer); at++) {
    wanted += wanted < lists_end(lists, inner) && *at == *wanted;
  }
  return wanted == lists_end(lists, inner);
}

static void assert_irreducible(const Lists *lists) {
  for (int32_t inner = 0; inner < lists->count; inner++) {
    assert_true(lists_size(lists, inner) >= 2);
    for (int32_t outer = 0; outer < lists->count; outer++) {
      assert_true(inner == outer || !is_within(lists, inner, outer));
    }
  }
}

TEST(the_kernel_is_a_fixed_point) {
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(60); i++) {
    SetCover cover = i % 3 ? case_map(&random, 18, 15) : case_sets(&random, 60, 90, 3 + i % 90);
    Presolved presolved = presolve(&cover, NULL);
    assert_irreducible(&presolved.kernel.cover.columns_of_row);
    assert_irreducible(&presolved.kernel.cover.rows_of_column);
    for (int32_t column = 0; cover.row_at && column < presolved.kernel.cover.column_count;
         column++) {
      assert_memory_equal(&presolved.kernel.cover.column_at[column],
                          &cover.column_at[postsolve_item(&presolved, column)], sizeof(Point));
    }
    presolved_free(&presolved);
    set_cover_free(&cover);
  }
}

TEST(threads_do_not_change_the_kernel) {
  Random random = {4};
  SetCover cover = case_map(&random, 250, 200);
  while (cover.row_count < 10000 || cover.row_count > 25000) {
    set_cover_free(&cover);
    cover = case_map(&random, 250, 200);
  }
  const Problem problem = cover_as_problem(&cover);
  Presolved alone = presolve(&cover, NULL);
  Presolved shared;
  cover_presolve(&problem, &(PresolveOptions){COST_INFINITE, 3, NULL, NULL}, &shared);
  const int32_t columns = alone.kernel.cover.column_count;
  assert_true(columns > 0);
  assert_int_equal(shared.kernel.cover.column_count, columns);
  assert_int_equal(shared.kernel.cover.row_count, alone.kernel.cover.row_count);
  assert_memory_equal(shared.origin, alone.origin, (size_t)columns * sizeof(int32_t));
  presolved_free(&alone);
  presolved_free(&shared);
  set_cover_free(&cover);
}

TEST(a_column_goes_if_several_others_are_no_dearer) {
  const int32_t triangle[] = {0, 1, -1, 1, 2, -1, 0, 2, -1};
  for (Cost dearest = 4; dearest <= 5; dearest++) {
    SetCover cover = case_listed(triangle, COUNT_OF(triangle), 3);
    cover.costs = CLONE(Cost, ((Cost[]){2, 3, dearest}), 3);
    Presolved presolved = presolve(&cover, NULL);
    assert_int_equal(presolved.forced.cost, dearest == 5 ? 5 : 0);
    presolved_free(&presolved);
    set_cover_free(&cover);
  }
}

TEST(an_empty_row_is_the_whole_kernel) {
  const int32_t entries[] = {0, -1, 0, 1, -1, -1, 1, -1};
  SetCover cover = case_listed(entries, COUNT_OF(entries), 2);
  Presolved presolved = presolve(&cover, NULL);
  assert_int_equal(presolved.lower_bound, COST_INFINITE);
  assert_int_equal(presolved.kernel.cover.row_count, 1);
  assert_int_equal(presolved.kernel.cover.column_count, 0);
  assert_int_equal(set_cover_row_name(&presolved.kernel.cover, 0).index[0], 3);
  presolved_free(&presolved);
  set_cover_free(&cover);
}

// Were a rule quadratic in the size of the hub, the work limit would leave a kernel.
TEST(a_large_star_is_solved_outright) {
  enum { LEAVES = 50000 };
  SetCover cover = {.column_count = LEAVES + 1};
  for (int32_t leaf = 1; leaf <= LEAVES; leaf++) {
    vec_append(&cover.columns_of_row.items, (int32_t[]){0, leaf}, 2);
    lists_close(&cover.columns_of_row);
  }
  for (int32_t column = 0; column <= LEAVES; column++) {
    vec_push(&cover.columns_of_row.items, column);
  }
  lists_close(&cover.columns_of_row);
  set_cover_index(&cover);
  Presolved presolved = presolve(&cover, NULL);
  assert_int_equal(presolved.kernel.cover.row_count, 0);
  assert_int_equal(presolved.forced.cost, 1);
  presolved_free(&presolved);
  set_cover_free(&cover);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_optimum_is_kept_even_past_the_deadline),
      cmocka_unit_test(the_kernel_is_a_fixed_point),
      cmocka_unit_test(threads_do_not_change_the_kernel),
      cmocka_unit_test(a_column_goes_if_several_others_are_no_dearer),
      cmocka_unit_test(an_empty_row_is_the_whole_kernel),
      cmocka_unit_test(a_large_star_is_solved_outright),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
