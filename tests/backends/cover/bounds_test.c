// Every lower bound of the anytime methods, against brute force.
#include "backends/cover/branch.h"
#include "backends/cover/relaxation.h"
#include "backends/cover/strip_cut.h"
#include "backends/cover/strips.h"
#include "core/subproblem.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

static void assert_feasible(const SetCover *cover, const Duals *duals) {
  int64_t total = 0;
  for (int32_t row = 0; row < cover->row_count; row++) {
    assert_true(duals->of_row[row] >= 0);
    total += duals->of_row[row];
  }
  assert_int_equal(total, duals->total);
  const Lists *rows = &cover->rows_of_column;
  for (int32_t column = 0; column < cover->column_count; column++) {
    int64_t load = 0;
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      load += duals->of_row[*row];
    }
    assert_true(load <= set_cover_cost(cover, column) * duals->unit);
  }
}

TEST(duals_are_feasible_however_early_they_are_taken) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(600); i++) {
    SetCover cover = case_priced(&random);
    Duals duals = case_duals(&cover, i % 100);
    assert_feasible(&cover, &duals);
    assert_true(duals_round_up(&duals, duals.total) <= case_least_cost(&cover));
    duals_set_greedily(&duals, &cover);
    assert_feasible(&cover, &duals);
    duals_free(&duals);
    set_cover_free(&cover);
  }
}

TEST(the_relaxation_of_a_pentagon_is_two_and_a_half_columns) {
  const int32_t edges[] = {0, 1, -1, 1, 2, -1, 2, 3, -1, 3, 4, -1, 0, 4, -1};
  for (Cost cost = 1; cost < COST_MOST / 5; cost *= 1001) {
    SetCover cover = case_listed(edges, COUNT_OF(edges), 5);
    cover.costs = CLONE(Cost, ((Cost[]){cost, cost, cost, cost, cost}), 5);
    Duals duals = case_duals(&cover, 300);
    const int64_t price = cost * duals.unit;
    assert_in_range(duals.total, price / 100 * 249, price * 5 / 2);
    assert_int_equal(duals_round_up(&duals, duals.total), 3 * cost);
    assert_true(duals_slack(&duals, 3 * cost - 1) < 0);
    duals_free(&duals);
    set_cover_free(&cover);
  }
}

TEST(one_vast_column_of_many_rows_overflows_nothing) {
  enum { ROWS = 5000 };
  SetCover cover = {.column_count = 1, .costs = CLONE(Cost, &(Cost){COST_MOST}, 1)};
  for (int32_t row = 0; row < ROWS; row++) {
    vec_push(&cover.columns_of_row.items, 0);
    lists_close(&cover.columns_of_row);
  }
  set_cover_index(&cover);
  Duals duals = duals_new(&cover);
  for (int32_t row = 0; row < ROWS; row++) {
    duals.of_row[row] = COST_MOST * duals.unit;
  }
  duals_make_feasible(&duals, &cover);
  assert_feasible(&cover, &duals);
  assert_int_equal(duals_round_up(&duals, duals.total), COST_MOST);
  duals_free(&duals);
  set_cover_free(&cover);
}

TEST(vector_instructions_and_threads_change_no_bit) {
  Random random = {2};
  SetCover cover = case_sets(&random, 15001, 9003, 16);
  Relaxation *fast = relaxation_new_on_threads(&cover, 3), *portable = relaxation_new(&cover);
  relaxation_use_portable_code(portable);
  relaxation_run(fast, 40, 3);
  relaxation_run(portable, 40, 1);
  Duals duals = duals_new(&cover), others = duals_new(&cover);
  relaxation_duals(fast, &duals);
  relaxation_duals(portable, &others);
  assert_memory_equal(duals.of_row, others.of_row, (size_t)cover.row_count * sizeof(int64_t));
  duals_free(&others);
  for (int32_t column = 0; column < cover.column_count; column++) {
    assert_true(relaxation_share(fast, column) == relaxation_share(portable, column));
  }
  duals_free(&duals);
  relaxation_free(fast);
  relaxation_free(portable);
  set_cover_free(&cover);
}

static Lists random_strips(Random *random, int32_t row_count) {
  const int32_t count = 1 + random_below(random, 4);
  int32_t *strip = NEW(int32_t, row_count), *rows = NEW(int32_t, row_count);
  for (int32_t row = 0; row < row_count; row++) {
    strip[row] = random_below(random, count);
    rows[row] = row;
  }
  random_shuffle(random, rows, row_count);
  const Lists strips = layout_group(strip, rows, row_count, count);
  memory_free(strip);
  memory_free(rows);
  return strips;
}

TEST(any_strips_and_any_steps_give_true_bounds) {
  Random random = {4};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    // Some have so many rows that a column falls into pieces within one strip.
    SetCover cover = i % 8 ? case_small(&random) : case_sets(&random, 300, 12, 6);
    case_add_costs(&random, &cover);
    Duals duals = case_duals(&cover, 30);
    const int64_t optimum = case_least_cost(&cover) * duals.unit;
    Lists rows = random_strips(&random, cover.row_count);
    Strips *strips = strips_new(&cover, &rows, &duals);
    for (int32_t round = 0; round < 8; round++) {
      const StripRound plan = {round < 6 ? 100000 : 2, random_unit(&random), 1, NULL};
      const StripResult result = strips_round(strips, &plan);
      assert_in_range(result.bound, round == 0 ? duals.total : 0, optimum);
    }
    strips_free(strips);
    lists_free(&rows);
    duals_free(&duals);
    set_cover_free(&cover);
  }
}

static int64_t bound_by_strips(const SetCover *cover, const Duals *duals, int32_t threads) {
  Layout layout = layout_new(cover);
  Lists rows = strip_cut(cover, &layout, (StripShape){.breadth = 3, .length = 30});
  assert_int_equal(rows.items.count, cover->row_count);
  Strips *strips = strips_new(cover, &rows, duals);
  int64_t best = 0;
  for (int32_t round = 0; round < 24; round++) {
    const StripRound plan = {1000, 0.5 / (round + 7), threads, NULL};
    const int64_t bound = strips_round(strips, &plan).bound;
    best = MAX(best, bound);
  }
  strips_free(strips);
  lists_free(&rows);
  layout_free(&layout);
  return best;
}

TEST(strips_pass_the_relaxation_alike_on_any_threads) {
  Random random = {5};
  int32_t passed = 0;
  for (int32_t i = 0; i < 16; i++) {
    SetCover cover = case_map(&random, 30, 50);
    if (i % 2 == 1) {
      case_add_costs(&random, &cover);
    }
    Duals duals = case_duals(&cover, 500);
    if (cover.row_count > 0) {
      const int64_t bound = bound_by_strips(&cover, &duals, 1);
      assert_int_equal(bound_by_strips(&cover, &duals, 3), bound);
      passed += bound > duals.total + duals.unit / 4;
    }
    duals_free(&duals);
    set_cover_free(&cover);
  }
  assert_true(passed >= 2);
}

TEST(branching_finds_the_optimum_or_refutes_a_limit) {
  Random random = {6};
  for (int32_t i = 0; i < test_scaled(400); i++) {
    SetCover cover = case_priced(&random);
    const Cost optimum = case_least_cost(&cover);
    const bool refutes = i % 3 == 0 && optimum > 0;
    const Problem problem = cover_as_problem(&cover);
    Incumbent incumbent;
    incumbent_init(&incumbent, &problem, (Goal){.limit = refutes ? optimum - 1 : COST_INFINITE});
    Brancher *brancher = brancher_new(&cover);
    while (!incumbent_gap_closed(&incumbent)) {
      brancher_run(brancher, 5000, &incumbent, NULL);
    }
    assert_int_equal(incumbent.lower, optimum);
    assert_int_equal(incumbent.upper, refutes ? COST_INFINITE : optimum);
    assert_true(refutes || case_is_cover(&cover, &incumbent.best));
    brancher_free(brancher);
    incumbent_free(&incumbent);
    set_cover_free(&cover);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(duals_are_feasible_however_early_they_are_taken),
      cmocka_unit_test(the_relaxation_of_a_pentagon_is_two_and_a_half_columns),
      cmocka_unit_test(vector_instructions_and_threads_change_no_bit),
      cmocka_unit_test(one_vast_column_of_many_rows_overflows_nothing),
      cmocka_unit_test(any_strips_and_any_steps_give_true_bounds),
      cmocka_unit_test(strips_pass_the_relaxation_alike_on_any_threads),
      cmocka_unit_test(branching_finds_the_optimum_or_refutes_a_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
