// The portfolio and its heuristics, against brute force and the exact frontier search.
#include "backends/cover/lagrangian.h"
#include "backends/cover/strips.h"
#include "core/subproblem.h"
#include "driver/cover/portfolio.h"
#include "tests/support/frontier_solve.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

typedef struct {
  Problem problem;
  Plan plan;
  Incumbent incumbent;
  Task task;
} Run;

static void run_init(Run *run, const SetCover *cover, Goal goal, int32_t threads) {
  Settings settings = settings_default();
  settings.threads = threads;
  settings.gap = goal.gap;
  Error error;
  assert_true(plan_for_solving(&run->plan, &settings, &set_cover_type, &error));
  run->problem = cover_as_problem(cover);
  incumbent_init(&run->incumbent, &run->problem, goal);
  run->task = (Task){&run->problem, &run->plan, &run->incumbent, NULL};
}

static void run_solver(Run *run, TaskSolver *solve) {
  Error error;
  assert_true(solve(&run->task, &error));
  assert_true(incumbent_gap_closed(&run->incumbent));
  assert_true(run->incumbent.upper == COST_INFINITE ||
              case_is_cover(&run->problem.cover, &run->incumbent.best));
}

static const Goal best = {.limit = COST_INFINITE};

TEST(both_portfolios_find_the_optimum_or_refute_a_limit) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    SetCover cover = case_priced(&random);
    const Cost optimum = case_least_cost(&cover);
    const bool refutes = i % 3 == 0 && optimum > 0;
    Run run;
    run_init(&run, &cover, refutes ? (Goal){optimum - 1, .any_will_do = true} : best, 1 + i % 4);
    run_solver(&run, i % 2 ? cover_solve_auto : cover_solve_native);
    assert_int_equal(run.incumbent.lower, optimum);
    assert_int_equal(run.incumbent.upper, refutes ? COST_INFINITE : optimum);
    incumbent_free(&run.incumbent);
    set_cover_free(&cover);
  }
}

TEST(an_empty_row_is_infeasible) {
  const int32_t rows[] = {0, 1, -1, -1};
  SetCover cover = case_listed(rows, COUNT_OF(rows), 2);
  Run run;
  run_init(&run, &cover, best, 1);
  cover_start(&run.task);
  run_solver(&run, cover_solve_native);
  assert_int_equal(run.incumbent.lower, COST_INFINITE);
  incumbent_free(&run.incumbent);
  set_cover_free(&cover);
}

TEST(a_start_has_no_bound_and_no_credit) {
  Random random = {2};
  for (int32_t side = 20; side <= 60; side += 20) {
    SetCover cover = case_map(&random, side, side);
    Run run;
    run_init(&run, &cover, best, 1);
    cover_start(&run.task);
    assert_true(case_is_cover(&cover, &run.incumbent.best));
    assert_int_equal(run.incumbent.lower, 0);
    assert_int_equal(run.incumbent.statistics->credits.count, 0);
    incumbent_free(&run.incumbent);
    set_cover_free(&cover);
  }
}

static Cost exact_optimum(const SetCover *cover) {
  IntVec solution;
  assert_true(cover_frontier_solve(cover, (FrontierLimits){1 << 20, INT64_MAX, NULL}, &solution));
  const Cost optimum = case_cost_of(cover, &solution);
  vec_free(&solution);
  return optimum;
}

TEST(the_heuristics_bracket_the_optimum_and_mostly_meet_it) {
  Random random = {3};
  const int32_t cases = test_scaled(20);
  int32_t met = 0;
  for (int32_t i = 0; i < cases; i++) {
    SetCover cover = case_map(&random, 10 + random_below(&random, 8), 18);
    if (i % 3 == 2) {
      case_add_costs(&random, &cover);
    }
    const Cost optimum = exact_optimum(&cover);
    Run run;
    run_init(&run, &cover, best, 1);
    Scheduler *scheduler = scheduler_new(&run.task, METHODS_HEURISTIC, i % 10 ? 1 << 30 : 0);
    for (int32_t step = 0; optimum > 0 && step < 100 && !incumbent_gap_closed(&run.incumbent);
         step++) {
      assert_true(scheduler_turn(scheduler, 1000000, 1, &(Error){0}));
      assert_true(run.incumbent.upper == COST_INFINITE ||
                  case_is_cover(&cover, &run.incumbent.best));
      assert_in_range(optimum, run.incumbent.lower, run.incumbent.upper);
    }
    met += incumbent_gap_closed(&run.incumbent);
    scheduler_free(scheduler);
    incumbent_free(&run.incumbent);
    set_cover_free(&cover);
  }
  assert_true(met > cases / 2);
}

TEST(every_level_of_strips_is_true_however_little_memory_it_has) {
  Random random = {5};
  for (int32_t i = 0; i < test_scaled(6); i++) {
    SetCover cover = case_map(&random, 16, 22);
    if (i % 3 == 2) {
      case_add_costs(&random, &cover);
    }
    const Cost optimum = exact_optimum(&cover);
    Layout layout = layout_new(&cover);
    const int64_t spare = i % 2 ? 1 << 30 : 20000;
    Lagrangian *strips = lagrangian_new(&cover, &layout, spare);
    Duals duals = case_duals(&cover, 400);
    Cost bound = 0;
    for (int32_t step = 0; step < 120; step++) {
      const Cost next = lagrangian_step(strips, &duals, 1, NULL).bound;
      assert_in_range(next, bound, optimum);
      bound = next;
    }
    assert_true(i % 2 == 0 || cover.costs || bound == optimum);
    duals_free(&duals);
    lagrangian_free(strips);
    layout_free(&layout);
    set_cover_free(&cover);
  }
}

// Adds a problem's rows to `whole`, with columns of their own.
static void append(SetCover *whole, const SetCover *part) {
  const Lists *columns = &part->columns_of_row;
  for (int32_t row = 0; row < part->row_count; row++) {
    for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
      vec_push(&whole->columns_of_row.items, whole->column_count + *at);
    }
    lists_close(&whole->columns_of_row);
  }
  whole->column_count += part->column_count;
}

// With no opening and short turns, components close one by one.
static bool solve_in_short_turns(const Task *task, Error *error) {
  return cover_solve_by_schedule(task, (CoverSchedule){METHODS_NATIVE, 0, 2e5, INT64_MAX}, error);
}

TEST(components_that_take_turns_add_up) {
  Random random = {4};
  for (int32_t i = 0; i < test_scaled(12); i++) {
    SetCover cover = {0};
    int32_t optimum = 0;
    for (int32_t parts = 1 + i % 4; parts > 0; parts--) {
      SetCover part = case_sets(&random, parts == 4 ? 600 : 80, 20, 9);
      optimum += case_optimum(&part);
      append(&cover, &part);
      set_cover_free(&part);
    }
    set_cover_index(&cover);
    Run run;
    const bool refutes = i % 5 == 0;
    run_init(&run, &cover, refutes ? (Goal){optimum - 1, .any_will_do = true} : best, 1 + i % 3);
    run.plan.settings.memory_limit *= i % 7 > 2;
    run_solver(&run, solve_in_short_turns);
    assert_int_equal(run.incumbent.upper, refutes ? COST_INFINITE : optimum);
    assert_int_equal(run.incumbent.lower, optimum);
    incumbent_free(&run.incumbent);
    set_cover_free(&cover);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_portfolios_find_the_optimum_or_refute_a_limit),
      cmocka_unit_test(an_empty_row_is_infeasible),
      cmocka_unit_test(a_start_has_no_bound_and_no_credit),
      cmocka_unit_test(the_heuristics_bracket_the_optimum_and_mostly_meet_it),
      cmocka_unit_test(every_level_of_strips_is_true_however_little_memory_it_has),
      cmocka_unit_test(components_that_take_turns_add_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
