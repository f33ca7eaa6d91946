// Every search, with every counter and encoding, against brute force on covers and the native
// methods on cuts and routes; and what happens when memory or time is short.
#include "backends/sat/solver.h"
#include "base/random.h"
#include "driver/model.h"
#include "driver/task.h"
#include "tests/unit.h"

#include <string.h>

typedef struct {
  Cost lower, upper;
  Statistics statistics;
} Outcome;

// Rows draw their columns from a window, so that the problem has regions.
static Problem random_cover(Random *random, int32_t columns, int32_t rows) {
  Problem problem = {.type = &set_cover_type, .limit = COST_INFINITE};
  SetCover *cover = &problem.cover;
  *cover = (SetCover){.column_count = columns, .row_prefix = "row", .column_prefix = "x"};
  for (int32_t row = 0; row < rows; row++) {
    const int32_t first = random_below(random, columns);
    for (int32_t column = first; column < MIN(first + 6, columns); column++) {
      if (column == first || random_below(random, 2)) {
        vec_push(&cover->columns_of_row.items, column);
      }
    }
    lists_close(&cover->columns_of_row);
  }
  set_cover_index(cover);
  return problem;
}

static bool covers(const SetCover *cover, uint32_t chosen) {
  for (int32_t row = 0; row < cover->row_count; row++) {
    uint32_t columns = 0;
    for (int32_t i = 0; i < lists_size(&cover->columns_of_row, row); i++) {
      columns |= 1U << lists_begin(&cover->columns_of_row, row)[i];
    }
    if (!(columns & chosen)) {
      return false;
    }
  }
  return true;
}

static Cost smallest_cover(const SetCover *cover) {
  Cost best = COST_INFINITE;
  for (uint32_t chosen = 0; chosen < 1U << cover->column_count; chosen++) {
    Cost cost = 0;
    for (int32_t column = 0; column < cover->column_count; column++) {
      cost += (chosen >> column) & 1 ? set_cover_cost(cover, column) : 0;
    }
    if (cost < best && covers(cover, chosen)) {
      best = cost;
    }
  }
  return best;
}

static Problem random_cut(Random *random) {
  const int32_t vertices = 2 + random_below(random, 6);
  const int32_t edges = random_below(random, 24);
  const bool rooted = random_below(random, 2);
  const GraphCut cut = {.vertex_count = vertices,
                        .edge_count = edges,
                        .edges = NEW(Edge, edges),
                        .vertex_at = NEW(Point, vertices),
                        .source = rooted ? 0 : NO_VERTEX,
                        .sink = rooted ? 1 : NO_VERTEX};
  for (int32_t vertex = 0; vertex < vertices; vertex++) {
    cut.vertex_at[vertex] = (Point){vertex % 3, vertex / 3};
  }
  for (int32_t edge = 0; edge < edges; edge++) {
    const int32_t from = random_below(random, vertices);
    cut.edges[edge] = (Edge){from, (from + 1 + random_below(random, vertices - 1)) % vertices};
  }
  return (Problem){.type = &graph_cut_type, .limit = COST_INFINITE, .cut = cut};
}

static Problem random_reach(Random *random) {
  enum { WIDTH = 4, HEIGHT = 3, TILES = WIDTH * HEIGHT, HORIZON = 9 };
  const Reach reach = {.width = WIDTH,
                       .height = HEIGHT,
                       .horizon = HORIZON,
                       .floor = NEW(bool, TILES),
                       .states = NEW(uint8_t, (HORIZON + 1) * TILES),
                       .prune = random_below(random, 2)};
  memset(reach.floor, true, TILES);
  for (int32_t state = TILES; state < (HORIZON + 1) * TILES; state++) {
    if (random_below(random, 4) == 0) {
      reach.states[state] = REACH_BLOCKED;
    } else if (state % TILES == TILES - 1) {
      reach.states[state] = REACH_GOAL;
    }
  }
  return (Problem){.type = &reach_type, .limit = HORIZON, .reach = reach};
}

static Plan plan_for(const Problem *problem) {
  const ProblemDriver *driver = driver_for(problem->type);
  return (Plan){.settings = settings_default(),
                .driver = driver,
                .backend = backend_for(MODEL_CNF),
                .model = MODEL_CNF,
                .encoding = driver->encodings[0],
                .assist = ASSIST_NONE};
}

static Outcome run(TaskSolver *solve, const Problem *problem, const Plan *plan, Goal goal) {
  Incumbent incumbent;
  incumbent_init(&incumbent, problem, goal);
  IntVec start = {0};
  if (plan->assist != ASSIST_NONE && plan->driver->first_solution &&
      plan->driver->first_solution(problem, &start)) {
    incumbent_offer(&incumbent, &start, NULL);
  }
  Error error = {0};
  solve(&(Task){problem, plan, &incumbent, NULL}, &error);
  assert_string_equal(error.message, "");
  assert_true(incumbent_gap_closed(&incumbent));
  if (problem->type == &set_cover_type && problem->cover.column_count < 32 &&
      incumbent.upper != COST_INFINITE) {
    uint32_t chosen = 0;
    for (int32_t i = 0; i < incumbent.best.count; i++) {
      chosen |= 1U << incumbent.best.at[i];
    }
    assert_true(covers(&problem->cover, chosen));
  }
  const Outcome outcome = {incumbent.lower, incumbent.upper, *incumbent.statistics};
  vec_free(&start);
  incumbent_free(&incumbent);
  return outcome;
}

// Asks for the best, or for one within a gap, or whether there is one near the optimum.
static void assert_solves(const Problem *problem, Plan plan, Cost optimum, Random *random) {
  static const Assist assists[] = {ASSIST_NONE, ASSIST_START, ASSIST_BOUNDS};
  plan.assist = assists[random_below(random, 3)];
  plan.settings.presolve = random_below(random, 2);
  Goal goal = {.limit = problem->limit, .gap = random_below(random, 5) ? 0 : 0.3};
  if (random_below(random, 2)) {
    goal.limit = (optimum == COST_INFINITE ? 20 : optimum) - 2 + random_below(random, 5);
    goal.limit = MIN(goal.limit, problem->limit);
    goal.any_will_do = random_below(random, 2);
  }
  const Outcome outcome = run(solve_with_sat, problem, &plan, goal);
  assert_true(outcome.lower <= optimum);
  assert_true(outcome.upper >= optimum);
  assert_int_equal(outcome.upper != COST_INFINITE,
                   optimum != COST_INFINITE && optimum <= goal.limit);
  if (outcome.upper != COST_INFINITE && !goal.any_will_do && goal.gap == 0) {
    assert_int_equal(outcome.upper, optimum);
  }
}

static void assert_every_plan_solves(const Problem *problem, Cost optimum, Random *random) {
  Plan plan = plan_for(problem);
  for (const Encoding *const *encoding = plan.driver->encodings; *encoding; encoding++) {
    plan.encoding = *encoding;
    for (size_t search = 0; plan.encoding->to_cnf && (search == 0 || plan.search); search++) {
      plan.search = search_at(search);
      for (size_t card = 0; card == 0 || plan.card; card++) {
        plan.card = plan.encoding->deepen ? NULL : card_at(card);
        plan.amo = amo_at((size_t)random_below(random, 7));
        const bool has_costs = problem->type == &set_cover_type && problem->cover.costs;
        if (!has_costs || !plan.card || plan.card->estimate_weighted) {
          assert_solves(problem, plan, optimum, random);
        }
      }
    }
  }
}

TEST(covers_agree_with_brute_force) {
  Random random = {1};
  for (int32_t round = 0; round < test_scaled(40); round++) {
    Problem problem = random_cover(&random, 1 + round % 14, random_below(&random, 20));
    if (round % 10 == 9) {
      lists_close(&problem.cover.columns_of_row);
      lists_free(&problem.cover.rows_of_column);
      set_cover_index(&problem.cover);
    }
    assert_every_plan_solves(&problem, smallest_cover(&problem.cover), &random);
    problem_free(&problem);
  }
}

static void give_costs(SetCover *cover, int32_t largest, Random *random) {
  cover->costs = NEW(Cost, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    cover->costs[column] = (Cost)random_below(random, largest + 1) * (largest % 2 ? 1 : 10);
  }
}

TEST(covers_with_costs_agree_with_brute_force) {
  static const int32_t largest[] = {1, 4, 15, 40, 999};
  Random random = {8};
  for (int32_t round = 0; round < test_scaled(30); round++) {
    Problem problem = random_cover(&random, 1 + round % 12, random_below(&random, 20));
    give_costs(&problem.cover, largest[round % 5], &random);
    assert_every_plan_solves(&problem, smallest_cover(&problem.cover), &random);
    problem_free(&problem);
  }
}

TEST(searches_agree_on_covers_with_costs_and_several_regions) {
  Random random = {9};
  for (int32_t round = 0; round < test_scaled(4); round++) {
    Problem problem = random_cover(&random, 150, 70);
    give_costs(&problem.cover, round % 2 ? 3 : 21, &random);
    Plan plan = plan_for(&problem);
    const Goal goal = {.limit = COST_INFINITE};
    const Cost optimum = run(plan.driver->solve_native, &problem, &plan, goal).upper;
    for (size_t search = 0; (plan.search = search_at(search)); search++) {
      assert_int_equal(run(solve_with_sat, &problem, &plan, goal).upper, optimum);
    }
    problem_free(&problem);
  }
}

static void assert_agrees_with_native(Problem problem, Random *random) {
  const Plan plan = plan_for(&problem);
  const Goal goal = {.limit = problem.limit};
  assert_every_plan_solves(&problem, run(plan.driver->solve_native, &problem, &plan, goal).upper,
                           random);
  problem_free(&problem);
}

TEST(larger_covers_cuts_and_routes_agree_with_native_methods) {
  Random random = {2};
  for (int32_t round = 0; round < test_scaled(12); round++) {
    assert_agrees_with_native(random_cover(&random, 36, 40), &random);
    assert_agrees_with_native(random_cut(&random), &random);
    assert_agrees_with_native(random_reach(&random), &random);
  }
}

static bool whole_model_is_satisfiable(const Problem *problem, const Plan *plan, Cost bound) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  Formula formula = {.sink = sat_sink(solver)};
  Error error;
  assert_true(model_build_cnf(problem, plan, bound, &formula, &error));
  const SatOutcome outcome = sat_solve(solver, NULL, 0, &error);
  formula_free(&formula);
  sat_free(solver);
  return outcome == SAT_SATISFIABLE;
}

TEST(whole_models_are_satisfiable_from_the_optimum_on) {
  Random random = {3};
  for (int32_t round = 0; round < test_scaled(60); round++) {
    Problem problem = random_cover(&random, 14, 5 + random_below(&random, 20));
    const Cost optimum = smallest_cover(&problem.cover);
    Plan plan = plan_for(&problem);
    plan.card = round % 2 ? NULL : card_at((size_t)random_below(&random, 8));
    plan.assist = random_below(&random, 2) ? ASSIST_BOUNDS : ASSIST_NONE;
    for (Cost bound = -1; bound <= 15; bound++) {
      assert_int_equal(whole_model_is_satisfiable(&problem, &plan, bound), bound >= optimum);
    }
    assert_true(whole_model_is_satisfiable(&problem, &plan, COST_INFINITE));
    problem_free(&problem);
  }
}

TEST(without_presolve_a_model_keeps_wasteful_covers) {
  Random random = {4};
  Problem problem = random_cover(&random, 30, 20);
  Plan plan = plan_for(&problem);
  plan.settings.presolve = false;
  SatSolver *solver = sat_new(&(SatOptions){0});
  Formula formula = {.sink = sat_sink(solver)};
  Error error;
  assert_true(model_build_cnf(&problem, &plan, 29, &formula, &error));
  assert_int_equal(sat_solve(solver, formula.costs.at + 1, 29, &error) == SAT_SATISFIABLE,
                   covers(&problem.cover, ~1U));
  assert_int_equal(sat_solve(solver, formula.costs.at, 29, &error) == SAT_SATISFIABLE,
                   covers(&problem.cover, ~(1U << 29)));
  formula_free(&formula);
  sat_free(solver);
  problem_free(&problem);
}

// Clauses in the model, or -1 if it is refused.
static int64_t model_size(const Problem *problem, const Plan *plan, Cost bound, Error *error) {
  ClauseSink sink = {0};
  Formula formula = {.sink = &sink};
  const bool built = model_build_cnf(problem, plan, bound, &formula, error);
  formula_free(&formula);
  return built ? sink.clause_count : -1;
}

TEST(a_counter_too_large_for_memory_gives_way_or_is_refused) {
  Random random = {5};
  Problem problem = random_cover(&random, 3000, 1000);
  Plan plan = plan_for(&problem);
  Error error = {0};
  plan.settings.memory_limit = 4 << 20;
  assert_in_range(model_size(&problem, &plan, 1000, &error), 10000, 40000);

  plan.card = card_at(0);
  assert_int_equal(model_size(&problem, &plan, 1000, &error), -1);
  assert_int_equal(error.kind, ERROR_MEMORY);
  assert_non_null(strstr(error.message, "the sequential encoding of at most 1000 of 3000"));
  assert_non_null(strstr(error.message, "the memory limit is 4 MB"));

  plan.card = NULL;
  plan.settings.memory_limit = 1 << 20;
  assert_int_equal(model_size(&problem, &plan, 1000, &error), -1);
  problem_free(&problem);
}

TEST(the_work_is_credited_and_measured) {
  Random random = {6};
  Problem problem = random_cover(&random, 30, 40);
  Plan plan = plan_for(&problem);
  for (size_t search = 0; (plan.search = search_at(search)); search++) {
    const Statistics statistics =
        run(solve_with_sat, &problem, &plan, (Goal){.limit = COST_INFINITE}).statistics;
    assert_int_equal(statistics.credits.count, 1);
    assert_string_equal(statistics.credits.entries[0].name, "picosat");
    assert_true(statistics.has_model && statistics.model.constraints > 40);
    assert_string_equal(statistics.stages.entries[0].name, "encode");
    assert_string_equal(statistics.stages.entries[1].name, "solve");
  }
  problem_free(&problem);
}

TEST(a_deadline_is_no_error_and_proves_nothing_false) {
  Random random = {7};
  Problem problem = random_cover(&random, 400, 600);
  Plan plan = plan_for(&problem);
  const Cost optimum =
      run(plan.driver->solve_native, &problem, &plan, (Goal){.limit = COST_INFINITE}).upper;
  for (size_t search = 0; (plan.search = search_at(search)); search++) {
    for (int32_t shift = 0; shift < 10; shift++) {
      Incumbent incumbent;
      incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
      const Deadline deadline = deadline_in(1e-5 * (1 << shift), NULL);
      Error error;
      assert_true(solve_with_sat(&(Task){&problem, &plan, &incumbent, &deadline}, &error));
      assert_in_range(optimum, incumbent.lower, incumbent.upper);
      incumbent_free(&incumbent);
    }
  }
  problem_free(&problem);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(covers_agree_with_brute_force),
      cmocka_unit_test(covers_with_costs_agree_with_brute_force),
      cmocka_unit_test(searches_agree_on_covers_with_costs_and_several_regions),
      cmocka_unit_test(larger_covers_cuts_and_routes_agree_with_native_methods),
      cmocka_unit_test(whole_models_are_satisfiable_from_the_optimum_on),
      cmocka_unit_test(without_presolve_a_model_keeps_wasteful_covers),
      cmocka_unit_test(a_counter_too_large_for_memory_gives_way_or_is_refused),
      cmocka_unit_test(the_work_is_credited_and_measured),
      cmocka_unit_test(a_deadline_is_no_error_and_proves_nothing_false),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
