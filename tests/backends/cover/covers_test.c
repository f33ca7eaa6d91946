// The heuristics: their covers are valid, never grow, and are the same on any number of threads.
#include "backends/cover/greedy.h"
#include "backends/cover/local_search.h"
#include "backends/cover/windows.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

TEST(a_greedy_cover_has_no_column_to_spare) {
  Random random = {1};
  IntVec solution = {0};
  for (int32_t i = 0; i < test_scaled(200); i++) {
    SetCover cover = case_priced(&random);
    assert_true(cover_greedy(&cover, &solution));
    assert_true(case_is_cover(&cover, &solution));
    for (int32_t spared = 0; spared < solution.count; spared++) {
      IntVec less = vec_clone(&solution);
      less.at[spared] = less.at[--less.count];
      assert_false(case_is_cover(&cover, &less));
      vec_free(&less);
    }
    set_cover_free(&cover);
  }
  vec_free(&solution);
}

TEST(an_empty_row_has_no_greedy_cover) {
  const int32_t rows[] = {0, 1, -1, -1};
  SetCover cover = case_listed(rows, COUNT_OF(rows), 2);
  IntVec solution = {0};
  assert_false(cover_greedy(&cover, &solution));
  set_cover_free(&cover);
}

static void improve(const SetCover *cover, IntVec *solution, int32_t floor, int64_t steps,
                    uint64_t seed) {
  LocalSearch *search = local_search_new(cover, solution, seed);
  local_search_run(search, steps, floor);
  vec_free(solution);
  *solution = vec_clone(local_search_best(search));
  local_search_free(search);
}

TEST(local_search_takes_every_column_down_to_the_optimum) {
  Random random = {2};
  for (int32_t i = 0; i < test_scaled(200); i++) {
    SetCover cover = case_small(&random);
    IntVec solution = {0};
    for (int32_t column = 0; column < cover.column_count && cover.row_count > 0; column++) {
      vec_push(&solution, column);
    }
    const int32_t optimum = case_optimum(&cover);
    improve(&cover, &solution, optimum, 1000000, (uint64_t)i);
    assert_true(case_is_cover(&cover, &solution));
    assert_int_equal(solution.count, optimum);
    vec_free(&solution);
    set_cover_free(&cover);
  }
}

TEST(local_search_improves_a_cover_too_large_to_scan) {
  Random random = {3};
  SetCover cover = case_sets(&random, 3000, 2000, 12);
  IntVec solution = {0};
  cover_greedy(&cover, &solution);
  const int32_t before = solution.count;
  improve(&cover, &solution, 0, 20000, 1);
  assert_true(case_is_cover(&cover, &solution));
  assert_in_range(solution.count, 200, before - 10);
  vec_free(&solution);
  set_cover_free(&cover);
}

// Returns how much a round of each method saves.
static Cost run_windows(const SetCover *cover, Random *random) {
  Layout layout = layout_new(cover);
  Duals duals = duals_new(cover);
  duals_set_greedily(&duals, cover);
  IntVec solution = {0};
  cover_greedy(cover, &solution);
  const Cost first = case_cost_of(cover, &solution);
  for (int32_t i = 0; i < 2; i++) {
    WindowRound round = {
        .cover = cover,
        .layout = &layout,
        .duals = &duals,
        .method = i ? WINDOWS_BY_BEAM : WINDOWS_BY_LOCAL_SEARCH,
        .width = 1 + random_below(random, 25),
        .length = 1 + random_below(random, 40),
        .effort = random_below(random, 2) ? 8 : 32,
        .core = random_below(random, 2) * random_below(random, cover->column_count),
        .sideways = random_below(random, 2),
        .seed = random_next(random),
        .threads = 1,
    };
    const Cost before = case_cost_of(cover, &solution);
    IntVec other = vec_clone(&solution);
    const int64_t work = windows_improve(&round, &solution);
    assert_true(case_is_cover(cover, &solution));
    assert_true(case_cost_of(cover, &solution) <= before);
    round.threads = 3;
    assert_int_equal(windows_improve(&round, &other), work);
    assert_int_equal(other.count, solution.count);
    assert_memory_equal(other.at, solution.at, (size_t)other.count * sizeof *other.at);
    vec_free(&other);
  }
  const Cost saved = first - case_cost_of(cover, &solution);
  vec_free(&solution);
  duals_free(&duals);
  layout_free(&layout);
  return saved;
}

TEST(windows_keep_a_cover_alike_on_any_threads) {
  Random random = {4};
  Cost saved = 0;
  for (int32_t i = 0; i < test_scaled(16); i++) {
    SetCover cover = case_map(&random, 10 + random_below(&random, 40), 40);
    if (i % 2 == 1) {
      case_add_costs(&random, &cover);
    }
    saved += cover.row_count > 0 ? run_windows(&cover, &random) : 0;
    set_cover_free(&cover);
  }
  assert_true(saved > 0);
}

// The dominating sets of a square grid graph, without positions.
static SetCover grid_graph(int32_t side) {
  SetCover cover = {.column_count = side * side};
  for (int32_t vertex = 0; vertex < side * side; vertex++) {
    const int32_t x = vertex % side, y = vertex / side;
    const int32_t near[] = {y > 0 ? vertex - side : -1, x > 0 ? vertex - 1 : -1, vertex,
                            x + 1 < side ? vertex + 1 : -1, y + 1 < side ? vertex + side : -1};
    for (size_t i = 0; i < COUNT_OF(near); i++) {
      vec_append(&cover.columns_of_row.items, &near[i], near[i] >= 0);
    }
    lists_close(&cover.columns_of_row);
  }
  set_cover_index(&cover);
  return cover;
}

TEST(a_mesh_gets_positions_and_random_sets_get_none) {
  SetCover cover = grid_graph(40);
  Layout layout = layout_new(&cover);
  assert_non_null(layout.row_at);
  assert_true(MIN(layout.size.x, layout.size.y) >= 10 * layout.reach);
  layout_free(&layout);
  set_cover_free(&cover);

  Random random = {5};
  cover = case_sets(&random, 2000, 1000, 10);
  layout = layout_new(&cover);
  assert_null(layout.row_at);
  set_cover_free(&cover);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_greedy_cover_has_no_column_to_spare),
      cmocka_unit_test(an_empty_row_has_no_greedy_cover),
      cmocka_unit_test(local_search_takes_every_column_down_to_the_optimum),
      cmocka_unit_test(local_search_improves_a_cover_too_large_to_scan),
      cmocka_unit_test(windows_keep_a_cover_alike_on_any_threads),
      cmocka_unit_test(a_mesh_gets_positions_and_random_sets_get_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
