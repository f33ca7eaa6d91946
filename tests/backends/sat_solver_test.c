// The PicoSAT backend, above all where the library alone would abort.
#include "backends/sat/solver.h"
#include "tests/unit.h"

#include <string.h>
#include <unistd.h>

// Unsatisfiable, and exponentially hard to show so.
static void add_pigeons(ClauseSink *sink, int32_t holes) {
  const Literal first = sink->variable_count + 1;
  for (int32_t pigeon = 0; pigeon <= holes; pigeon++) {
    IntVec somewhere = {0};
    for (int32_t hole = 0; hole < holes; hole++) {
      vec_push(&somewhere, sink_variable(sink));
      for (int32_t other = 0; other < pigeon; other++) {
        CLAUSE(sink, -somewhere.at[hole], -(first + other * holes + hole));
      }
    }
    sink_clause(sink, somewhere.at, somewhere.count);
    vec_free(&somewhere);
  }
}

TEST(an_empty_formula_has_a_model) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  Error error;
  const Literal unused = sink_variable(sat_sink(solver));
  assert_false(sat_value(solver, unused));
  assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_SATISFIABLE);
  assert_true(sat_value(solver, -unused));
  assert_true(sat_value(solver, LITERAL_TRUE));
  assert_false(sat_value(solver, LITERAL_FALSE));
  sat_free(solver);
}

TEST(assumptions_last_one_call_and_give_cores) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  ClauseSink *sink = sat_sink(solver);
  Error error;
  sink->variable_count = 3;
  CLAUSE(sink, 1, 2);
  assert_int_equal(sat_solve(solver, (Literal[]){3, -1, LITERAL_TRUE, -2}, 4, &error),
                   SAT_UNSATISFIABLE);
  assert_int_equal(sat_core(solver)->count, 2);
  assert_int_equal(sat_core(solver)->at[0] * sat_core(solver)->at[1], 2);
  assert_int_equal(sat_solve(solver, (Literal[]){3, -3}, 2, &error), SAT_UNSATISFIABLE);
  assert_int_equal(sat_core(solver)->count, 2);
  assert_int_equal(sat_solve(solver, (Literal[]){-1, LITERAL_FALSE}, 2, &error), SAT_UNSATISFIABLE);
  assert_int_equal(sat_core(solver)->count, 1);
  assert_int_equal(sat_solve(solver, (Literal[]){-2}, 1, &error), SAT_SATISFIABLE);

  CLAUSE(sink, LITERAL_FALSE);
  assert_true(sat_value(solver, 1));
  assert_int_equal(sat_solve(solver, (Literal[]){3}, 1, &error), SAT_UNSATISFIABLE);
  assert_int_equal(sat_core(solver)->count, 0);
  sat_free(solver);
}

TEST(preferences_decide_free_variables) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  ClauseSink *sink = sat_sink(solver);
  Error error;
  sink->variable_count = 3;
  CLAUSE(sink, 1, 2, 3);
  sat_prefer(solver, LITERAL_TRUE);
  for (Literal chosen = 1; chosen <= 3; chosen++) {
    for (Literal variable = 1; variable <= 3; variable++) {
      sat_prefer(solver, variable == chosen ? variable : -variable);
    }
    assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_SATISFIABLE);
    for (Literal variable = 1; variable <= 3; variable++) {
      assert_int_equal(sat_value(solver, variable), variable == chosen);
    }
  }
  sat_free(solver);
}

TEST(a_budget_stops_one_call) {
  SatSolver *solver = sat_new(&(SatOptions){0});
  Error error;
  add_pigeons(sat_sink(solver), 6);
  assert_int_equal(sat_solve_within(solver, NULL, 0, 100, &error), SAT_STOPPED);
  assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_UNSATISFIABLE);
  assert_int_equal(sat_counters(solver).calls, 2);
  assert_true(sat_counters(solver).propagations > 100);
  sat_free(solver);
}

TEST(a_deadline_stops_a_hopeless_search) {
  const Deadline deadline = deadline_in(0.02, NULL);
  SatSolver *solver = sat_new(&(SatOptions){.deadline = &deadline});
  Error error;
  add_pigeons(sat_sink(solver), 16);
  assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_STOPPED);
  sat_free(solver);
}

TEST(a_settled_record_or_an_unfinished_formula_gives_no_answer) {
  Incumbent incumbent;
  incumbent_init(&incumbent, NULL, (Goal){.limit = COST_INFINITE});
  SatSolver *solver = sat_new(&(SatOptions){.incumbent = &incumbent});
  Error error;
  sat_sink(solver)->stopped = true;
  assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_STOPPED);
  sat_sink(solver)->stopped = false;
  assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_SATISFIABLE);
  incumbent_raise_bound(&incumbent, COST_INFINITE, NULL);
  assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_STOPPED);
  sat_free(solver);
  incumbent_free(&incumbent);
}

static int64_t memory_limit;

static bool refute_pigeons(Work *work, Error *error) {
  (void)work;
  SatSolver *solver = sat_new(&(SatOptions){.memory_limit = memory_limit, .lemmas = stdout});
  add_pigeons(sat_sink(solver), 14);
  sat_prefer(solver, 1);
  return sat_solve(solver, NULL, 0, error) == SAT_UNSATISFIABLE;
}

static int lowest_free_descriptor(void) {
  const int descriptor = dup(STDOUT_FILENO);
  close(descriptor);
  return descriptor;
}

// The limits fall in setting up, in adding clauses, and in the search.
TEST(running_out_of_memory_unwinds_and_leaves_no_file_open) {
  const int descriptor = lowest_free_descriptor();
  for (memory_limit = 1; memory_limit < 300000; memory_limit += 1 + memory_limit / 2) {
    Error error = {0};
    assert_false(memory_run_apart(&(Work){refute_pigeons}, &error));
    assert_int_equal(error.kind, ERROR_MEMORY);
  }
  assert_int_equal(lowest_free_descriptor(), descriptor);
}

TEST(lemmas_have_no_header_and_end_in_the_empty_clause) {
  for (int32_t holes = 0; holes < 5; holes++) {
    char *text = NULL;
    size_t size = 0;
    FILE *lemmas = open_memstream(&text, &size);
    SatSolver *solver = sat_new(&(SatOptions){.lemmas = lemmas});
    Error error;
    add_pigeons(sat_sink(solver), holes);
    assert_int_equal(sat_solve(solver, NULL, 0, &error), SAT_UNSATISFIABLE);
    sat_free(solver);
    assert_int_equal(fclose(lemmas), 0);
    assert_int_equal(strspn(text, "-0123456789 \n"), size);
    assert_ptr_equal(holes == 0 ? text : strstr(text, "\n0\n") + 1, text + size - 2);
    assert_string_equal(text + size - 2, "0\n");
    free(text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_empty_formula_has_a_model),
      cmocka_unit_test(assumptions_last_one_call_and_give_cores),
      cmocka_unit_test(preferences_decide_free_variables),
      cmocka_unit_test(a_budget_stops_one_call),
      cmocka_unit_test(a_deadline_stops_a_hopeless_search),
      cmocka_unit_test(a_settled_record_or_an_unfinished_formula_gives_no_answer),
      cmocka_unit_test(running_out_of_memory_unwinds_and_leaves_no_file_open),
      cmocka_unit_test(lemmas_have_no_header_and_end_in_the_empty_clause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
