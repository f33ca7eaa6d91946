// The frontier search against brute force, and its bounded passes against the plain one.
#include "tests/support/frontier_solve.h"

#include "backends/cover/beam_widening.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

static const FrontierLimits generous = {1 << 20, INT64_MAX, NULL};

static Cost plain_optimum(const SetCover *cover) {
  IntVec solution;
  assert_true(cover_frontier_solve(cover, generous, &solution));
  assert_true(case_is_cover(cover, &solution));
  const Cost optimum = case_cost_of(cover, &solution);
  vec_free(&solution);
  return optimum;
}

TEST(the_plain_search_agrees_with_brute_force) {
  Random random = {4};
  for (int32_t i = 0; i < test_scaled(2000); i++) {
    SetCover cover = case_priced(&random);
    assert_int_equal(plain_optimum(&cover), case_least_cost(&cover));
    set_cover_free(&cover);
  }
}

// Starts from a beam of one state, so that nearly every pass drops some.
static void assert_widening_is_sound(const SetCover *cover, Cost optimum, Random *random) {
  FrontierOrder order;
  assert_true(frontier_order_find(cover, 1 + random_below(random, 16), NULL, &order));
  Duals duals = case_duals(cover, 1 + random_below(random, 100));
  BeamWidening widening = beam_widening_new(cover, &order, &duals);
  Cost wanted = random_below(random, 3) ? optimum + 1 - random_below(random, 3) : COST_INFINITE;
  Cost lower = 0;
  for (int32_t beam = 1; lower <= wanted; beam += 1 + beam / 2) {
    widening.beam = beam;
    FrontierOutcome outcome = beam_widening_step(&widening, wanted, NULL);
    lower = outcome.lower_bound;
    assert_true(lower <= optimum);
    if (outcome.found) {
      const Cost cost = case_cost_of(cover, &outcome.solution);
      assert_true(cost <= wanted && case_is_cover(cover, &outcome.solution));
      wanted = random_below(random, 2) ? cost - 1 : wanted;
      wanted = lower == cost ? lower - 1 : wanted;
    }
    vec_free(&outcome.solution);
  }
  beam_widening_free(&widening);
  duals_free(&duals);
  frontier_order_free(&order);
}

TEST(no_pass_bounds_above_the_optimum) {
  Random random = {5};
  for (int32_t i = 0; i < test_scaled(2000); i++) {
    SetCover cover = i % 4 ? case_small(&random) : case_map(&random, 8 + i % 5, 10 + i % 37);
    case_add_costs(&random, &cover);
    if (cover.row_count > 0) {
      assert_widening_is_sound(&cover, i % 4 ? case_least_cost(&cover) : plain_optimum(&cover),
                               &random);
    }
    set_cover_free(&cover);
  }
}

TEST(a_thinned_pass_takes_its_tolerance_off_the_bound) {
  Random random = {7};
  int32_t lossy = 0;
  for (int32_t i = 0; i < test_scaled(1000); i++) {
    SetCover cover = case_priced(&random);
    FrontierOrder order;
    assert_true(frontier_order_find(&cover, 1, NULL, &order));
    if (cover.costs) {
      FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){.cover = &cover,
                                                                  .rows = order.rows.at,
                                                                  .wanted = COST_INFINITE,
                                                                  .max_states = 1 + i % 3,
                                                                  .tolerance = 1,
                                                                  .max_work = INT64_MAX});
      assert_true(outcome.found && case_is_cover(&cover, &outcome.solution));
      assert_true(outcome.lower_bound <= case_least_cost(&cover));
      lossy += case_cost_of(&cover, &outcome.solution) > case_least_cost(&cover);
      vec_free(&outcome.solution);
    }
    frontier_order_free(&order);
    set_cover_free(&cover);
  }
  assert_true(lossy > 0);
}

TEST(a_long_ring_needs_no_positions) {
  enum { LENGTH = 20000, STRIDE = 7919 };
  SetCover cover = {.column_count = LENGTH};
  for (int32_t row = 0; row < LENGTH; row++) {
    const int32_t middle = row * STRIDE % LENGTH;
    int32_t columns[] = {middle, (middle + 1) % LENGTH, (middle + 2) % LENGTH};
    ints_sort(columns, 3);
    vec_append(&cover.columns_of_row.items, columns, 3);
    lists_close(&cover.columns_of_row);
  }
  set_cover_index(&cover);
  assert_int_equal(plain_optimum(&cover), (LENGTH + 2) / 3);
  set_cover_free(&cover);
}

TEST(it_gives_up_at_each_limit) {
  Random random = {6};
  SetCover cover = case_sets(&random, 50, 40, 4);
  SetCover wide = case_sets(&random, 600, 300, 8);
  SetCover hopeless = case_listed((int32_t[]){0, -1, -1}, 3, 1);
  const Deadline passed = {.cancelled = true};
  IntVec solution;
  assert_true(plain_optimum(&cover) > 0);
  assert_false(cover_frontier_solve(&cover, (FrontierLimits){2, INT64_MAX, NULL}, &solution));
  assert_false(cover_frontier_solve(&cover, (FrontierLimits){1 << 20, 50, NULL}, &solution));
  assert_false(
      cover_frontier_solve(&cover, (FrontierLimits){1 << 20, INT64_MAX, &passed}, &solution));
  assert_false(cover_frontier_solve(&wide, generous, &solution));
  assert_false(cover_frontier_solve(&hopeless, generous, &solution));
  set_cover_free(&cover);
  set_cover_free(&wide);
  set_cover_free(&hopeless);
}

TEST(a_map_is_swept_almost_as_well_without_its_positions) {
  Random random = {8};
  int32_t widths[2] = {0};
  for (int32_t i = 0; i < 24; i++) {
    SetCover cover = case_map(&random, 26, 26), bare = cover;
    bare.row_at = bare.column_at = NULL;
    FrontierOrder placed, unplaced;
    if (frontier_order_find(&cover, 32, NULL, &placed)) {
      widths[0] += placed.width;
      widths[1] +=
          frontier_order_find(&bare, 32, NULL, &unplaced) ? unplaced.width : 2 * placed.width;
      frontier_order_free(&unplaced);
    }
    frontier_order_free(&placed);
    set_cover_free(&cover);
  }
  assert_in_range(widths[1], 1, widths[0] + widths[0] / 50);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_plain_search_agrees_with_brute_force),
      cmocka_unit_test(no_pass_bounds_above_the_optimum),
      cmocka_unit_test(a_thinned_pass_takes_its_tolerance_off_the_bound),
      cmocka_unit_test(a_long_ring_needs_no_positions),
      cmocka_unit_test(a_map_is_swept_almost_as_well_without_its_positions),
      cmocka_unit_test(it_gives_up_at_each_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
