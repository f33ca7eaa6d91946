// The exact methods, against brute force and against GLPK on the textbook model.
#include "driver/cover/scheduler.h"

#include "core/subproblem.h"
#include "encoders/cover/presolve.h"
#include "tests/support/priced_cases.h"
#include "tests/unit.h"

#define AMPLE_MEMORY (1 << 30)
#define GLPK_EXACT_BELOW 100000 // it works in floating point

static Plan plan_for(ModelKind model, Assist assist) {
  const Settings settings = settings_default();
  Plan plan;
  Error error;
  assert_true(plan_for_solving(&plan, &settings, &set_cover_type, &error));
  plan.assist = assist;
  return plan_with_model(&plan, model);
}

// COST_INFINITE for the rare map whose symmetry defeats GLPK.
static Cost textbook_optimum(const SetCover *cover, double seconds) {
  const Problem problem = cover_as_problem(cover);
  const Plan plan = plan_for(MODEL_PROGRAM, ASSIST_NONE);
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
  Error error;
  const Deadline deadline = deadline_in(seconds, NULL);
  assert_true(solve_with_mip(&(Task){&problem, &plan, &incumbent, &deadline}, &error));
  const Cost optimum = incumbent_gap_closed(&incumbent) ? incumbent.upper : COST_INFINITE;
  incumbent_free(&incumbent);
  return optimum;
}

static void assert_settled_truly(Incumbent *incumbent, const SetCover *cover, Cost optimum) {
  assert_true(incumbent_gap_closed(incumbent));
  assert_true(incumbent->lower <= optimum);
  assert_int_equal(incumbent->upper, optimum <= incumbent->goal.limit ? optimum : COST_INFINITE);
  assert_true(incumbent->upper == COST_INFINITE || case_is_cover(cover, &incumbent->best));
  incumbent_free(incumbent);
}

static Cost some_limit(Random *random, Cost optimum) {
  return random_below(random, 2) ? COST_INFINITE : optimum - 1 + random_below(random, 3);
}

static void assert_proven(const SetCover *cover, Cost optimum, Cost limit) {
  const Problem problem = cover_as_problem(cover);
  const Plan plan = plan_for(MODEL_PROGRAM, ASSIST_BOUNDS);
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = limit});
  Scheduler *scheduler =
      scheduler_new(&(Task){&problem, &plan, &incumbent, NULL}, METHODS_ALL, AMPLE_MEMORY);
  while (!incumbent_gap_closed(&incumbent)) {
    Error error;
    assert_true(scheduler_open(scheduler, 150000, &error));
  }
  scheduler_free(scheduler);
  assert_settled_truly(&incumbent, cover, optimum);
}

TEST(presolve_and_the_exact_methods_agree_with_the_textbook_model) {
  Random random = {9};
  for (int32_t i = 0; i < test_scaled(150); i++) {
    const int32_t width = 3 + random_below(&random, 15);
    SetCover cover = i % 5 == 0   ? case_sets(&random, 40, 30 + i % 20, 3 + i % 7)
                     : i % 2 == 0 ? case_map(&random, width, 260 / width)
                                  : case_map(&random, 260 / width, width);
    cover.costs = i % 3 ? NEW(Cost, cover.column_count) : NULL;
    for (int32_t column = 0; cover.costs && column < cover.column_count; column++) {
      cover.costs[column] = (i % 3 == 1 ? 0 : 8) + random_below(&random, 5);
    }
    const Problem problem = cover_as_problem(&cover);
    const Cost optimum = textbook_optimum(&cover, 1);
    if (optimum == COST_INFINITE) {
      set_cover_free(&cover);
      continue;
    }
    Presolved presolved;
    cover_presolve(&problem, &(PresolveOptions){COST_INFINITE, 1, NULL, NULL}, &presolved);
    const Cost rest = optimum - presolved.forced.cost;
    assert_proven(&presolved.kernel.cover, rest, some_limit(&random, rest));
    assert_proven(&cover, optimum, some_limit(&random, optimum));
    presolved_free(&presolved);
    set_cover_free(&cover);
  }
}

TEST(a_problem_too_wide_for_the_frontier_is_still_proven) {
  Random random = {10};
  SetCover cover = case_sets(&random, 400, 14, 8);
  assert_proven(&cover, case_least_cost(&cover), COST_INFINITE);
  set_cover_free(&cover);
}

TEST(without_memory_the_frontier_search_gives_way) {
  Random random = {15};
  for (int32_t i = 0; i < test_scaled(10); i++) {
    SetCover cover = case_sets(&random, 70, 40, 4);
    const Problem problem = cover_as_problem(&cover);
    Incumbent incumbent;
    incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
    Scheduler *scheduler =
        scheduler_new(&(Task){&problem, NULL, &incumbent, NULL}, METHODS_NATIVE, 0);
    Error error;
    assert_true(scheduler_open(scheduler, INT64_MAX, &error));
    scheduler_free(scheduler);
    assert_settled_truly(&incumbent, &cover, textbook_optimum(&cover, 0));
    set_cover_free(&cover);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(presolve_and_the_exact_methods_agree_with_the_textbook_model),
      cmocka_unit_test(a_problem_too_wide_for_the_frontier_is_still_proven),
      cmocka_unit_test(without_memory_the_frontier_search_gives_way),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
