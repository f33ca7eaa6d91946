#include "backends/cut/sweep.h"
#include "tests/frontends/centaur/support.h"
#include "tests/unit.h"

TEST(the_optimum_is_that_of_brute_force) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(1000); i++) {
    Problem problem = random_cut_problem(&random);
    assert_int_equal(swept_cut(&problem.cut), brute_force_cut(&problem.cut));
    problem_free(&problem);
  }
}

TEST(a_limit_is_met_or_refuted) {
  Random random = {2};
  for (int32_t i = 0; i < test_scaled(1000); i++) {
    Problem problem = random_cut_problem(&random);
    const Cost limit = random_below(&random, 7) - 1, optimum = brute_force_cut(&problem.cut);
    Incumbent incumbent;
    incumbent_init(&incumbent, &problem, (Goal){.limit = limit, .any_will_do = true});
    cut_sweep(&problem.cut, &incumbent, NULL);
    assert_true(incumbent.lower <= optimum);
    if (optimum <= limit) {
      assert_true(incumbent.upper <= limit && is_cut(&problem.cut, &incumbent.best));
    } else {
      assert_true(incumbent.upper == COST_INFINITE && incumbent.lower > limit);
    }
    incumbent_free(&incumbent);
    problem_free(&problem);
  }
}

TEST(a_sweep_that_is_stopped_claims_no_bound) {
  enum { LENGTH = 1000 };
  Edge ring[LENGTH];
  for (int32_t i = 0; i < LENGTH; i++) {
    ring[i] = (Edge){i, (i + 1) % LENGTH};
  }
  const GraphCut graph = {LENGTH, LENGTH, ring, .source = NO_VERTEX, .sink = NO_VERTEX};
  const Problem problem = {&graph_cut_type, .cut = graph};
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
  cut_sweep(&graph, &incumbent, &(Deadline){.cancelled = true});
  assert_int_equal(incumbent.upper, 2);
  assert_int_equal(incumbent.lower, 0);
  incumbent_free(&incumbent);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_optimum_is_that_of_brute_force),
      cmocka_unit_test(a_limit_is_met_or_refuted),
      cmocka_unit_test(a_sweep_that_is_stopped_claims_no_bound),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
