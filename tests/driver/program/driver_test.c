// 0-1 programs through the whole pipeline, on every backend, against brute force.
#include "core/program_as_cover.h"
#include "driver/pipeline.h"
#include "encoders/program/presolve.h"
#include "tests/support/program_cases.h"
#include "tests/unit.h"

#include <string.h>

static const Magnitudes sizes[] = {{1, 1}, {3, 0}, {5, 9}, {50, 1000000}, {1000000000, 1000000000}};

static Settings settings_for(const char *backend, int32_t variant) {
  Settings settings = settings_default();
  settings.backend = backend;
  settings.presolve = variant % 2;
  settings.threads = 1 + variant / 2 % 2;
  return settings;
}

// The caller frees the incumbent.
static bool run(const Problem *problem, const Settings *settings, Cost limit, Incumbent *incumbent,
                Error *error) {
  Plan plan;
  assert_true(plan_for_solving(&plan, settings, &program_type, error));
  incumbent_init(incumbent, problem, (Goal){.limit = limit});
  return pipeline_run(&(Task){problem, &plan, incumbent, NULL}, error);
}

static void assert_solves(const Problem *problem, const Settings *settings, Cost optimum,
                          Cost limit) {
  Incumbent incumbent;
  Error error;
  assert_true(run(problem, settings, limit, &incumbent, &error));
  program_case_assert_sound(&incumbent, optimum);
  assert_true(incumbent_gap_closed(&incumbent));
  incumbent_free(&incumbent);
}

static void assert_all_solve(Problem *problem, int32_t variant, bool with_native) {
  const Cost optimum = program_case_optimum(&problem->program);
  const Cost limit = variant % 7 < 5 ? COST_INFINITE : cost_less(optimum, variant % 7 - 5);
  for (size_t i = 0; backend_at(i); i++) {
    if (with_native || strcmp(backend_at(i)->name, "native") != 0) {
      const Settings settings = settings_for(backend_at(i)->name, variant);
      assert_solves(problem, &settings, optimum, limit);
    }
  }
  problem_free(problem);
}

TEST(every_backend_finds_the_optimum) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(700); i++) {
    Problem problem = program_case(&random, sizes[(size_t)i % COUNT_OF(sizes)]);
    assert_all_solve(&problem, i, false);
  }
}

// The native backend would refuse one that was not recognised.
TEST(a_disguised_cover_gets_the_cover_engine) {
  Random random = {2};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    Problem problem = program_case_of_cover(&random, sizes[(size_t)i % COUNT_OF(sizes)].cost);
    assert_all_solve(&problem, i, i % 2);
  }
}

TEST(presolve_keeps_the_optimum_and_shrinks) {
  Random random = {3};
  int64_t before = 0, after = 0;
  for (int32_t i = 0; i < test_scaled(4000); i++) {
    Problem problem = program_case(&random, sizes[(size_t)i % COUNT_OF(sizes)]), cover;
    Presolved presolved;
    program_presolve(&problem, &(PresolveOptions){.bound = COST_INFINITE}, &presolved);
    const Cost optimum = program_case_optimum(&presolved.kernel.program);
    assert_int_equal(cost_plus(optimum, presolved.forced.cost),
                     program_case_optimum(&problem.program));
    assert_true(presolved.lower_bound <= optimum);
    if (program_as_cover(&presolved.kernel, &cover)) {
      Program again = set_cover_program(&cover.cover);
      assert_int_equal(program_case_optimum(&again), optimum);
      program_free(&again);
      problem_free(&cover);
    }
    before += problem.program.terms.items.count;
    after += presolved.kernel.program.terms.items.count;
    presolved_free(&presolved);
    problem_free(&problem);
  }
  assert_true(2 * after < before);
}

// Rows of three columns in a ring, each of which takes exactly one.
static Problem ring(int32_t count) {
  Problem problem = {.type = &program_type, .limit = COST_INFINITE, .program = {0}};
  for (int32_t i = 0; i < count; i++) {
    program_column(&problem.program, (Column){0});
    for (int32_t step = 0; step < 3; step++) {
      program_term(&problem.program, (i + step) % count, 1);
    }
    program_row(&problem.program, (Name){0}, EQUAL, 1);
  }
  return problem;
}

TEST(native_refuses_a_general_model) {
  Problem problem = ring(6);
  const Settings settings = settings_for("native", 1);
  Incumbent incumbent;
  Error error;
  assert_false(run(&problem, &settings, COST_INFINITE, &incumbent, &error));
  assert_int_equal(error.kind, ERROR_INPUT);
  assert_non_null(strstr(error.message, "only if it is a set cover"));
  incumbent_free(&incumbent);
  problem_free(&problem);
}

TEST(a_library_without_enough_memory_gives_way) {
  Problem problem = ring(1500);
  for (int32_t variant = 0; variant < 4; variant++) {
    Settings settings = settings_for("glpk", variant);
    settings.memory_limit = 1900 << 10; // of which GLPK can use only whole megabytes
    Incumbent incumbent;
    Error error;
    assert_false(run(&problem, &settings, COST_INFINITE, &incumbent, &error));
    assert_int_equal(error.kind, ERROR_MEMORY);
    incumbent_free(&incumbent);
    settings.backend = "auto";
    assert_solves(&problem, &settings, 0, COST_INFINITE);
    settings.memory_limit = 1 << 10;
    assert_false(run(&problem, &settings, COST_INFINITE, &incumbent, &error));
    assert_int_equal(error.kind, ERROR_MEMORY);
    incumbent_free(&incumbent);
  }
  problem_free(&problem);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_backend_finds_the_optimum),
      cmocka_unit_test(a_disguised_cover_gets_the_cover_engine),
      cmocka_unit_test(presolve_keeps_the_optimum_and_shrinks),
      cmocka_unit_test(native_refuses_a_general_model),
      cmocka_unit_test(a_library_without_enough_memory_gives_way),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
