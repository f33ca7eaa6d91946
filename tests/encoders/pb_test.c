// Weighted sums and 0-1 programs as CNF, on every counter, against every assignment.
#include "backends/sat/solver.h"
#include "base/random.h"
#include "encoders/card/amo.h"
#include "encoders/pb/program_cnf.h"
#include "encoders/pb/sum.h"
#include "encoders/pb/surrogate.h"
#include "tests/unit.h"

#include <string.h>

enum { VARIABLES = 6, MOST_TERMS = 80, MEMORY = 2 << 20 };

static const Card *card_named(const char *name) {
  size_t index = 0;
  while (strcmp(card_at(index)->name, name) != 0) {
    index++;
  }
  return card_at(index);
}

static bool allows(SatSolver *solver, const bool *values, int32_t count, Literal within) {
  Literal assumptions[MOST_TERMS + 1] = {within};
  for (Literal variable = 1; variable <= count; variable++) {
    assumptions[variable] = values[variable - 1] ? variable : -variable;
  }
  return sat_solve(solver, assumptions, count + 1, &(Error){0}) == SAT_SATISFIABLE;
}

static void spell(uint32_t bits, bool values[VARIABLES]) {
  for (int32_t i = 0; i < VARIABLES; i++) {
    values[i] = (bits >> i) & 1;
  }
}

static Cost value_of(const CardInput *terms, const bool *values) {
  Cost total = 0;
  for (int32_t i = 0; i < terms->count; i++) {
    const Literal variable = abs(terms->literals[i]);
    const bool value = variable == LITERAL_TRUE || values[variable - 1];
    total += value == (terms->literals[i] > 0) ? card_weight(terms, i) : 0;
  }
  return total;
}

// A value that the sum can take, or one beside it.
static Cost tight_bound(const CardInput *terms, Random *random) {
  bool values[VARIABLES];
  spell((uint32_t)random_below(random, 1 << VARIABLES), values);
  return value_of(terms, values) - random_below(random, 2);
}

// Where the card is refused for its size, or as it takes no weights, returns false.
static bool encoded(SatSolver *solver, const Sum *sum, Bounder **counter) {
  Error error;
  if (sum_at_most(sat_sink(solver), sum, counter, &error)) {
    return true;
  }
  assert_non_null(sum->card);
  assert_int_equal(error.kind, sum->card->estimate_weighted ? ERROR_MEMORY : ERROR_INPUT);
  return false;
}

// Without a program, every assignment is a solution.
static bool assert_bounds_hold(SatSolver *solver, const Sum *sum, const Program *program,
                               Random *random) {
  Bounder *counter = NULL;
  if (!encoded(solver, sum, &counter)) {
    return false;
  }
  for (int32_t trial = 0; trial < (counter ? 4 : 1); trial++) {
    const Cost other = tight_bound(&sum->terms, random);
    const Cost bound = trial % 3 == 0 ? sum->bound : MIN(other, sum->bound);
    const Literal within = bound < sum->bound ? counter->at_most(counter, bound) : LITERAL_TRUE;
    for (uint32_t bits = 0; bits < 1 << VARIABLES; bits++) {
      bool values[VARIABLES];
      spell(bits, values);
      assert_int_equal(allows(solver, values, VARIABLES, within),
                       value_of(&sum->terms, values) <= bound &&
                           (!program || program_holds(program, values)));
    }
  }
  if (counter) {
    counter->destroy(counter);
  }
  return true;
}

static Cost random_weight(Random *random, int32_t round) {
  static const int32_t largest[] = {1, 3, 12, 200, 1000000};
  const Cost weight = random_below(random, largest[round % 5] + 1);
  return round % 7 == 6 ? (weight << 28) + (round % 2) * random_below(random, 99) : weight;
}

TEST(sums_mean_their_bounds) {
  Random random = {1};
  for (size_t card = 0; card == 0 || card_at(card - 1); card++) {
    int32_t accepted = 0;
    for (int32_t round = 0; round < test_scaled(140); round++) {
      Literal literals[MOST_TERMS];
      Cost weights[MOST_TERMS];
      Sum sum = {{literals, random_below(&random, 13), .weights = weights},
                 .card = card_at(card),
                 .memory_limit = MEMORY};
      for (int32_t i = 0; i < sum.terms.count; i++) {
        literals[i] = random_below(&random, 12) ? 1 + i % VARIABLES : LITERAL_TRUE;
        literals[i] *= random_below(&random, 3) ? 1 : -1;
        weights[i] = random_weight(&random, round) * (random_below(&random, 4) ? 1 : -1);
      }
      sum.bound = tight_bound(&sum.terms, &random);
      SatSolver *solver = sat_new(&(SatOptions){0});
      sat_sink(solver)->variable_count = VARIABLES;
      accepted += assert_bounds_hold(solver, &sum, NULL, &random);
      sat_free(solver);
    }
    assert_true(accepted >= (!card_at(card) || card_at(card)->estimate_weighted ? 80 : 20));
  }
}

TEST(long_sums_part_their_bound_from_one_less) {
  Random random = {2};
  for (size_t card = 0; card_at(card); card++) {
    for (int32_t round = 0; card_at(card)->estimate_weighted && round < test_scaled(12); round++) {
      Literal literals[MOST_TERMS];
      Cost weights[MOST_TERMS];
      bool values[MOST_TERMS];
      Sum sum = {{literals, 10 + random_below(&random, 40), .weights = weights},
                 .card = card_at(card),
                 .memory_limit = 4 * (int64_t)MEMORY};
      for (int32_t i = 0; i < sum.terms.count; i++) {
        literals[i] = i + 1;
        weights[i] = 1 + random_weight(&random, round);
        values[i] = random_below(&random, 2);
      }
      sum.bound = value_of(&sum.terms, values);
      SatSolver *solver = sat_new(&(SatOptions){0});
      sat_sink(solver)->variable_count = sum.terms.count;
      Bounder *counter = NULL;
      if (encoded(solver, &sum, &counter)) {
        assert_true(allows(solver, values, sum.terms.count, LITERAL_TRUE));
        assert_false(
            allows(solver, values, sum.terms.count, counter->at_most(counter, sum.bound - 1)));
        counter->destroy(counter);
      }
      sat_free(solver);
    }
  }
}

// Rows near a planted solution. Those of 1 and -1 are often at-most-one or exactly-one.
static Program random_program(Random *random, int32_t round) {
  Program program = {0};
  bool planted[VARIABLES];
  spell((uint32_t)random_below(random, 1 << VARIABLES), planted);
  for (int32_t column = 0; column < VARIABLES; column++) {
    program_column(&program, (Column){.item = column, .cost = random_weight(random, round)});
  }
  for (int32_t rows = random_below(random, 5); rows > 0; rows--) {
    const bool is_choice = random_below(random, 2);
    Cost bound = is_choice ? 1 : random_below(random, 8) / 7;
    for (int32_t column = 0; column < VARIABLES; column++) {
      if (random_below(random, is_choice ? 2 : 6)) {
        const Cost sign = random_below(random, 3) ? 1 : -1;
        const Cost coefficient = is_choice ? sign : sign * random_weight(random, round / 5);
        program_term(&program, column, coefficient);
        bound += (is_choice ? sign < 0 : planted[column]) ? coefficient : 0;
      }
    }
    program_row(&program, (Name){0}, (Sense)(random_below(random, 5) % 3 + 1) % 3, bound);
  }
  return program;
}

TEST(programs_keep_just_their_solutions) {
  Random random = {3};
  int32_t accepted = 0, with_exclusions = 0, with_surrogate = 0;
  for (int32_t round = 0; round < test_scaled(1500); round++) {
    Program program = random_program(&random, round);
    SatSolver *solver = sat_new(&(SatOptions){0});
    Formula formula = {.sink = sat_sink(solver)};
    Error refusal = {0};
    const EncodeOptions options = {.amo = amo_at((size_t)random_below(&random, 8)),
                                   .card = card_at((size_t)random_below(&random, 11)),
                                   .memory_limit = MEMORY,
                                   .refusal = &refusal,
                                   .adds_implied = true};
    program_to_cnf(&program, &options, &formula);
    assert_int_equal(formula.sink->stopped, refusal.kind != ERROR_NONE);
    Sum sum = {
        {formula.costs.at, VARIABLES, .groups = formula.cost_groups, .weights = formula.weights},
        .exclusions = formula_exclusions(&formula),
        .card = options.card,
        .memory_limit = MEMORY};
    sum.bound = round % 4 ? tight_bound(&sum.terms, &random) : COST_INFINITE;
    surrogate_assert(&formula, sum.bound, 0);
    if (!formula.sink->stopped && assert_bounds_hold(solver, &sum, &program, &random)) {
      accepted++;
      with_exclusions += sum.exclusions != NULL;
      with_surrogate += formula.surrogate.weights != NULL;
    }
    formula_free(&formula);
    sat_free(solver);
    program_free(&program);
  }
  assert_true(accepted > 1000 && with_exclusions > 300 && with_surrogate > 300);
}

static int64_t clauses_of_row(const Cost coefficients[3], Sense sense, Cost bound) {
  Program program = {0};
  for (int32_t column = 0; column < 3; column++) {
    program_term(&program, program_column(&program, (Column){0}), coefficients[column]);
  }
  program_row(&program, (Name){0}, sense, bound);
  ClauseSink sink = {0};
  Formula formula = {.sink = &sink};
  program_to_cnf(&program, &(EncodeOptions){0}, &formula);
  assert_int_equal(sink.variable_count, 3);
  formula_free(&formula);
  program_free(&program);
  return sink.clause_count;
}

TEST(rows_in_disguise_need_no_counter) {
  assert_int_equal(clauses_of_row((Cost[]){5, 9, -7}, AT_LEAST, -2), 1);
  assert_int_equal(clauses_of_row((Cost[]){5, 9, 7}, AT_MOST, 11), 3);
  assert_int_equal(clauses_of_row((Cost[]){4, 4, 4}, EQUAL, 4), 4);
  assert_int_equal(clauses_of_row((Cost[]){5, 9, 7}, AT_MOST, 21), 0);
}

TEST(the_default_follows_the_weights_and_stays_small) {
  static const struct {
    int32_t largest;
    const char *card;
  } cases[] = {{4, "geometric"}, {50, "kmodulo"}, {1000000000, "radix"}};
  Random random = {4};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Literal literals[MOST_TERMS];
    Cost weights[MOST_TERMS];
    Sum sum = {.terms = {literals, MOST_TERMS, .weights = weights}};
    for (int32_t term = 0; term < MOST_TERMS; term++) {
      literals[term] = term + 1;
      weights[term] = 1 + random_below(&random, cases[i].largest);
    }
    sum.bound = card_total(&sum.terms) / 3;
    ClauseSink sink = {.variable_count = MOST_TERMS};
    assert_ptr_equal(sum_card(&sink, &sum), card_named(cases[i].card));
    assert_true(sum_at_most(&sink, &sum, NULL, &(Error){0}));
    const double estimate = card_estimate(card_named(cases[i].card), &sum.terms, sum.bound);
    assert_in_range(sink.clause_count, estimate / 3, MIN(estimate * 1.5, 60000));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sums_mean_their_bounds),
      cmocka_unit_test(long_sums_part_their_bound_from_one_less),
      cmocka_unit_test(programs_keep_just_their_solutions),
      cmocka_unit_test(rows_in_disguise_need_no_counter),
      cmocka_unit_test(the_default_follows_the_weights_and_stays_small),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
