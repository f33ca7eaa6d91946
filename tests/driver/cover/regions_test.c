// Region bounds hold for every cover, and are as strong as their definition.
#include "driver/cover/regions.h"

#include "core/subproblem.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

// The least that any cover pays for the columns in `region`: all the others are free to take.
static Cost least_within(const SetCover *cover, const int32_t *region, int32_t count) {
  bool *inside = NEW(bool, cover->column_count);
  for (int32_t i = 0; i < count; i++) {
    inside[region[i]] = true;
  }
  SetCover enclosed = {.column_count = cover->column_count};
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t *columns = lists_begin(&cover->columns_of_row, row);
    const int32_t size = lists_size(&cover->columns_of_row, row);
    bool is_enclosed = true;
    for (int32_t i = 0; i < size; i++) {
      is_enclosed &= inside[columns[i]];
    }
    if (is_enclosed) {
      vec_append(&enclosed.columns_of_row.items, columns, size);
      lists_close(&enclosed.columns_of_row);
    }
  }
  set_cover_index(&enclosed);
  enclosed.costs = cover->costs;
  const Cost least = case_least_cost(&enclosed);
  enclosed.costs = NULL;
  set_cover_free(&enclosed);
  memory_free(inside);
  return least;
}

TEST(the_oracle_knows_what_a_set_of_columns_must_hold) {
  Random random = {7};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    SetCover cover = case_small(&random);
    const Problem problem = cover_as_problem(&cover);
    RegionOracle *oracle = cover_region_oracle(&problem, NULL);
    for (int32_t question = 0; question < 4; question++) {
      IntVec region = {0};
      for (int32_t column = 0; column < cover.column_count; column++) {
        if (random_below(&random, 12) >= question) {
          vec_push(&region, column);
        }
      }
      random_shuffle(&random, region.at, region.count);
      assert_int_equal(oracle->least(oracle, region.at, region.count),
                       least_within(&cover, region.at, region.count));
      vec_free(&region);
    }
    oracle->destroy(oracle);
    set_cover_free(&cover);
  }
}

TEST(region_rows_hold_for_every_cover) {
  Random random = {8};
  int32_t rows = 0;
  for (int32_t i = 0; i < test_scaled(400); i++) {
    SetCover cover = case_small(&random);
    const Problem problem = cover_as_problem(&cover);
    Program program = {0};
    cover_add_region_rows(&problem, NULL, &program);
    for (int32_t row = 0; row < program.row_count; row++, rows++) {
      assert_int_equal(program.rows[row].sense, AT_LEAST);
      const int32_t size = lists_size(&program.terms, row);
      const int32_t first = program.terms.start.at[row];
      int32_t smallest = INT32_MAX;
      int32_t largest = 0;
      for (int32_t k = 0; k < size; k++) {
        smallest = MIN(smallest, (int32_t)program_coefficient(&program, first + k));
        largest = MAX(largest, (int32_t)program_coefficient(&program, first + k));
      }
      // The row admits every cover, and rules out fewer columns than its region's optimum.
      const Cost least = least_within(&cover, lists_begin(&program.terms, row), size);
      assert_true(program.rows[row].bound <= smallest * least);
      assert_true(largest == 1 || program.rows[row].bound > largest * (least - 1));
    }
    program_free(&program);
    set_cover_free(&cover);
  }
  assert_true(rows > 100);
}

TEST(region_rows_with_costs_cut_off_no_cover) {
  Random random = {9};
  int32_t rows = 0;
  for (int32_t i = 0; i < test_scaled(400); i++) {
    SetCover cover = case_priced(&random);
    const Problem problem = cover_as_problem(&cover);
    Program program = {0};
    cover_add_region_rows(&problem, NULL, &program);
    for (int32_t row = 0; cover.costs && row < program.row_count; row++, rows++) {
      SetCover weighed = cover;
      weighed.costs = NEW(Cost, cover.column_count);
      for (int32_t k = program.terms.start.at[row]; k < program.terms.start.at[row + 1]; k++) {
        weighed.costs[program.terms.items.at[k]] = program_coefficient(&program, k);
      }
      assert_true(least_within(&weighed, lists_begin(&program.terms, row),
                               lists_size(&program.terms, row)) >= program.rows[row].bound);
      memory_free(weighed.costs);
    }
    program_free(&program);
    set_cover_free(&cover);
  }
  assert_true(rows > 20);
}

// Triangles in a chain: one component that is too large to be a region, with the relaxation at 1.5
// a triangle and the optimum at 2.
TEST(regions_grow_inside_a_large_component) {
  enum { TRIANGLES = REGION_MAX_ROWS };
  SetCover cover = {.column_count = 3 * TRIANGLES};
  for (int32_t a = 0; a < 3 * TRIANGLES; a += 3) {
    const int32_t rows[][4] = {{a, a + 1}, {a, a + 2}, {a + 1, a + 2}, {a - 2, a - 1, a, a + 1}};
    for (int32_t row = 0; row < (a > 0 ? 4 : 3); row++) {
      vec_append(&cover.columns_of_row.items, rows[row], row < 3 ? 2 : 4);
      lists_close(&cover.columns_of_row);
    }
  }
  set_cover_index(&cover);
  const Problem problem = cover_as_problem(&cover);
  Program program = {0};
  cover_add_region_rows(&problem, NULL, &program);
  assert_int_equal(program.row_count, TRIANGLES);
  for (int32_t row = 0; row < program.row_count; row++) {
    assert_int_equal(program.rows[row].bound, 2);
    assert_int_equal(lists_size(&program.terms, row), 3);
  }
  program_free(&program);
  set_cover_free(&cover);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_oracle_knows_what_a_set_of_columns_must_hold),
      cmocka_unit_test(region_rows_hold_for_every_cover),
      cmocka_unit_test(region_rows_with_costs_cut_off_no_cover),
      cmocka_unit_test(regions_grow_inside_a_large_component),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
