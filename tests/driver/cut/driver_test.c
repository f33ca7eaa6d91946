// Every way to solve a cut, against the native search and against brute force.
#include "base/output.h"
#include "driver/solve.h"
#include "driver/task.h"
#include "frontends/centaur/centaur.h"
#include "frontends/centaur/generate.h"
#include "frontends/centaur/text.h"
#include "tests/frontends/centaur/support.h"
#include "tests/unit.h"

static const struct {
  const char *backend, *encoding;
} WAYS[] = {{"auto", NULL},       {"native", NULL},  {"picosat", "sides"},
            {"picosat", "paths"}, {"glpk", "sides"}, {"glpk", "paths"}};

static Settings settings_of(size_t way, bool presolve) {
  Settings settings = settings_default();
  settings.backend = WAYS[way].backend;
  settings.encoding = WAYS[way].encoding;
  settings.presolve = presolve;
  settings.time_limit = 0;
  return settings;
}

TEST(every_backend_finds_the_optimum_of_a_multigraph) {
  Random random = {9};
  for (int32_t i = 0; i < test_scaled(60); i++) {
    Problem problem = random_cut_problem(&random);
    const Cost optimum = brute_force_cut(&problem.cut);
    for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
      const Settings settings = settings_of(way, false);
      Plan plan;
      Error error;
      Incumbent incumbent;
      assert_true(plan_for_solving(&plan, &settings, problem.type, &error));
      incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
      assert_true(plan.backend->solve(&(Task){&problem, &plan, &incumbent, NULL}, &error));
      assert_int_equal(incumbent.upper, optimum);
      assert_int_equal(incumbent.lower, optimum);
      assert_true(is_cut(&problem.cut, &incumbent.best));
      incumbent_free(&incumbent);
    }
    problem_free(&problem);
  }
}

static Puzzle *puzzle_of(const Farm *farm, const char *barriers, const char *centaurs) {
  Capture text;
  capture_open(&text);
  text_write(farm, barriers[0] == 'm' ? TEXT_HEX : TEXT_PAIRS, text.stream);
  capture_close(&text);
  const Source source = {.name = "farm", .bytes = text.text, .size = text.size};
  PuzzleOption given[] = {{"barriers", barriers, NULL}, {"centaurs", centaurs, NULL}};
  const PuzzleOptions options = {given, centaurs ? 2 : 1};
  Puzzle *puzzle = puzzle_parse(NULL, &source, &options, &(Error){0});
  assert_non_null(puzzle);
  memory_free(text.text);
  return puzzle;
}

// The pipeline has checked the answer by walking the farm.
static void expect(Puzzle *puzzle, const Settings *settings, Status status, Cost objective) {
  Result result;
  assert_true(solve_puzzle(puzzle, settings, NULL, NULL, &result, &(Error){0}));
  assert_int_equal(result.status, status);
  assert_true(status == STATUS_INFEASIBLE || result.answer.count == objective);
  result_free(&result);
}

static void check_farm(const Farm *farm, int32_t barriers, const char *centaurs) {
  char *count = text_format("%d", barriers);
  Puzzle *fewest = puzzle_of(farm, "min", centaurs), *exact = puzzle_of(farm, count, centaurs);
  Problem problem;
  centaur_frontend.lower(fewest, &problem);
  const Cost optimum = swept_cut(&problem.cut);
  const bool possible = optimum <= barriers && barriers <= farm_open_count(farm);
  for (size_t i = 0; i < 2 * COUNT_OF(WAYS); i++) {
    const Settings settings = settings_of(i / 2, i % 2);
    expect(fewest, &settings, STATUS_OPTIMAL, optimum);
    expect(exact, &settings, possible ? STATUS_FEASIBLE : STATUS_INFEASIBLE, barriers);
  }
  problem_free(&problem);
  puzzle_free(fewest);
  puzzle_free(exact);
  memory_free(count);
}

TEST(every_backend_agrees_on_farms) {
  Random random = {10};
  for (int32_t i = 0; i < test_scaled(16); i++) {
    const int32_t width = 4 + random_below(&random, 2), height = 3 + random_below(&random, 2);
    const double density = random_unit(&random);
    Farm farm;
    if (i % 2) {
      const FarmRecipe recipe = {width, height, random_below(&random, 5), density};
      assert_true(farm_generate(&recipe, &random, &farm, &(Error){0}));
    } else {
      farm = random_farm(&random, width, height, i % 8 ? density : 0.03);
    }
    check_farm(&farm, random_below(&random, 6), i % 3 ? NULL : "1,0:3,2");
    farm_free(&farm);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_backend_finds_the_optimum_of_a_multigraph),
      cmocka_unit_test(every_backend_agrees_on_farms),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
