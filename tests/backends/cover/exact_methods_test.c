// The tree program, the bitset search, the clique bound and pricing, against plain enumeration.
#include "backends/cover/bitset_search.h"
#include "backends/cover/cliques.h"
#include "backends/cover/pricing.h"
#include "backends/cover/tree_program.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

// Runs in slices, whose bounds and covers must all hold.
static TreeProgress run_tree(const SetCover *cover, int64_t memory, int64_t slice, Cost least) {
  TreeProgram *program = tree_program_new(cover, memory);
  TreeProgress progress;
  do {
    progress = tree_program_run(program, slice);
    IntVec solution = tree_program_cover(program);
    assert_true(progress.bound <= least);
    assert_true(case_is_cover(cover, &solution));
    if (progress.open_rows == 0) {
      assert_int_equal(progress.bound, least);
      assert_int_equal(case_cost_of(cover, &solution), least);
    }
    vec_free(&solution);
  } while (!progress.over);
  tree_program_free(program);
  return progress;
}

TEST(the_tree_program_finds_the_least_cost) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(400); i++) {
    SetCover cover = case_priced(&random);
    const int64_t slice = i % 2 ? 3000 : INT32_MAX;
    assert_int_equal(run_tree(&cover, INT32_MAX, slice, case_least_cost(&cover)).open_rows, 0);
    set_cover_free(&cover);
  }
}

TEST(a_tree_program_short_of_memory_still_gives_a_bound) {
  Random random = {2};
  int32_t stopped_with_a_bound = 0;
  for (int32_t i = 0; i < test_scaled(200); i++) {
    SetCover cover = case_priced(&random);
    const TreeProgress progress = run_tree(&cover, 2000, INT32_MAX, case_least_cost(&cover));
    stopped_with_a_bound += progress.open_rows > 0 && progress.bound > 0;
    set_cover_free(&cover);
  }
  assert_true(stopped_with_a_bound > 10);
}

// Column 0 lies in every row, and each row has a column of its own.
static SetCover star(int32_t rows) {
  SetCover cover = {.column_count = rows + 1};
  for (int32_t row = 0; row < rows; row++) {
    vec_append(&cover.columns_of_row.items, (const int32_t[]){0, row + 1}, 2);
    lists_close(&cover.columns_of_row);
  }
  set_cover_index(&cover);
  return cover;
}

TEST(the_tree_program_takes_columns_of_up_to_128_rows) {
  SetCover fits = star(128), too_long = star(129);
  assert_true(tree_program_supports(&fits));
  assert_false(tree_program_supports(&too_long));
  assert_int_equal(run_tree(&fits, INT32_MAX, INT32_MAX, 1).open_rows, 0);
  set_cover_free(&fits);
  set_cover_free(&too_long);
}

static BitsetOutcome search_bits(const SetCover *cover, int32_t size) {
  BitsetSearch *search = bitset_search_new(cover, size);
  IntVec solution = {0};
  BitsetOutcome outcome;
  do {
    outcome = bitset_search_run(search, &(int64_t){200}, &solution);
  } while (outcome == BITSET_OPEN);
  assert_true(outcome == BITSET_NONE ||
              (case_is_cover(cover, &solution) && solution.count <= size));
  vec_free(&solution);
  bitset_search_free(search);
  return outcome;
}

TEST(the_bitset_search_finds_the_optimum_and_nothing_below) {
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    SetCover cover = i % 20 ? case_small(&random) : case_sets(&random, 64 + i / 20 % 3, 70, 60);
    const int32_t optimum = (int32_t)case_least_cost(&cover);
    if (optimum > 0) {
      assert_int_equal(search_bits(&cover, optimum), BITSET_FOUND);
      assert_int_equal(search_bits(&cover, optimum + 2), BITSET_FOUND);
    }
    if (optimum > 1) {
      assert_int_equal(search_bits(&cover, optimum - 1), BITSET_NONE);
    }
    set_cover_free(&cover);
  }
}

static bool is_met(const CliquePartition *partition, const SetCover *cover) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  Literal *may_go = clique_partition_encode(partition, cover, sat_sink(solver));
  const bool met = sat_solve(solver, NULL, 0, &(Error){0}) == SAT_SATISFIABLE;
  IntVec solution = met ? clique_partition_decode(partition, may_go, solver) : (IntVec){0};
  memory_free(may_go);
  assert_true(!met || (case_is_cover(cover, &solution) &&
                       case_cost_of(cover, &solution) == partition->bound));
  vec_free(&solution);
  sat_free(solver);
  return met;
}

TEST(a_clique_bound_can_be_met_exactly_when_it_is_the_optimum) {
  Random random = {4};
  int32_t outcomes[2] = {0};
  for (int32_t i = 0; i < test_scaled(400); i++) {
    SetCover cover = case_sets(&random, 1 + random_below(&random, 40), 12, 2 + i % 2);
    cover.costs = i % 3 ? NULL : NEW(Cost, cover.column_count);
    for (int32_t column = 0; cover.costs && column < cover.column_count; column++) {
      cover.costs[column] = random_below(&random, 3);
    }
    CliquePartition partition = clique_partition(&cover, (uint64_t)i);
    const Cost least = case_least_cost(&cover);
    assert_true(partition.bound <= least);
    assert_int_equal(is_met(&partition, &cover), partition.bound == least);
    outcomes[partition.bound == least]++;
    lists_free(&partition.cliques);
    set_cover_free(&cover);
  }
  assert_true(outcomes[false] > 10 && outcomes[true] > 10);
}

TEST(triangles_are_taken_before_the_edges_between_them) {
  const int32_t rows[] = {0, 1, -1, 0, 2, -1, 1, 2, -1, 3, 4, -1,
                          3, 5, -1, 4, 5, -1, 2, 3, -1, 0, 6, -1};
  SetCover cover = case_listed(rows, COUNT_OF(rows), 7);
  CliquePartition partition = clique_partition(&cover, 1);
  assert_int_equal(partition.bound, 4);
  assert_int_equal(partition.cliques.count, 3);
  assert_int_equal(lists_size(&partition.cliques, 1), 3);
  lists_free(&partition.cliques);
  set_cover_free(&cover);
}

TEST(pricing_never_passes_the_least_cost_and_mostly_reaches_it) {
  Random random = {5};
  int32_t reached = 0;
  for (int32_t i = 0; i < test_scaled(100); i++) {
    SetCover cover = i % 2 ? case_small(&random) : case_sets(&random, 8, 60, 30);
    case_add_costs(&random, &cover);
    const Cost least = case_least_cost(&cover);
    Pricing *pricing = pricing_new(&cover);
    PricingRound round = {0};
    for (int32_t rounds = 0; rounds < 30; rounds++) {
      round = pricing_round(pricing);
      assert_true(round.bound <= least);
    }
    reached += round.bound == least;
    Subproblem core = pricing_core(pricing, 1);
    assert_true(core.cover.column_count <= cover.row_count);
    assert_true(case_least_cost(&core.cover) < COST_INFINITE);
    subproblem_free(&core);
    pricing_free(pricing);
    set_cover_free(&cover);
  }
  assert_true(reached > test_scaled(50));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_tree_program_finds_the_least_cost),
      cmocka_unit_test(a_tree_program_short_of_memory_still_gives_a_bound),
      cmocka_unit_test(the_tree_program_takes_columns_of_up_to_128_rows),
      cmocka_unit_test(the_bitset_search_finds_the_optimum_and_nothing_below),
      cmocka_unit_test(a_clique_bound_can_be_met_exactly_when_it_is_the_optimum),
      cmocka_unit_test(triangles_are_taken_before_the_edges_between_them),
      cmocka_unit_test(pricing_never_passes_the_least_cost_and_mostly_reaches_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
