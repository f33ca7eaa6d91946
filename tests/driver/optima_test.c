// The list and the count of optimal solutions, against brute force.
#include "base/random.h"
#include "driver/optima.h"
#include "tests/support/reach_cases.h"
#include "tests/unit.h"

#include <string.h>

#define MOST_COLUMNS 12

typedef struct {
  Optima optima;
  const Problem *problem;
  bool is_listed[1 << MOST_COLUMNS];
} Listing;

static IntVec items_of(uint32_t set) {
  IntVec items = {0};
  for (; set; set &= set - 1) {
    vec_push(&items, __builtin_ctz(set));
  }
  return items;
}

// Infinite if it is no solution.
static Cost cost_of(const Program *program, uint32_t set) {
  bool values[MOST_COLUMNS];
  Cost cost = 0;
  for (int32_t column = 0; column < program->column_count; column++) {
    values[column] = set >> column & 1;
    cost += values[column] * program->columns[column].cost;
  }
  return program_holds(program, values) ? cost : COST_INFINITE;
}

static bool list_set(Optima *optima, const IntVec *items) {
  Listing *listing = CONTAINER_OF(optima, Listing, optima);
  if (optima->listed == 0) {
    memset(listing->is_listed, 0, sizeof listing->is_listed);
  }
  uint32_t set = 0;
  for (int32_t i = 0; i < items->count; i++) {
    set |= 1U << items->at[i];
  }
  assert_int_equal(cost_of(&listing->problem->program, set), optima->known.cost);
  assert_false(listing->is_listed[set]);
  return listing->is_listed[set] = true;
}

// With free columns, rows of every sense, and numbers that are small or huge.
static Problem random_program(Random *random) {
  Problem problem = {.type = &program_type, .limit = COST_INFINITE};
  Program *program = &problem.program;
  const Cost cost_unit = random_below(random, 4) ? 1 : 100000000000000;
  for (int32_t left = 1 + random_below(random, MOST_COLUMNS); left > 0; left--) {
    const Cost cost = random_below(random, 3) * cost_unit;
    program_column(program, (Column){.cost = cost + (cost_unit > 1 && random_below(random, 2))});
  }
  for (int32_t left = random_below(random, 7); left > 0; left--) {
    const Cost unit = random_below(random, 6) ? 1 : 1000000007;
    Cost reached = 0;
    for (int32_t column = 0; column < program->column_count; column++) {
      if (random_below(random, 3) == 0) {
        const Cost coefficient = (random_below(random, 6) - 2) * unit;
        program_term(program, column, coefficient);
        reached += random_below(random, 2) * coefficient;
      }
    }
    program_row(program, (Name){0}, (Sense)(random_below(random, 7) % 5 % 3), reached);
  }
  return problem;
}

static void find(Optima *optima, const Problem *problem, const IntVec *known) {
  const Settings settings = settings_default();
  Plan plan;
  Error error;
  assert_true(plan_for_solving(&plan, &settings, problem->type, &error));
  Incumbent incumbent;
  incumbent_init(&incumbent, problem, (Goal){.limit = COST_INFINITE});
  incumbent_offer(&incumbent, known, NULL);
  assert_true(optima_find(&(Task){problem, &plan, &incumbent, NULL}, optima, &error));
  incumbent_free(&incumbent);
}

static void assert_found(Optima *optima, int64_t count) {
  assert_true(optima_are_settled(optima));
  assert_int_equal(optima->listed, MIN(optima->wanted, count));
  assert_int_equal(optima->has_more, count > optima->wanted);
  assert_true(!optima->wants_count ||
              natural_saturated(optima->count.limbs, optima->count.size) == count);
  optima_free(optima);
}

// Without memory to plan for, the dynamic program leaves all to the SAT solver.
TEST(both_methods_list_and_count_the_optima_of_a_program) {
  static const int64_t wanted[] = {0, 1, 2, 5, INT64_MAX};
  Random random = {1};
  int32_t with_several = 0;
  for (int32_t i = 0; i < test_scaled(3000); i++) {
    Problem problem = random_program(&random);
    uint32_t best = 0;
    int64_t count = 0;
    Cost optimum = COST_INFINITE;
    for (uint32_t set = 0; set < 1U << problem.program.column_count; set++) {
      const Cost cost = cost_of(&problem.program, set);
      count = cost < optimum ? 1 : count + (cost == optimum);
      best = cost < optimum || (cost == optimum && random_below(&random, 2)) ? set : best;
      optimum = MIN(cost, optimum);
    }
    if (optimum != COST_INFINITE) {
      Listing listing = {
          {wanted[i % 5], i % 5 == 0 || i % 2 == 0, i % 7 ? 1 << 30 : 0, .list = list_set},
          .problem = &problem};
      IntVec known = items_of(best);
      find(&listing.optima, &problem, &known);
      assert_found(&listing.optima, count);
      with_several += count > 1;
      vec_free(&known);
    }
    problem_free(&problem);
  }
  assert_true(with_several > 500);
}

// Returns the number of routes on from a state, and leaves one in `route`.
static int64_t walk(const Reach *reach, int32_t tile, int32_t tick, int32_t last, IntVec *route) {
  if (tick == last) {
    return reach_is_goal(reach, tile, tick);
  }
  int64_t count = 0;
  const Steps steps = reach_steps(reach, tile);
  for (int32_t i = 0; i < steps.count; i++) {
    if (reach_is_free(reach, steps.tiles[i], tick + 1)) {
      const int64_t more = walk(reach, steps.tiles[i], tick + 1, last, count ? NULL : route);
      if (route && count == 0 && more > 0) {
        vec_push(route, reach_state(reach, steps.tiles[i], tick + 1));
      }
      count += more;
    }
  }
  return count;
}

static bool list_route(Optima *optima, const IntVec *states) {
  assert_true(reach_case_is_route(&CONTAINER_OF(optima, Listing, optima)->problem->reach, states));
  return true;
}

TEST(shortest_routes_are_listed_and_counted) {
  Random random = {2};
  int32_t with_several = 0;
  for (int32_t i = 0; i < test_scaled(600); i++) {
    Problem problem = reach_case(&random, 4, 3, 7);
    const Cost optimum = reach_case_optimum(&problem.reach);
    if (optimum != COST_INFINITE) {
      IntVec known = {0};
      const int64_t count = walk(&problem.reach, problem.reach.start, 0, (int32_t)optimum, &known);
      Listing listing = {{i % 2 ? 2 : INT64_MAX, true, 1 << 30, .list = list_route},
                         .problem = &problem};
      find(&listing.optima, &problem, &known);
      assert_found(&listing.optima, count);
      with_several += count > 1;
      vec_free(&known);
    }
    problem_free(&problem);
  }
  assert_true(with_several > 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_methods_list_and_count_the_optima_of_a_program),
      cmocka_unit_test(shortest_routes_are_listed_and_counted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
