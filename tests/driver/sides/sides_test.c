// Covers with side rules through the program, presolve and every backend, against brute force.
#include "driver/pipeline.h"
#include "driver/sides/methods.h"
#include "encoders/sides/presolve.h"
#include "tests/support/side_cases.h"
#include "tests/unit.h"

#include <string.h>

static bool has_small_numbers(const SetCover *cover) {
  Cost most = cover->sides.budget;
  for (int32_t item = 0; item < set_cover_item_count(cover); item++) {
    most = MAX(most, set_cover_item_cost(cover, item));
  }
  return most < 100;
}

// Returns the optimum within the limit, or COST_INFINITE.
static Cost solve(const SetCover *cover, const Settings *settings, Cost limit) {
  const Problem problem = cover_as_problem(cover);
  Plan plan;
  Error error;
  assert_true(plan_for_solving(&plan, settings, &set_cover_type, &error));
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = limit});
  assert_true(pipeline_run(&(Task){&problem, &plan, &incumbent, NULL}, &error));
  assert_true(incumbent_gap_closed(&incumbent));
  const Cost found = incumbent.upper;
  assert_true(incumbent.lower <= found);
  assert_true(found == COST_INFINITE || side_case_objective(cover, &incumbent.best) == found);
  incumbent_free(&incumbent);
  return found;
}

TEST(the_programs_optima_are_the_covers_one_to_one) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(300); i++) {
    SetCover cover = side_case_small(&random);
    const Problem problem = cover_as_problem(&cover);
    Program program = set_cover_program(&cover);
    const Cost optimum = side_case_optimum(&cover, 0, 0);
    for (uint32_t bits = 0; program.column_count <= 12 && !(bits >> program.column_count); bits++) {
      bool values[12];
      for (int32_t item = 0; item < program.column_count; item++) {
        values[item] = bits >> item & 1;
      }
      IntVec items = vec_from_marks(values, program.column_count);
      IntVec exact = set_cover_complete(&cover, &items);
      const Cost cost = problem_cost(&problem, &items), truth = side_case_objective(&cover, &items);
      const bool is_exact =
          exact.count == items.count && cost == truth &&
          (items.count == 0 || !memcmp(exact.at, items.at, (size_t)items.count * sizeof *items.at));
      assert_true(program_holds(&program, values) ? is_exact || (truth < cost && cost > optimum)
                                                  : !is_exact);
      vec_free(&items);
      vec_free(&exact);
    }
    program_free(&program);
    set_cover_free(&cover);
  }
}

TEST(presolve_keeps_the_optimum_under_any_fates) {
  Random random = {2};
  for (int32_t i = 0; i < test_scaled(1000); i++) {
    SetCover cover = side_case_small(&random);
    uint8_t fates[16] = {FATE_OPEN};
    uint32_t bits[3] = {0};
    for (int32_t column = 0; i % 2 && column < cover.column_count; column++) {
      fates[column] = (uint8_t)(random_below(&random, 4) ? 0 : random_below(&random, 3));
      bits[fates[column]] |= 1U << column;
    }
    Presolved presolved;
    side_cover_reduce(&cover, fates, i % 5 ? REDUCE_FULLY : REDUCE_BY_INFERENCE, NULL, &presolved);
    const SetCover *kernel = &presolved.kernel.cover;
    assert_int_equal(cost_plus(side_case_optimum(kernel, 0, 0), presolved.forced.cost),
                     side_case_optimum(&cover, bits[FATE_TAKEN], bits[FATE_RULED_OUT]));
    presolved_free(&presolved);
    set_cover_free(&cover);
  }
}

TEST(every_backend_finds_the_optimum_or_refutes_a_limit) {
  static const char *const backends[] = {"native", "auto", "glpk", "picosat"};
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(800); i++) {
    SetCover cover = side_case_small(&random);
    const Cost optimum = side_case_optimum(&cover, 0, 0);
    Settings settings = settings_default();
    settings.backend = backends[i % (has_small_numbers(&cover) ? 4 : 2)];
    settings.presolve = random_below(&random, 4) > 0;
    settings.assist = (Assist)random_below(&random, ASSIST_BOUNDS + 1);
    const bool refutes = random_below(&random, 3) == 0;
    assert_int_equal(solve(&cover, &settings, cost_less(optimum, refutes)),
                     refutes ? COST_INFINITE : optimum);
    set_cover_free(&cover);
  }
}

// Branch and bound, with no other method beside it.
static Cost split(const SetCover *cover, int32_t *nodes) {
  const Problem problem = cover_as_problem(cover);
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
  Component component = {.task = {&problem, NULL, &incumbent, NULL}, .cover = cover};
  MethodState *state = memory_zeroed(1, splitting_method.state_size);
  state->component = &component;
  for (*nodes = 0; !incumbent_gap_closed(&incumbent); ++*nodes) {
    assert_true(splitting_method.step(state, &(MethodStep){0}));
  }
  return incumbent.upper;
}

typedef struct {
  Work work;
  const SetCover *cover;
  Cost optimum;
  int32_t nodes;
} Splitting;

// A method's memory goes with its scope.
static bool split_apart(Work *work, Error *error) {
  (void)error;
  Splitting *splitting = CONTAINER_OF(work, Splitting, work);
  splitting->optimum = split(splitting->cover, &splitting->nodes);
  return true;
}

TEST(the_portfolio_and_branch_and_bound_agree_with_glpk_on_maps) {
  Random random = {4};
  int32_t branched = 0;
  for (int32_t i = 0; i < test_scaled(30); i++) {
    SetCover cover = side_case_map(&random, 6 + i % 3);
    Settings settings = settings_default();
    settings.backend = "native";
    const Cost optimum = solve(&cover, &settings, COST_INFINITE);
    Splitting splitting = {{split_apart}, .cover = &cover};
    assert_true(memory_run_apart(&splitting.work, &(Error){0}));
    assert_int_equal(splitting.optimum, optimum);
    branched += splitting.nodes > 1;
    settings.backend = "glpk";
    settings.presolve = false;
    assert_true(!has_small_numbers(&cover) || solve(&cover, &settings, COST_INFINITE) == optimum);
    set_cover_free(&cover);
  }
  assert_true(branched > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_programs_optima_are_the_covers_one_to_one),
      cmocka_unit_test(presolve_keeps_the_optimum_under_any_fates),
      cmocka_unit_test(every_backend_finds_the_optimum_or_refutes_a_limit),
      cmocka_unit_test(the_portfolio_and_branch_and_bound_agree_with_glpk_on_maps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
