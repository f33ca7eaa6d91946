// Every cardinality and at-most-one encoding against its meaning, its claim to propagate, and the
// sizes of other libraries.
#include "backends/sat/solver.h"
#include "base/random.h"
#include "encoders/card/amo.h"
#include "encoders/card/card.h"
#include "encoders/card/totalizer.h"
#include "tests/unit.h"

#include <math.h>
#include <string.h>

enum { MOST_INPUTS = 128, EXHAUSTIVE = 7 };

// Inputs over the variables 1 to `variables`, with a geometry and neighbours to shape trees.
typedef struct {
  int32_t variables;
  Literal literals[MOST_INPUTS];
  Point at[MOST_INPUTS];
  Lists groups;
  CardInput input;
} Case;

static void case_init(Case *test, int32_t count, Random *random) {
  *test = (Case){.variables = count};
  for (int32_t i = 0; i < count; i++) {
    test->literals[i] = i + 1;
    test->at[i] = (Point){random_below(random, 6), random_below(random, 6)};
    vec_push(&test->groups.items, random_below(random, count));
    if (random_below(random, 2) == 0) {
      vec_push(&test->groups.items,
               (test->groups.items.at[test->groups.items.count - 1] + 1) % count);
    }
    lists_close(&test->groups);
  }
  test->input = (CardInput){.literals = test->literals,
                            .count = count,
                            .at = random_below(random, 2) ? test->at : NULL,
                            .groups = random_below(random, 2) ? &test->groups : NULL};
}

// Few variables, so that literals repeat and oppose each other, and some constants.
static void case_tangle(Case *test, Random *random) {
  test->variables = 4;
  for (int32_t i = 0; i < test->input.count; i++) {
    const Literal variable = random_below(random, 9) ? 1 + random_below(random, 4) : LITERAL_TRUE;
    test->literals[i] = random_below(random, 2) ? variable : -variable;
  }
}

static SatSolver *solver_for(const Case *test) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  sat_sink(solver)->variable_count = test->variables;
  return solver;
}

static bool allows(SatSolver *solver, const Case *test, const bool *values, Literal within) {
  Literal assumptions[MOST_INPUTS + 1] = {within};
  for (Literal variable = 1; variable <= test->variables; variable++) {
    assumptions[variable] = values[variable - 1] ? variable : -variable;
  }
  Error error;
  return sat_solve(solver, assumptions, test->variables + 1, &error) == SAT_SATISFIABLE;
}

static void assert_means_at_most(SatSolver *solver, const Case *test, int32_t k, Literal within) {
  for (uint32_t bits = 0; bits < 1U << test->variables; bits++) {
    bool values[MOST_INPUTS];
    for (int32_t i = 0; i < test->variables; i++) {
      values[i] = (bits >> i) & 1;
    }
    int32_t total = 0;
    for (int32_t i = 0; i < test->input.count; i++) {
      const Literal variable = abs(test->literals[i]);
      total += (variable == LITERAL_TRUE || values[variable - 1]) == (test->literals[i] > 0);
    }
    assert_int_equal(allows(solver, test, values, within), total <= k);
  }
}

static void assert_every_bound(const Card *card, const Case *test, Random *random) {
  for (int32_t k = -1; k <= test->input.count + 1; k++) {
    SatSolver *solver = solver_for(test);
    Bounder *counter = card_counter(card, sat_sink(solver), &test->input, k);
    assert_int_equal(counter != NULL, 0 < k && k < test->input.count);
    assert_means_at_most(solver, test, k, LITERAL_TRUE);
    if (counter) {
      int32_t bounds[MOST_INPUTS];
      for (int32_t i = 0; i < k; i++) {
        bounds[i] = i;
      }
      random_shuffle(random, bounds, k);
      for (int32_t i = 0; i < k; i++) {
        assert_means_at_most(solver, test, bounds[i], counter->at_most(counter, bounds[i]));
      }
      assert_means_at_most(solver, test, k, LITERAL_TRUE);
      counter->destroy(counter);
    }
    sat_free(solver);
  }
}

static void card_at_most(const Card *card, ClauseSink *sink, const CardInput *input, int32_t k) {
  Bounder *counter = card_counter(card, sink, input, k);
  if (counter) {
    counter->destroy(counter);
  }
}

TEST(cards_mean_at_most_k) {
  Random random = {1};
  for (size_t index = 0; index == 0 || card_at(index - 1); index++) {
    for (int32_t count = 0; count <= EXHAUSTIVE + (test_scaled(1) > 1 ? 3 : 0); count++) {
      Case test;
      case_init(&test, count, &random);
      assert_every_bound(card_at(index), &test, &random);
      case_tangle(&test, &random);
      assert_every_bound(card_at(index), &test, &random);
      lists_free(&test.groups);
    }
  }
}

static void choose_values(bool *values, int32_t count, int32_t chosen, Random *random) {
  for (int32_t i = 0; i < count; i++) {
    values[i] = random_below(random, count - i) < chosen;
    chosen -= values[i];
  }
}

TEST(large_cards_part_k_from_one_more) {
  Random random = {2};
  for (size_t index = 0; card_at(index); index++) {
    for (int32_t round = 0; round < test_scaled(12); round++) {
      Case test;
      case_init(&test, 8 + random_below(&random, 90), &random);
      const int32_t k = 1 + random_below(&random, test.variables - 1);
      SatSolver *solver = solver_for(&test);
      Bounder *counter = card_counter(card_at(index), sat_sink(solver), &test.input, k);
      for (int32_t trial = 0; trial < 8; trial++) {
        const int32_t bound = trial < 4 ? k : random_below(&random, k);
        const Literal within = bound < k ? counter->at_most(counter, bound) : LITERAL_TRUE;
        bool values[MOST_INPUTS];
        choose_values(values, test.variables, bound + trial % 2, &random);
        assert_int_equal(allows(solver, &test, values, within), trial % 2 == 0);
      }
      counter->destroy(counter);
      sat_free(solver);
      lists_free(&test.groups);
    }
  }
}

TEST(an_open_totalizer_takes_bounds_in_any_order) {
  Random random = {3};
  for (int32_t count = 2; count <= EXHAUSTIVE; count++) {
    Case test;
    case_init(&test, count, &random);
    SatSolver *solver = solver_for(&test);
    Bounder *counter = totalizer_open(sat_sink(solver), test.literals, count);
    assert_int_equal(sat_sink(solver)->clause_count, 0);
    for (int32_t trial = 0; trial < 2 * count; trial++) {
      const int32_t bound = random_below(&random, count);
      assert_means_at_most(solver, &test, bound, counter->at_most(counter, bound));
    }
    assert_means_at_most(solver, &test, count, LITERAL_TRUE);
    counter->destroy(counter);
    sat_free(solver);
    lists_free(&test.groups);
  }
}

TEST(amos_mean_at_most_one) {
  Random random = {4};
  for (size_t index = 0; index == 0 || amo_at(index - 1); index++) {
    for (int32_t count = 0; count <= 2 * EXHAUSTIVE + 5; count++) {
      Case test;
      case_init(&test, count % 10, &random);
      if (count >= 10) {
        case_tangle(&test, &random);
      }
      SatSolver *solver = solver_for(&test);
      amo_encode(amo_at(index), sat_sink(solver), test.literals, test.input.count);
      assert_means_at_most(solver, &test, 1, LITERAL_TRUE);
      sat_free(solver);
      lists_free(&test.groups);
    }
  }
}

// Propagation

typedef struct {
  ClauseSink sink;
  Lists clauses;
} Store;

static void keep_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  Lists *clauses = &CONTAINER_OF(sink, Store, sink)->clauses;
  vec_append(&clauses->items, literals, count);
  lists_close(clauses);
}

// Sets the one literal left in a clause, if there is just one. `signs` is by variable.
static bool propagate_clause(const Lists *clauses, int32_t index, int32_t *signs) {
  Literal open = 0;
  for (const Literal *at = lists_begin(clauses, index); at < lists_end(clauses, index); at++) {
    const int32_t value = *at > 0 ? signs[*at] : -signs[-*at];
    if (value > 0 || (value == 0 && open)) {
      return false;
    }
    open = value == 0 ? *at : open;
  }
  assert_int_not_equal(open, 0);
  signs[abs(open)] = open > 0 ? 1 : -1;
  return true;
}

// Whether unit propagation from the true inputs makes all others false.
static bool propagates(const Store *store, const bool *values, int32_t count) {
  int32_t *signs = NEW(int32_t, store->sink.variable_count + 1);
  for (int32_t i = 0; i < count; i++) {
    signs[i + 1] = values[i];
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (int32_t i = 0; i < store->clauses.count; i++) {
      changed |= propagate_clause(&store->clauses, i, signs);
      changed |= propagate_clause(&store->clauses, store->clauses.count - 1 - i, signs);
    }
  }
  bool all = true;
  for (int32_t i = 0; i < count; i++) {
    all = all && signs[i + 1] == (values[i] ? 1 : -1);
  }
  memory_free(signs);
  return all;
}

TEST(cards_propagate_just_where_they_claim_to) {
  Random random = {5};
  for (size_t index = 0; card_at(index); index++) {
    bool always = true;
    for (int32_t round = 0; round < test_scaled(60); round++) {
      Case test;
      case_init(&test, 2 + round % 60, &random);
      const int32_t k = 1 + random_below(&random, test.variables - 1);
      Store store = {.sink = {.clause = keep_clause, .variable_count = test.variables}};
      Bounder *counter = card_counter(card_at(index), &store.sink, &test.input, k);
      bool values[MOST_INPUTS];
      choose_values(values, test.variables, k, &random);
      always &= propagates(&store, values, test.variables);
      const int32_t tighter = random_below(&random, k);
      CLAUSE(&store.sink, counter->at_most(counter, tighter));
      choose_values(values, test.variables, tighter, &random);
      always &= propagates(&store, values, test.variables);
      counter->destroy(counter);
      lists_free(&store.clauses);
      lists_free(&test.groups);
    }
    assert_int_equal(always, card_at(index)->propagates);
  }
}

TEST(amos_propagate) {
  Random random = {6};
  for (size_t index = 0; index == 0 || amo_at(index - 1); index++) {
    assert_true(!amo_at(index) || amo_at(index)->propagates);
    for (int32_t count = 2; count < 42; count++) {
      Case test;
      case_init(&test, count, &random);
      Store store = {.sink = {.clause = keep_clause, .variable_count = count}};
      amo_encode(amo_at(index), &store.sink, test.literals, count);
      for (int32_t chosen = 0; chosen < count; chosen++) {
        bool values[MOST_INPUTS] = {0};
        values[chosen] = true;
        assert_true(propagates(&store, values, count));
      }
      lists_free(&store.clauses);
      lists_free(&test.groups);
    }
  }
}

// Regions

// Knows that each run of four inputs has a true one.
static int32_t whole_runs(RegionOracle *oracle __attribute__((unused)), const int32_t *costs,
                          int32_t count) {
  int32_t members[MOST_INPUTS / 4] = {0};
  int32_t runs = 0;
  for (int32_t i = 0; i < count; i++) {
    runs += ++members[costs[i] / 4] == 4;
  }
  return runs;
}

TEST(region_optima_keep_every_solution) {
  Random random = {7};
  RegionOracle oracle = {.least = whole_runs};
  for (size_t index = 0; card_at(index); index++) {
    for (int32_t k = 1; k < 8; k++) {
      Case test;
      case_init(&test, 8, &random);
      test.input.oracle = &oracle;
      SatSolver *solver = solver_for(&test);
      Bounder *counter = card_counter(card_at(index), sat_sink(solver), &test.input, k);
      const int32_t tighter = random_below(&random, k);
      const Literal within = counter->at_most(counter, tighter);
      for (uint32_t bits = 0; bits < 256; bits++) {
        bool values[MOST_INPUTS];
        for (int32_t i = 0; i < 8; i++) {
          values[i] = (bits >> i) & 1;
        }
        const int32_t total = __builtin_popcount(bits);
        if ((bits & 0x0f) && (bits & 0xf0)) {
          assert_int_equal(allows(solver, &test, values, LITERAL_TRUE), total <= k);
          assert_int_equal(allows(solver, &test, values, within), total <= tighter);
        }
      }
      counter->destroy(counter);
      sat_free(solver);
      lists_free(&test.groups);
    }
  }
}

TEST(region_optima_propagate) {
  Random random = {8};
  Case test;
  case_init(&test, 32, &random);
  RegionOracle oracle = {.least = whole_runs};
  const CardInput input = {.literals = test.literals, .count = 32, .oracle = &oracle};
  Store store = {.sink = {.clause = keep_clause, .variable_count = 32}};
  card_at_most(NULL, &store.sink, &input, 8);
  // The other seven runs take all but one of the bound, so one input settles its own run.
  assert_true(propagates(&store, (const bool[]){false, true, false, false}, 4));
  lists_free(&store.clauses);
  lists_free(&test.groups);
}

// Sizes

static int64_t clauses_of(const Card *card, const Amo *amo, int32_t count, int32_t k) {
  ClauseSink sink = {0};
  IntVec literals = {0};
  while (literals.count < count) {
    vec_push(&literals, sink_variable(&sink));
  }
  if (card) {
    card_at_most(card, &sink, &(CardInput){.literals = literals.at, .count = count}, k);
  } else {
    amo_encode(amo, &sink, literals.at, count);
  }
  vec_free(&literals);
  return sink.clause_count;
}

TEST(the_smallest_cards_match_pysat_and_pblib) {
  // The fewest clauses of any encoding in PySAT or PBLib.
  static const struct {
    int32_t count, k, propagating, overall;
  } peers[] = {{100, 10, 1302, 1026},
               {300, 25, 6491, 3857},
               {1000, 100, 38566, 19835},
               {1000, 3, 6659, 6659}};
  for (size_t row = 0; row < COUNT_OF(peers); row++) {
    int64_t propagating = INT64_MAX;
    int64_t overall = INT64_MAX;
    for (size_t index = 0; card_at(index); index++) {
      const int64_t clauses = clauses_of(card_at(index), NULL, peers[row].count, peers[row].k);
      overall = MIN(overall, clauses);
      propagating = card_at(index)->propagates ? MIN(propagating, clauses) : propagating;
    }
    assert_in_range(propagating, 1, peers[row].propagating);
    assert_in_range(overall, 1, peers[row].overall);
  }
}

TEST(the_default_amo_matches_pblib_and_all_of_ours) {
  static const int32_t peers[][2] = {{10, 24}, {100, 258}, {220, 524}, {1000, 2188}};
  for (size_t row = 0; row < COUNT_OF(peers); row++) {
    assert_in_range(clauses_of(NULL, NULL, peers[row][0], 1), 1, peers[row][1]);
  }
  for (int32_t count = 2; count < 80; count++) {
    for (size_t index = 0; amo_at(index); index++) {
      assert_in_range(clauses_of(NULL, NULL, count, 1), 1,
                      clauses_of(NULL, amo_at(index), count, 1) + 2);
    }
  }
}

TEST(estimates_are_near_and_not_much_too_low) {
  static const int32_t sizes[][2] = {{100, 10}, {700, 300}, {1000, 3}, {1500, 100}, {333, 1}};
  for (size_t row = 0; row < COUNT_OF(sizes); row++) {
    for (size_t index = 0; card_at(index); index++) {
      const int64_t clauses = clauses_of(card_at(index), NULL, sizes[row][0], sizes[row][1]);
      const double estimate =
          card_estimate(card_at(index), &(CardInput){.count = sizes[row][0]}, sizes[row][1]);
      assert_in_range((int64_t)estimate, clauses * 8 / 10, clauses * 2);
    }
  }
}

TEST(the_default_card_shrinks_to_fit) {
  assert_string_equal(card_choose(&(CardInput){.count = 1000}, 100, INFINITY)->name, "geometric");
  assert_string_equal(card_choose(&(CardInput){.count = 1000}, 100, 50000)->name, "kmodulo");
  assert_string_equal(card_choose(&(CardInput){.count = 1000}, 100, 10)->name, "adder");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cards_mean_at_most_k),
      cmocka_unit_test(large_cards_part_k_from_one_more),
      cmocka_unit_test(an_open_totalizer_takes_bounds_in_any_order),
      cmocka_unit_test(amos_mean_at_most_one),
      cmocka_unit_test(cards_propagate_just_where_they_claim_to),
      cmocka_unit_test(amos_propagate),
      cmocka_unit_test(region_optima_keep_every_solution),
      cmocka_unit_test(region_optima_propagate),
      cmocka_unit_test(the_smallest_cards_match_pysat_and_pblib),
      cmocka_unit_test(the_default_amo_matches_pblib_and_all_of_ours),
      cmocka_unit_test(estimates_are_near_and_not_much_too_low),
      cmocka_unit_test(the_default_card_shrinks_to_fit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
