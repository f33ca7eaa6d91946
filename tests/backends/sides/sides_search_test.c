// The bounds and searches for side rules, against brute force.
#include "backends/sides/cutting_planes.h"
#include "backends/sides/repair.h"
#include "backends/sides/side_windows.h"
#include "backends/sides/sweep.h"
#include "tests/support/side_cases.h"
#include "tests/unit.h"

// Any cuts and any prices must do, however poor.
static Multipliers random_multipliers(Random *random, const SetCover *cover) {
  Lists cuts = {0};
  for (int32_t cut = random_below(random, 6); cut > 0; cut--) {
    int32_t rows[16], count = 0;
    for (int32_t row = 0; row < cover->row_count; row++) {
      rows[count] = row;
      count += set_cover_demand(cover, row) == 1 && random_below(random, 2);
    }
    if (count >= 3) {
      vec_append(&cuts.items, rows, count - (count % 2 == 0));
      lists_close(&cuts);
    }
  }
  float prices[32];
  const double scale = cover->column_count > 0 && random_below(random, 2)
                           ? (double)set_cover_item_cost(cover, set_cover_item_count(cover) - 1)
                           : 1;
  for (size_t i = 0; i < COUNT_OF(prices); i++) {
    prices[i] = (float)(random_unit(random) * random_unit(random) * scale);
  }
  const Multipliers multipliers = multipliers_new(
      cover, &(MultiplierEstimate){prices, prices + 16, &cuts, 3 * random_unit(random)});
  lists_free(&cuts);
  return multipliers;
}

static Multipliers good_multipliers(const SetCover *cover, int32_t rounds) {
  CuttingPlanes *planes = cutting_planes_new(cover, 0);
  for (int32_t round = 0; round <= rounds; round++) {
    if (round > 0) {
      cutting_planes_separate(planes);
    }
    cutting_planes_iterate(planes, 200, NULL);
  }
  const Multipliers multipliers = cutting_planes_multipliers(planes);
  cutting_planes_free(planes);
  return multipliers;
}

// Sweeps to and fro with growing beams. Each outcome must be true, and the last one exact.
static void check_sweeps(Random *random, const SetCover *cover, const Multipliers *multipliers,
                         Cost optimum) {
  const int32_t count = cover->row_count;
  int32_t *rows[2] = {NEW(int32_t, count), NEW(int32_t, count)};
  int64_t *behind[2] = {NEW(int64_t, count + 1), NEW(int64_t, count + 1)};
  for (int32_t i = 0; i < count; i++) {
    rows[0][i] = i;
  }
  random_shuffle(random, rows[0], count <= 12 && random_below(random, 2) ? count : 0);
  for (int32_t i = 0; i < count; i++) {
    rows[1][i] = rows[0][count - 1 - i];
  }
  const Cost wanted = cost_plus(optimum, random_below(random, 3) - 1);
  const int32_t beams[] = {1, 2, 4, 100000, 100000};
  for (int32_t i = 0; i < (int32_t)COUNT_OF(beams); i++) {
    FrontierOutcome outcome =
        sweep_run(&(SweepPass){cover, rows[i % 2], multipliers, wanted, beams[i],
                               .behind = behind[i % 2], .ahead = behind[1 - i % 2]});
    const Cost found =
        outcome.found ? side_case_objective(cover, &outcome.solution) : COST_INFINITE;
    assert_true(outcome.lower_bound <= optimum);
    assert_true(!outcome.found || (found <= wanted && found != COST_INFINITE));
    if (beams[i] > 4) {
      assert_int_equal(outcome.lower_bound, optimum);
      assert_int_equal(found, optimum <= wanted ? optimum : COST_INFINITE);
    }
    vec_free(&outcome.solution);
  }
  for (int32_t i = 0; i < 2; i++) {
    memory_free(rows[i]);
    memory_free(behind[i]);
  }
}

TEST(any_multipliers_give_true_bounds_and_exact_sweeps) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(1000); i++) {
    SetCover cover = side_case_small(&random);
    const Cost optimum = side_case_optimum(&cover, 0, 0);
    Multipliers multipliers =
        i % 2 ? random_multipliers(&random, &cover) : good_multipliers(&cover, 2);
    assert_true(multipliers_bound(&multipliers) <= optimum);
    check_sweeps(&random, &cover, &multipliers, optimum);
    multipliers_free(&multipliers);
    set_cover_free(&cover);
  }
}

// Here the bounds from the sweep in the other direction come into play.
TEST(sweeps_with_and_without_cuts_agree_on_maps) {
  Random random = {2};
  int32_t raised = 0;
  for (int32_t i = 0; i < test_scaled(40); i++) {
    SetCover cover = side_case_map(&random, 7 + i % 3);
    Multipliers plain = good_multipliers(&cover, 0), tight = good_multipliers(&cover, 3);
    FrontierOutcome first = sweep_run(&(SweepPass){&cover, NULL, &plain, COST_INFINITE, .beam = 8});
    const Cost known = first.found ? side_case_objective(&cover, &first.solution) : COST_INFINITE;
    FrontierOutcome exact = sweep_run(&(SweepPass){&cover, NULL, &plain, known, .beam = 1000000});
    check_sweeps(&random, &cover, &tight, exact.lower_bound);
    raised += tight.cuts.count > 0 && multipliers_value(&tight) > multipliers_value(&plain) + 0.05;
    vec_free(&first.solution);
    vec_free(&exact.solution);
    multipliers_free(&plain);
    multipliers_free(&tight);
    set_cover_free(&cover);
  }
  assert_true(raised > 0);
}

TEST(a_cut_closes_the_gap_of_an_odd_cycle) {
  SetCover cover = {.column_count = 5};
  for (int32_t row = 0; row < 5; row++) {
    vec_append(&cover.columns_of_row.items, (int32_t[]){row % 4, MIN(row + 1, 4)}, 2);
    lists_close(&cover.columns_of_row);
  }
  set_cover_index(&cover);
  Multipliers plain = good_multipliers(&cover, 0), tight = good_multipliers(&cover, 1);
  assert_true(multipliers_value(&plain) > 2.49 && multipliers_value(&plain) <= 2.5);
  assert_true(multipliers_value(&tight) > 2.99 && multipliers_value(&tight) <= 3);
  multipliers_free(&plain);
  multipliers_free(&tight);
  set_cover_free(&cover);
}

TEST(a_repair_keeps_the_rules) {
  Random random = {3};
  int32_t repaired = 0;
  for (int32_t i = 0; i < test_scaled(1000); i++) {
    SetCover cover = side_case_small(&random);
    IntVec start = {0}, solution;
    for (int32_t column = 0; column < cover.column_count; column++) {
      vec_append(&start, &column, random_below(&random, 2));
    }
    const bool solves = side_repair(&cover, &start, &solution);
    const Problem problem = cover_as_problem(&cover);
    assert_int_equal(side_case_objective(&cover, &solution),
                     solves ? problem_cost(&problem, &solution) : COST_INFINITE);
    repaired += solves;
    vec_free(&start);
    vec_free(&solution);
    set_cover_free(&cover);
  }
  assert_true(repaired > test_scaled(500));
}

TEST(windows_improve_on_the_greedy_start_and_keep_the_rules) {
  Random random = {4};
  int32_t improved = 0;
  for (int32_t i = 0; i < test_scaled(12); i++) {
    SetCover cover = side_case_map(&random, 28);
    Layout layout = layout_new(&cover);
    IntVec start, solution;
    side_repair(&cover, &(IntVec){0}, &start);
    CuttingPlanes *planes = cutting_planes_new(&cover, 0);
    cutting_planes_iterate(planes, 100, NULL);
    SideWindows *windows =
        side_windows_new(&cover, &layout, &start, cutting_planes_rate(planes), 1);
    side_windows_run(windows, INT64_MAX, NULL);
    side_windows_run(windows, INT64_MAX, NULL);
    IntVec columns = side_windows_columns(windows);
    const bool solves = side_repair(&cover, &columns, &solution);
    const Cost before = side_case_objective(&cover, &start);
    const Cost after = side_case_objective(&cover, &solution);
    assert_int_equal(solves, after != COST_INFINITE);
    assert_true(cover.sides.values || side_case_objective(&cover, &columns) <= before);
    improved += after < before;
    vec_free(&start);
    vec_free(&columns);
    vec_free(&solution);
    side_windows_free(windows);
    cutting_planes_free(planes);
    layout_free(&layout);
    set_cover_free(&cover);
  }
  assert_true(improved > test_scaled(6));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_multipliers_give_true_bounds_and_exact_sweeps),
      cmocka_unit_test(sweeps_with_and_without_cuts_agree_on_maps),
      cmocka_unit_test(a_cut_closes_the_gap_of_an_odd_cycle),
      cmocka_unit_test(a_repair_keeps_the_rules),
      cmocka_unit_test(windows_improve_on_the_greedy_start_and_keep_the_rules),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
