// Fails each request for memory of a small solve in turn, those of PicoSAT among them. Whatever is
// left of the result must be true, and nothing may stay behind.
#include "core/subproblem.h"
#include "driver/cover/portfolio.h"
#include "driver/solve.h"
#include "tests/support/cover_cases.h"
#include "tests/support/sample_puzzles.h"
#include "tests/unit.h"

#include <string.h>

typedef struct {
  Work work;
  const Puzzle *puzzle;
  Settings settings;
  Result result;
} PuzzleSolve;

static bool run_puzzle_solve(Work *work, Error *error) {
  PuzzleSolve *solve = CONTAINER_OF(work, PuzzleSolve, work);
  return solve_puzzle(solve->puzzle, &solve->settings, NULL, NULL, &solve->result, error);
}

static void assert_true_result(const Result *result, Cost optimum) {
  assert_true(result->failure.kind == ERROR_MEMORY ||
              (result->failure.kind == ERROR_NONE && result->status == STATUS_OPTIMAL));
  assert_true(result->status == STATUS_UNKNOWN || result_has_answer(result));
  assert_true(result->lower_bound <= optimum || result->lower_bound == COST_INFINITE);
  assert_true(result->status != STATUS_OPTIMAL || result->objective == optimum);
}

// Returns whether the request was reached.
static bool fail_request(PuzzleSolve solve, Cost optimum, int64_t ordinal) {
  MemoryScope *scope = memory_scope_new(MEMORY_NO_LIMIT);
  memory_scope_fail_request(scope, ordinal);
  assert_true(memory_scope_run(scope, &solve.work, &(Error){0}));
  const bool reached = !memory_scope_failure_is_pending(scope);
  assert_true_result(&solve.result, optimum);
  assert_true(reached || solve.result.status == STATUS_OPTIMAL);
  result_free(&solve.result);
  assert_int_equal(memory_scope_used(scope), 0);
  memory_scope_free(scope);
  return reached;
}

// The native backend refuses a general model.
static bool is_taken(PuzzleSolve solve) {
  Error error = {0};
  const bool taken = run_puzzle_solve(&solve.work, &error);
  assert_true(taken || strstr(error.message, "the native backend"));
  result_free(&solve.result);
  return taken;
}

TEST(each_request_fails_in_turn_for_every_problem_and_backend) {
  for (size_t sample = 0; sample < SAMPLE_PUZZLE_COUNT; sample++) {
    Puzzle *puzzle = sample_puzzle(sample);
    const Cost optimum = sample_optimum(puzzle);
    for (size_t backend = 0; backend_at(backend); backend++) {
      for (int32_t presolve = 0; presolve < 2; presolve++) {
        PuzzleSolve solve = {{run_puzzle_solve}, puzzle, .settings = settings_default()};
        solve.settings.backend = backend_at(backend)->name;
        solve.settings.presolve = presolve;
        solve.settings.threads = 1 + presolve;
        solve.settings.time_limit = 0;
        if (!is_taken(solve)) {
          continue;
        }
        int64_t ordinal = 1;
        while (fail_request(solve, optimum, ordinal)) {
          ordinal++;
        }
        assert_true(ordinal > 10);
      }
    }
    puzzle_free(puzzle);
  }
}

typedef struct {
  Work work;
  Task task;
} PortfolioSolve;

// Without an opening the heuristics run too, beside the exact methods.
static bool run_portfolio(Work *work, Error *error) {
  return cover_solve_by_schedule(&CONTAINER_OF(work, PortfolioSolve, work)->task,
                                 (CoverSchedule){METHODS_NATIVE, 0, 1e6, INT64_MAX}, error);
}

// Returns whether the request was reached, and counts the solves that ended well in spite of it.
static bool fail_in_portfolio(const Problem *problem, const Plan *plan, Cost optimum,
                              int64_t ordinal, int32_t *survived) {
  Incumbent incumbent;
  incumbent_init(&incumbent, problem, (Goal){.limit = COST_INFINITE});
  PortfolioSolve solve = {{run_portfolio}, {problem, plan, &incumbent, NULL}};
  MemoryScope *scope = memory_scope_new(MEMORY_NO_LIMIT);
  memory_scope_fail_request(scope, ordinal);
  Error error = {0};
  const bool solved = memory_scope_run(scope, &solve.work, &error);
  const bool reached = !memory_scope_failure_is_pending(scope);
  assert_true(solved ? incumbent_gap_closed(&incumbent) : reached && error.kind == ERROR_MEMORY);
  memory_scope_free(scope);
  assert_in_range(optimum, incumbent.lower, incumbent.upper);
  assert_true(incumbent.upper == COST_INFINITE || case_is_cover(&problem->cover, &incumbent.best));
  *survived += reached && solved;
  incumbent_free(&incumbent);
  return reached;
}

TEST(a_method_that_runs_out_of_memory_gives_way_to_the_others) {
  Random random = {7};
  for (int32_t i = 0; i < 4; i++) {
    SetCover cover = i < 2 ? case_map(&random, 9, 9) : case_sets(&random, 30, 16, 4);
    const Problem problem = cover_as_problem(&cover);
    const Cost optimum = case_optimum(&cover);
    Settings settings = settings_default();
    settings.threads = 1 + i % 2;
    Plan plan;
    assert_true(plan_for_solving(&plan, &settings, problem.type, &(Error){0}));
    int32_t survived = 0;
    for (int64_t ordinal = 1; fail_in_portfolio(&problem, &plan, optimum, ordinal, &survived);) {
      ordinal++;
    }
    assert_true(survived > 0);
    set_cover_free(&cover);
  }
}

// The limits rise until GLPK, and not what comes before it, is what meets them.
static bool meets_limit_in_glpk(const Puzzle *puzzle) {
  Settings settings = settings_default();
  settings.backend = "glpk";
  settings.presolve = false;
  settings.caps_memory = true;
  settings.time_limit = 0;
  bool met = false, ran_out = true;
  for (settings.memory_limit = 1 << 20; ran_out && !met;
       settings.memory_limit += settings.memory_limit / 4) {
    PuzzleSolve solve = {{run_puzzle_solve}, puzzle, .settings = settings};
    MemoryScope *scope = memory_scope_new(MEMORY_NO_LIMIT);
    assert_true(memory_scope_run(scope, &solve.work, &(Error){0}));
    ran_out = solve.result.failure.kind == ERROR_MEMORY;
    met = ran_out && strstr(solve.result.failure.message, "GLPK");
    assert_true(!ran_out || solve.result.status == STATUS_UNKNOWN);
    result_free(&solve.result);
    assert_int_equal(memory_scope_used(scope), 0);
    memory_scope_free(scope);
  }
  return met;
}

TEST(glpk_runs_into_its_own_limit_on_every_problem) {
  for (size_t sample = 0; sample < LARGE_PUZZLE_COUNT; sample++) {
    Puzzle *puzzle = large_puzzle(sample);
    assert_true(meets_limit_in_glpk(puzzle));
    puzzle_free(puzzle);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_request_fails_in_turn_for_every_problem_and_backend),
      cmocka_unit_test(a_method_that_runs_out_of_memory_gives_way_to_the_others),
      cmocka_unit_test(glpk_runs_into_its_own_limit_on_every_problem),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
