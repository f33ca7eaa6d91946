#include "backends/cut/sweep.h"
#include "encoders/cut/presolve.h"
#include "frontends/centaur/generate.h"
#include "frontends/centaur/lower.h"
#include "tests/frontends/centaur/support.h"
#include "tests/unit.h"

// Returns the kernel's number of edges, and frees the problem.
static int32_t check_presolve(Problem *problem, Cost optimum, Cost bound,
                              const Deadline *deadline) {
  Presolved presolved;
  cut_presolve(problem, &(PresolveOptions){bound, 1, deadline, NULL}, &presolved);
  Incumbent incumbent;
  incumbent_init(&incumbent, &presolved.kernel, (Goal){.limit = COST_INFINITE});
  cut_sweep(&presolved.kernel.cut, &incumbent, NULL);
  IntVec lifted = postsolve(&presolved, &incumbent.best);
  assert_true(is_cut(&problem->cut, &lifted));
  assert_true(optimum > bound || lifted.count == optimum);
  for (int32_t edge = 0; edge < presolved.kernel.cut.edge_count; edge++) {
    const EdgePlace kept = graph_cut_edge_place(&presolved.kernel.cut, edge);
    const EdgePlace original = graph_cut_edge_place(&problem->cut, presolved.origin[edge]);
    assert_memory_equal(&kept, &original, sizeof kept);
  }
  const int32_t edge_count = presolved.kernel.cut.edge_count;
  vec_free(&lifted);
  incumbent_free(&incumbent);
  presolved_free(&presolved);
  problem_free(problem);
  return edge_count;
}

static Problem lowered(Farm farm, const Rules *rules) {
  Problem problem;
  farm_lower(&farm, rules, &problem);
  farm_free(&farm);
  return problem;
}

static Farm generated(FarmRecipe recipe, Random *random) {
  Farm farm;
  Error error;
  assert_true(farm_generate(&recipe, random, &farm, &error));
  return farm;
}

TEST(small_graphs_keep_their_optimum) {
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(2000); i++) {
    Problem problem = random_cut_problem(&random);
    const Cost bound = i % 2 ? COST_INFINITE : random_below(&random, 7) - 1;
    check_presolve(&problem, brute_force_cut(&problem.cut), bound, NULL);
  }
}

TEST(farms_keep_their_optimum) {
  Random random = {4};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    const int32_t width = 4 + random_below(&random, 20), height = 3 + random_below(&random, 20);
    const double density = random_unit(&random);
    const Rules rules = {FEWEST_BARRIERS, i % 3 == 0, {{0, 0}, {width / 2, height / 2}}};
    const FarmRecipe recipe = {width, height, random_below(&random, 6), density};
    Problem problem = lowered(
        i % 2 ? generated(recipe, &random) : random_farm(&random, width, height, density), &rules);
    check_presolve(&problem, swept_cut(&problem.cut), i % 5 ? COST_INFINITE : 3, NULL);
  }
}

TEST(the_kernel_of_a_large_farm_is_tiny) {
  Random random = {5};
  const FarmRecipe recipes[] = {{80, 80, 3, 0.55}, {80, 80, 4, 0.55}, {60, 60, 3, 0},
                                {4, 900, 3, 0.3},  {900, 3, 5, 0.5},  {50, 50, 9, 1}};
  for (size_t i = 0; i < COUNT_OF(recipes); i++) {
    for (Cost fewest = 0; fewest < 2; fewest++) {
      Problem problem = lowered(generated(recipes[i], &random), &(Rules){.barriers = 3});
      const Cost optimum = swept_cut(&problem.cut);
      assert_in_range(check_presolve(&problem, optimum, fewest ? COST_INFINITE : 3, NULL), 3, 20);
    }
  }
}

TEST(a_passed_deadline_leaves_a_sound_kernel) {
  Problem problem = lowered(generated(farm_recipe(9, 9), &(Random){6}), &(Rules){.barriers = 3});
  check_presolve(&problem, 3, 3, &(Deadline){.cancelled = true});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_graphs_keep_their_optimum),
      cmocka_unit_test(farms_keep_their_optimum),
      cmocka_unit_test(the_kernel_of_a_large_farm_is_tiny),
      cmocka_unit_test(a_passed_deadline_leaves_a_sound_kernel),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
