// Solving in parts, with brute force in the library's place.
#include "driver/cover/parts.h"

#include "backends/cover/greedy.h"
#include "core/subproblem.h"
#include "tests/support/cover_cases.h"
#include "tests/unit.h"

static bool solve_by_force(const Task *task, Error *error) {
  (void)error;
  const SetCover *cover = &task->problem->cover;
  Lists components = cover_components(cover);
  assert_true(components.count <= 1);
  lists_free(&components);
  IntVec solution = case_brute_force(cover);
  incumbent_model(task->incumbent, (ModelSize){.constraints = cover->row_count});
  incumbent_offer(task->incumbent, &solution, "force");
  incumbent_raise_bound(task->incumbent, solution.count, "force");
  vec_free(&solution);
  return true;
}

// Like a library that runs out of time on some parts.
static bool solve_some(const Task *task, Error *error) {
  return task->problem->cover.row_count % 2 || solve_by_force(task, error);
}

static bool refuse(const Task *task, Error *error) {
  (void)task;
  return FAIL(error, ERROR_FAILURE, "refused");
}

static bool solve_in_parts(const SetCover *cover, Goal goal, bool with_start, TaskSolver *solve,
                           Incumbent *incumbent) {
  const Problem problem = cover_as_problem(cover);
  const Plan plan = {.assist = ASSIST_NONE};
  incumbent_init(incumbent, &problem, goal);
  IntVec start = {0};
  if (with_start && cover_greedy(cover, &start)) {
    incumbent_offer(incumbent, &start, NULL);
  }
  vec_free(&start);
  Error error;
  return cover_solve_in_parts(&(Task){&problem, &plan, incumbent, NULL}, solve, &error);
}

// Several small problems side by side.
static SetCover scattered(Random *random, int32_t pieces, int32_t *optimum) {
  SetCover cover = {0};
  *optimum = 0;
  for (int32_t i = 0; i < pieces; i++) {
    SetCover piece = case_sets(random, 1 + random_below(random, 12), 7, 3);
    *optimum += case_optimum(&piece);
    for (int32_t row = 0; row < piece.row_count; row++) {
      for (int32_t k = 0; k < lists_size(&piece.columns_of_row, row); k++) {
        vec_push(&cover.columns_of_row.items,
                 lists_begin(&piece.columns_of_row, row)[k] * pieces + i);
      }
      lists_close(&cover.columns_of_row);
    }
    cover.column_count += piece.column_count;
    set_cover_free(&piece);
  }
  set_cover_index(&cover);
  return cover;
}

TEST(every_goal_is_reached_and_no_claim_is_false) {
  Random random = {12};
  for (int32_t i = 0; i < test_scaled(2000); i++) {
    int32_t optimum = 0;
    SetCover cover = scattered(&random, 1 + random_below(&random, 6), &optimum);
    const Goal goal = {
        .limit = random_below(&random, 2) ? COST_INFINITE : optimum - 2 + random_below(&random, 5),
        .any_will_do = random_below(&random, 4) == 0,
        .gap = random_below(&random, 4) ? 0 : 0.3,
    };
    const bool finishes = i % 3 > 0;
    Incumbent incumbent;
    assert_true(
        solve_in_parts(&cover, goal, i % 2, finishes ? solve_by_force : solve_some, &incumbent));
    assert_true(incumbent.lower <= optimum);
    assert_true(incumbent.upper == COST_INFINITE || case_is_cover(&cover, &incumbent.best));
    assert_true(incumbent_gap_closed(&incumbent) || !finishes);
    incumbent_free(&incumbent);
    set_cover_free(&cover);
  }
}

TEST(many_parts_add_up) {
  int32_t optimum = 0;
  SetCover cover = scattered(&(Random){13}, 5000, &optimum);
  Incumbent incumbent;
  assert_true(
      solve_in_parts(&cover, (Goal){.limit = COST_INFINITE}, true, solve_by_force, &incumbent));
  assert_int_equal(incumbent.upper, optimum);
  assert_int_equal(incumbent.lower, optimum);
  assert_int_equal(incumbent.statistics->model.constraints, cover.row_count);
  assert_string_equal(incumbent.statistics->credits.entries[0].name, "force");
  incumbent_free(&incumbent);
  assert_false(solve_in_parts(&cover, (Goal){.limit = COST_INFINITE}, true, refuse, &incumbent));
  incumbent_free(&incumbent);
  set_cover_free(&cover);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_goal_is_reached_and_no_claim_is_false),
      cmocka_unit_test(many_parts_add_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
