// The prover and its library path, against brute force and against GLPK on the textbook model.
#include "driver/cover/prove.h"

#include "backends/cover/greedy.h"
#include "backends/cover/relaxation.h"
#include "core/cover_part.h"
#include "driver/cover/prove_library.h"
#include "encoders/cover/presolve.h"
#include "tests/support/cover_cases.h"
#include "tests/unit.h"

#define AMPLE_MEMORY (1 << 30)

static Plan plan_for(ModelKind model, Assist assist) {
  const Settings settings = settings_default();
  Plan plan;
  Error error;
  assert_true(plan_for_solving(&plan, &settings, &set_cover_type, &error));
  plan.assist = assist;
  return plan_with_model(&plan, model);
}

// UNBOUNDED for the rare map whose symmetry defeats GLPK.
static int32_t textbook_optimum(const SetCover *cover, double seconds) {
  const Problem problem = cover_as_problem(cover);
  const Plan plan = plan_for(MODEL_PROGRAM, ASSIST_NONE);
  Incumbent incumbent;
  incumbent_init(&incumbent, (Goal){.limit = UNBOUNDED});
  Error error;
  const Deadline deadline = deadline_in(seconds, NULL);
  assert_true(solve_with_glpk(&(Task){&problem, &plan, &incumbent, &deadline}, &error));
  const int32_t optimum = incumbent_gap_closed(&incumbent) ? incumbent.upper : UNBOUNDED;
  incumbent_free(&incumbent);
  return optimum;
}

static void assert_settled_truly(Incumbent *incumbent, const SetCover *cover, int32_t optimum) {
  assert_true(incumbent_gap_closed(incumbent));
  assert_true(incumbent->lower <= optimum);
  assert_int_equal(incumbent->upper, optimum <= incumbent->goal.limit ? optimum : UNBOUNDED);
  assert_true(incumbent->upper == UNBOUNDED || case_is_cover(cover, &incumbent->best));
  incumbent_free(incumbent);
}

static int32_t some_limit(Random *random, int32_t optimum) {
  return random_below(random, 2) ? UNBOUNDED : optimum - 1 + random_below(random, 3);
}

static void assert_proven(const SetCover *cover, int32_t optimum, int32_t limit) {
  const Problem problem = cover_as_problem(cover);
  const Plan plan = plan_for(MODEL_PROGRAM, ASSIST_BOUNDS);
  Incumbent incumbent;
  incumbent_init(&incumbent, (Goal){.limit = limit});
  Prover *prover = prover_new(&(Task){&problem, &plan, &incumbent, NULL}, true, AMPLE_MEMORY);
  while (!incumbent_gap_closed(&incumbent) && prover_has_hope(prover)) {
    Error error;
    assert_true(prover_advance(prover, 5000, &error));
  }
  prover_free(prover);
  assert_settled_truly(&incumbent, cover, optimum);
}

TEST(presolve_and_prover_agree_with_the_textbook_model) {
  Random random = {9};
  for (int32_t i = 0; i < test_scaled(150); i++) {
    const int32_t width = 3 + random_below(&random, 15);
    SetCover cover = i % 5 == 0   ? case_sets(&random, 40, 30 + i % 20, 3 + i % 7)
                     : i % 2 == 0 ? case_map(&random, width, 260 / width)
                                  : case_map(&random, 260 / width, width);
    const Problem problem = cover_as_problem(&cover);
    const int32_t optimum = textbook_optimum(&cover, 1);
    if (optimum == UNBOUNDED) {
      set_cover_free(&cover);
      continue;
    }
    Reduction reduction;
    cover_presolve(&problem, UNBOUNDED, NULL, &reduction);
    const int32_t rest = optimum - reduction.forced.count;
    assert_proven(&reduction.kernel.cover, rest, some_limit(&random, rest));
    assert_proven(&cover, optimum, some_limit(&random, optimum));
    reduction_free(&reduction);
    set_cover_free(&cover);
  }
}

TEST(a_problem_too_wide_for_the_frontier_is_still_proven) {
  Random random = {10};
  SetCover cover = case_sets(&random, 400, 14, 8);
  assert_proven(&cover, case_optimum(&cover), UNBOUNDED);
  set_cover_free(&cover);
}

TEST(without_memory_the_frontier_search_gives_way) {
  Random random = {15};
  for (int32_t i = 0; i < test_scaled(10); i++) {
    SetCover cover = case_sets(&random, 70, 40, 4);
    const Problem problem = cover_as_problem(&cover);
    Incumbent incumbent;
    incumbent_init(&incumbent, (Goal){.limit = UNBOUNDED});
    Prover *prover = prover_new(&(Task){&problem, NULL, &incumbent, NULL}, false, 0);
    Error error;
    assert_true(prover_advance(prover, INT64_MAX, &error));
    prover_free(prover);
    assert_settled_truly(&incumbent, &cover, textbook_optimum(&cover, 0));
    set_cover_free(&cover);
  }
}

TEST(both_libraries_prove_what_the_duals_leave) {
  Random random = {11};
  int32_t columns_fixed = 0;
  for (int32_t i = 0; i < test_scaled(300); i++) {
    SetCover cover = case_small(&random);
    if (cover.row_count == 0) {
      set_cover_free(&cover);
      continue;
    }
    const int32_t optimum = case_optimum(&cover);
    int32_t *duals = NEW(int32_t, cover.row_count);
    Relaxation *relaxation = relaxation_new(&cover);
    relaxation_run(relaxation, 100, 1);
    relaxation_duals(relaxation, duals);
    relaxation_free(relaxation);
    Solution known = {0};
    cover_greedy(&cover, &known);

    Reduction fixed = cover_fix_by_duals(&cover, duals, &known, NULL);
    assert_int_equal(case_optimum(&fixed.kernel.cover) + fixed.forced.count, optimum);
    const Problem problem = cover_as_problem(&cover);
    Reduction plain;
    cover_presolve(&problem, UNBOUNDED, NULL, &plain);
    columns_fixed += plain.kernel.cover.column_count - fixed.kernel.cover.column_count;
    reduction_free(&plain);
    reduction_free(&fixed);

    const Plan plan =
        plan_for(i % 2 ? MODEL_PROGRAM : MODEL_CNF, i % 4 < 2 ? ASSIST_NONE : ASSIST_BOUNDS);
    Incumbent incumbent;
    incumbent_init(&incumbent, (Goal){.limit = some_limit(&random, optimum)});
    incumbent_offer(&incumbent, &known, NULL);
    Error error;
    assert_true(prove_with_library(&(Task){&problem, &plan, &incumbent, NULL}, duals, &error));
    assert_settled_truly(&incumbent, &cover, optimum);
    vec_free(&known);
    memory_free(duals);
    set_cover_free(&cover);
  }
  assert_true(columns_fixed > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(presolve_and_prover_agree_with_the_textbook_model),
      cmocka_unit_test(a_problem_too_wide_for_the_frontier_is_still_proven),
      cmocka_unit_test(without_memory_the_frontier_search_gives_way),
      cmocka_unit_test(both_libraries_prove_what_the_duals_leave),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
