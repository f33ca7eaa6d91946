// Every lower bound of the anytime methods, against brute force.
#include "backends/cover/band.h"
#include "backends/cover/branch.h"
#include "backends/cover/relaxation.h"
#include "backends/cover/strip_cut.h"
#include "backends/cover/strips.h"
#include "core/subproblem.h"
#include "tests/support/cover_cases.h"
#include "tests/unit.h"

#define BAND_MAX_COLUMNS 13

static void assert_feasible(const SetCover *cover, const int32_t *duals, int64_t total) {
  for (int32_t row = 0; row < cover->row_count; row++) {
    assert_true(duals[row] >= 0);
    total -= duals[row];
  }
  assert_int_equal(total, 0);
  const Lists *rows = &cover->rows_of_column;
  for (int32_t column = 0; column < cover->column_count; column++) {
    int64_t load = 0;
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      load += duals[*row];
    }
    assert_true(load <= COVER_UNIT);
  }
}

static int64_t find_duals(const SetCover *cover, int32_t iterations, int32_t *duals) {
  Relaxation *relaxation = relaxation_new(cover);
  relaxation_run(relaxation, iterations, 1);
  const int64_t total = relaxation_duals(relaxation, duals);
  relaxation_free(relaxation);
  return total;
}

TEST(duals_are_feasible_however_early_they_are_taken) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    SetCover cover = case_small(&random);
    int32_t *duals = NEW(int32_t, cover.row_count);
    assert_feasible(&cover, duals, relaxation_rough_duals(&cover, duals));
    const int64_t total = find_duals(&cover, i % 100, duals);
    assert_feasible(&cover, duals, total);
    assert_true(cover_columns_for(total) <= case_optimum(&cover));
    memory_free(duals);
    set_cover_free(&cover);
  }
}

TEST(the_relaxation_of_a_pentagon_is_two_and_a_half) {
  const int32_t edges[] = {0, 1, -1, 1, 2, -1, 2, 3, -1, 3, 4, -1, 0, 4, -1};
  SetCover cover = case_listed(edges, COUNT_OF(edges), 5);
  int32_t duals[5];
  assert_in_range(find_duals(&cover, 300, duals), COVER_UNIT / 100 * 249, COVER_UNIT / 2 * 5);
  set_cover_free(&cover);
}

TEST(vector_instructions_and_threads_change_no_bit) {
  Random random = {2};
  SetCover cover = case_sets(&random, 15001, 9003, 16);
  Relaxation *fast = relaxation_new_on_threads(&cover, 3), *portable = relaxation_new(&cover);
  relaxation_use_portable_code(portable);
  relaxation_run(fast, 40, 3);
  relaxation_run(portable, 40, 1);
  int32_t *duals = NEW(int32_t, 2 * cover.row_count), *others = duals + cover.row_count;
  assert_int_equal(relaxation_duals(fast, duals), relaxation_duals(portable, others));
  assert_memory_equal(duals, others, (size_t)cover.row_count * sizeof *duals);
  for (int32_t column = 0; column < cover.column_count; column++) {
    assert_true(relaxation_share(fast, column) == relaxation_share(portable, column));
  }
  memory_free(duals);
  relaxation_free(fast);
  relaxation_free(portable);
  set_cover_free(&cover);
}

// Of the columns whose bits are set; INT64_MAX if they are no cover.
static int64_t band_cost(const Band *band, uint32_t columns) {
  uint64_t covered = 0;
  int64_t cost = 0;
  for (; columns; columns &= columns - 1) {
    const BandColumn *column = &band->columns[__builtin_ctz(columns)];
    covered |= column->rows << column->first;
    cost += column->cost;
  }
  return covered == ((uint64_t)1 << band->row_count) - 1 ? cost : INT64_MAX;
}

static Band random_band(Random *random, BandColumn *columns) {
  const Band band = {columns, 4 + random_below(random, BAND_MAX_COLUMNS - 3),
                     1 + random_below(random, 16)};
  uint64_t rows[BAND_MAX_COLUMNS] = {0};
  for (int32_t entry = 0; entry < 4 * band.row_count; entry++) {
    rows[random_below(random, band.column_count)] |= (uint64_t)1 << entry % band.row_count;
  }
  for (int32_t i = 0; i < band.column_count; i++) {
    const int32_t first = rows[i] ? __builtin_ctzll(rows[i]) : 0;
    const int32_t eighths = MIN(random_below(random, 14), 8);
    columns[i] = (BandColumn){rows[i] >> first, first, COVER_UNIT / 8 * eighths};
  }
  return band;
}

TEST(a_band_is_solved_exactly_or_owns_up_to_its_loss) {
  Random random = {3};
  int32_t lossy = 0;
  for (int32_t i = 0; i < test_scaled(600); i++) {
    BandColumn columns[BAND_MAX_COLUMNS];
    const Band band = random_band(&random, columns);
    int64_t optimum = INT64_MAX;
    for (uint32_t set = 0; set < 1U << band.column_count; set++) {
      const int64_t cost = band_cost(&band, set);
      optimum = MIN(optimum, cost);
    }
    bool used[BAND_MAX_COLUMNS];
    const bool is_capped = i % 2 == 1;
    const BandResult result = band_solve(&band, is_capped ? 1 + i % 3 : 10000, NULL, used);
    uint32_t set = 0;
    for (int32_t column = 0; column < band.column_count; column++) {
      set |= (uint32_t)used[column] << column;
    }
    assert_true(result.bound <= optimum);
    assert_true(band_cost(&band, set) <= result.bound + result.loss);
    assert_true(is_capped || result.loss == 0);
    lossy += result.loss > 0;
  }
  assert_true(lossy > 0);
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
    SetCover cover = i % 8 ? case_small(&random) : case_sets(&random, 150, 12, 6);
    const int64_t optimum = (int64_t)case_optimum(&cover) * COVER_UNIT;
    int32_t *duals = NEW(int32_t, cover.row_count);
    const int64_t relaxed = find_duals(&cover, 30, duals);
    Lists rows = random_strips(&random, cover.row_count);
    Strips *strips = strips_new(&cover, &rows, duals);
    for (int32_t round = 0; round < 8; round++) {
      const StripRound plan = {round < 6 ? 100000 : 2, random_unit(&random), 1, NULL};
      const StripResult result = strips_round(strips, &plan);
      assert_in_range(result.bound + result.loss, round == 0 ? relaxed : 0, INT64_MAX);
      assert_true(result.bound <= optimum);
    }
    strips_free(strips);
    lists_free(&rows);
    memory_free(duals);
    set_cover_free(&cover);
  }
}

static int64_t bound_by_strips(const SetCover *cover, const int32_t *duals, int32_t threads) {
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
    int32_t *duals = NEW(int32_t, cover.row_count);
    if (cover.row_count > 0) {
      const int64_t relaxed = find_duals(&cover, 500, duals);
      const int64_t bound = bound_by_strips(&cover, duals, 1);
      assert_int_equal(bound_by_strips(&cover, duals, 3), bound);
      passed += bound > relaxed + COVER_UNIT / 4;
    }
    memory_free(duals);
    set_cover_free(&cover);
  }
  assert_true(passed >= 2);
}

TEST(branching_finds_the_optimum_or_refutes_a_limit) {
  Random random = {6};
  for (int32_t i = 0; i < test_scaled(400); i++) {
    SetCover cover = case_small(&random);
    const int32_t optimum = case_optimum(&cover);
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
      cmocka_unit_test(the_relaxation_of_a_pentagon_is_two_and_a_half),
      cmocka_unit_test(vector_instructions_and_threads_change_no_bit),
      cmocka_unit_test(a_band_is_solved_exactly_or_owns_up_to_its_loss),
      cmocka_unit_test(any_strips_and_any_steps_give_true_bounds),
      cmocka_unit_test(strips_pass_the_relaxation_alike_on_any_threads),
      cmocka_unit_test(branching_finds_the_optimum_or_refutes_a_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
