// Every way to solve timed reachability, against a plain search and against each other.
#include "backends/reach/sweep.h"
#include "backends/sat/solver.h"
#include "base/output.h"
#include "driver/reach/horizons.h"
#include "driver/solve.h"
#include "frontends/saws/position.h"
#include "tests/support/reach_cases.h"
#include "tests/unit.h"

static Problem small_case(Random *random) {
  const int32_t width = 1 + random_below(random, 6), height = 1 + random_below(random, 5);
  Problem problem = reach_case(random, width, height, random_below(random, 10));
  problem.reach.prune = random_below(random, 3) > 0;
  return problem;
}

TEST(the_sweep_is_exact_on_boards_of_any_width) {
  static const int32_t widths[] = {1, 2, 7, 20, 63, 64, 65, 130};
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(400); i++) {
    const int32_t width = widths[(size_t)i % COUNT_OF(widths)];
    Problem problem = reach_case(&random, width, 1 + random_below(&random, 6), 40);
    const Cost optimum = reach_case_optimum(&problem.reach);
    IntVec route;
    assert_false(reach_sweep(&problem.reach, cost_less(optimum, 1), &route));
    if (optimum != COST_INFINITE) {
      assert_true(reach_sweep(&problem.reach, COST_INFINITE, &route));
      assert_int_equal(route.count, optimum);
      assert_true(reach_case_is_route(&problem.reach, &route));
    }
    vec_free(&route);
    problem_free(&problem);
  }
}

static void assert_solves(const Problem *problem, const Plan *plan, Cost optimum) {
  Incumbent incumbent;
  incumbent_init(&incumbent, problem, (Goal){.limit = problem->limit});
  const Task task = {problem, plan, &incumbent, NULL};
  Error error;
  assert_true(plan->model == MODEL_CNF ? solve_with_sat(&task, &error)
              : problem->reach.prune   ? reach_solve_by_horizons(&task, solve_with_mip, &error)
                                       : solve_with_mip(&task, &error));
  assert_int_equal(incumbent.upper, optimum);
  assert_true(optimum == COST_INFINITE ? incumbent.lower > problem->limit
                                       : incumbent.lower == optimum);
  assert_true(optimum == COST_INFINITE || reach_case_is_route(&problem->reach, &incumbent.best));
  incumbent_free(&incumbent);
}

TEST(every_encoding_search_and_amo_finds_the_optimum) {
  const ProblemDriver *driver = driver_for(&reach_type);
  Random random = {2};
  size_t amo = 0, search = 0;
  for (int32_t i = 0; i < test_scaled(150); i++) {
    Problem problem = small_case(&random);
    amo = amo_at(amo + 1) != NULL ? amo + 1 : 0;
    search = amo == 0 ? (search_at(search + 1) != NULL ? search + 1 : 0) : search;
    for (const Encoding *const *encoding = driver->encodings; *encoding != NULL; encoding++) {
      const Plan plan = {.settings = settings_default(),
                         .backend = backend_for((*encoding)->to_cnf ? MODEL_CNF : MODEL_PROGRAM),
                         .driver = driver,
                         .model = (*encoding)->to_cnf != NULL ? MODEL_CNF : MODEL_PROGRAM,
                         .encoding = *encoding,
                         .amo = amo_at(amo),
                         .search = search_at(search),
                         .assist = ASSIST_NONE};
      assert_solves(&problem, &plan, reach_case_optimum(&problem.reach));
    }
    problem_free(&problem);
  }
}

static void assert_whole_formula(const Problem *problem, const Encoding *encoding, Cost bound) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  Formula formula = {.sink = sat_sink(solver)};
  encoding->to_cnf(problem, &(EncodeOptions){.bound = bound}, &formula);
  const bool exists = reach_case_optimum(&problem->reach) <= MIN(bound, problem->limit);
  assert_int_equal(sat_solve(solver, NULL, 0, &(Error){0}),
                   exists ? SAT_SATISFIABLE : SAT_UNSATISFIABLE);
  IntVec items = {0};
  int32_t cost = 0;
  for (int32_t i = 0; i < formula.items.count; i++) {
    assert_int_not_equal(formula.items.at[i], NO_ITEM); // decision variables come first
    if (sat_value(solver, i + 1)) {
      vec_push(&items, formula.items.at[i]);
    }
  }
  for (int32_t i = 0; i < formula.costs.count; i++) {
    cost += sat_value(solver, formula.costs.at[i]);
  }
  IntVec route = {0};
  assert_true(!exists || (problem_interpret(problem, &items, &route) && route.count <= cost &&
                          cost <= bound && reach_case_is_route(&problem->reach, &route)));
  vec_free(&route);
  vec_free(&items);
  formula_free(&formula);
  sat_free(solver);
}

TEST(a_whole_formula_is_satisfiable_exactly_within_its_bound) {
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(80); i++) {
    Problem problem = small_case(&random);
    const Cost optimum = MIN(reach_case_optimum(&problem.reach), problem.limit);
    const Cost bounds[] = {-2, optimum - 1, optimum, COST_INFINITE};
    for (const Encoding *const *each = driver_for(&reach_type)->encodings; *each != NULL; each++) {
      for (size_t j = 0; (*each)->to_cnf != NULL && j < COUNT_OF(bounds); j++) {
        assert_whole_formula(&problem, *each, bounds[j]);
      }
    }
    problem_free(&problem);
  }
}

TEST(states_that_do_not_join_up_are_no_route) {
  Problem problem;
  reach_problem_init(&problem, 3, 1, 2);
  Reach *reach = &problem.reach;
  reach->floor[0] = reach->floor[1] = reach->floor[2] = true;
  reach->states[reach_state(reach, 2, 2)] = REACH_GOAL;
  int32_t items[] = {reach_state(reach, 2, 2), reach_state(reach, 0, 1), reach_state(reach, 1, 1)};
  IntVec route;
  assert_false(problem_interpret(&problem, &(IntVec){.at = items, .count = 2}, &route));
  assert_true(problem_interpret(&problem, &(IntVec){.at = items, .count = 3}, &route));
  assert_int_equal(route.count, 2);
  vec_free(&route);
  reach->states[items[2]] = REACH_BLOCKED;
  assert_false(problem_interpret(&problem, &(IntVec){.at = items, .count = 3}, &route));
  problem_free(&problem);
}

static Puzzle *generated(int32_t tick, int32_t seed) {
  Capture text;
  Error error;
  capture_open(&text);
  assert_true(
      saws_generate(&(GenerateOptions){-1, -1, tick, -1, -1, (uint64_t)seed}, text.stream, &error));
  capture_close(&text);
  const Source source = {.name = "generated", .bytes = text.text, .size = text.size};
  Puzzle *puzzle = puzzle_parse(
      NULL, &source, &(PuzzleOptions){&(PuzzleOption){"horizon", "24", NULL}, 1}, &error);
  memory_free(text.text);
  return puzzle;
}

TEST(the_backends_agree_from_tick_0_to_tick_4000) {
  static const char *const backends[] = {"native", "picosat", "glpk"};
  int32_t solved = 0;
  for (int32_t i = 0; i < test_scaled(33); i++) {
    Puzzle *puzzle = generated(i % 33 * 125, i);
    Result results[COUNT_OF(backends)];
    for (size_t j = 0; j < COUNT_OF(backends); j++) {
      Settings settings = settings_default();
      settings.backend = backends[j];
      settings.time_limit = 0;
      assert_true(solve_puzzle(puzzle, &settings, NULL, NULL, &results[j], &(Error){0}));
      assert_true(results[j].status == STATUS_OPTIMAL || results[j].status == STATUS_INFEASIBLE);
      assert_int_equal(results[j].status, results[0].status);
      assert_int_equal(results[j].answer.count, results[0].answer.count);
    }
    solved += results[0].status == STATUS_OPTIMAL;
    for (size_t j = 0; j < COUNT_OF(backends); j++) {
      result_free(&results[j]);
    }
    puzzle_free(puzzle);
  }
  assert_in_range(solved, test_scaled(12), test_scaled(30));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_sweep_is_exact_on_boards_of_any_width),
      cmocka_unit_test(every_encoding_search_and_amo_finds_the_optimum),
      cmocka_unit_test(a_whole_formula_is_satisfiable_exactly_within_its_bound),
      cmocka_unit_test(states_that_do_not_join_up_are_no_route),
      cmocka_unit_test(the_backends_agree_from_tick_0_to_tick_4000),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
