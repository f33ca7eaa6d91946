// Solvers' answers: real ones from solver-output/, each dialect's variants, and broken ones.
#include "base/memory.h"
#include "base/output.h"
#include "formats/answer/answer.h"
#include "tests/unit.h"

#include <locale.h>
#include <string.h>

static Source sample(const char *name) {
  char *path = text_format("tests/formats/solver-output/%s", name);
  Source source;
  Error error;
  assert_true(source_read(&source, path, &error));
  source.name = name;
  memory_free(path);
  return source;
}

// The values as digits, or the error's message.
static Error outcome(const char *format, const Source *model, const char *text, size_t size) {
  Source source = source_from_bytes("answer", text, size);
  SolverAnswer answer;
  Scan scan;
  Error error = {0};
  double *values = NULL;
  assert_true(scan_start(&scan, format_named(format), model, NULL, &error));
  if (answer_read(&answer, &source, &error) && answer_fit(&answer, &scan, false, &values, &error)) {
    for (int32_t i = 0; values && i < scan.reader.variable_count; i++) {
      error.message[i] = (char)('0' + (int)values[i]);
    }
  }
  memory_free(values);
  scan_free(&scan);
  answer_free(&answer);
  source_free(&source);
  return error;
}

TEST(real_answers_have_their_verdicts) {
  static const struct {
    SolverVerdict verdict;
    const char *files;
  } cases[] = {
      {VERDICT_OPTIMAL,
       "glpsol-optimal.sol glpsol-optimal.report cbc-optimal.sol highs-optimal.sol "
       "scip-optimal.sol clasp-opb-optimal.out clasp-wcnf-optimal.out"},
      {VERDICT_SOLUTION,
       "picosat-sat.out cadical-sat.out clasp-sat.out minisat-sat.sol glpsol-timeout-incumbent.sol "
       "cbc-timeout-incumbent.sol highs-timeout-incumbent.sol scip-timeout-incumbent.sol"},
      {VERDICT_NO_SOLUTION,
       "picosat-unsat.out cadical-unsat.out clasp-unsat.out minisat-unsat.sol "
       "glpsol-infeasible.sol "
       "cbc-infeasible.sol cbc-int-infeasible.sol highs-infeasible.sol scip-infeasible.sol"},
      {VERDICT_UNKNOWN, "picosat-timeout.out cadical-timeout.out clasp-timeout.out "
                        "minisat-timeout.sol glpsol-timeout-none.sol cbc-timeout-none.sol "
                        "highs-timeout-none.sol scip-timeout-none.sol"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    for (Span files = span_of(cases[i].files), word; span_take_word(&files, &word);) {
      char *name = text_format("%.*s", (int)span_size(word), word.begin);
      Source source = sample(name);
      SolverAnswer answer;
      Error error = {0};
      if (!answer_read(&answer, &source, &error) || answer.verdict != cases[i].verdict) {
        fail_msg("%s: verdict %d %s", name, answer.verdict, error.message);
      }
      answer_free(&answer);
      source_free(&source);
      memory_free(name);
    }
  }
}

TEST(real_answers_fit_and_a_cut_never_changes_them) {
  static const char *const cases[][4] = {
      {"lp", "optimal.lp", "glpsol-optimal.sol", "11010"},
      {"mps", "optimal.mps", "glpsol-optimal.sol", "11010"},
      {"lp", "optimal.lp", "glpsol-optimal.report", "11010"},
      {"lp", "optimal.lp", "cbc-optimal.sol", "11010"},
      {"mps", "optimal.mps", "highs-optimal.sol", "11010"},
      {"lp", "optimal.lp", "scip-optimal.sol", "11010"},
      {"opb", "optimal.opb", "scip-opb-optimal.sol", "11010"},
      {"opb", "optimal.opb", "clasp-opb-optimal.out", "11010"},
      {"wcnf-old", "optimal.wcnf", "clasp-wcnf-optimal.out", "11010"},
      {"cnf", "sat.cnf", "picosat-sat.out", "111110"},
      {"cnf", "sat.cnf", "minisat-sat.sol", "101110"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Source model = sample(cases[i][1]), answer = sample(cases[i][2]);
    for (size_t size = 0; size <= answer.size; size++) {
      const Error found = outcome(cases[i][0], &model, answer.bytes, size);
      if (found.kind == ERROR_NONE || size == answer.size) {
        assert_string_equal(found.message, cases[i][3]);
      }
    }
    source_free(&answer);
    source_free(&model);
  }
}

static void expect_outcomes(const char *format, const char *model_text,
                            const char *const cases[][2], size_t count) {
  Source model = source_from_bytes("model", model_text, strlen(model_text));
  for (size_t i = 0; i < count; i++) {
    const Error found = outcome(format, &model, cases[i][0], strlen(cases[i][0]));
    if (!strstr(found.message, cases[i][1])) {
      fail_msg("'%s' gave '%s', not '%s'", cases[i][0], found.message, cases[i][1]);
    }
  }
  source_free(&model);
}

TEST(sat_dialects) {
  static const char *const cases[][2] = {
      {"s SATISFIABLE\nv -1 2\nv 3 -4\nv 0\n", "0110"},
      {"-1 2 3 -4", "0110"},
      {"SAT\r\n-1 2 3 0\r\n", "0110"},
      {"o 2\ns OPTIMUM FOUND\nv 0110\n", "0110"},
      {"o 3\nv 1110\no 2\nv 0110\ns OPTIMUM FOUND\n", "0110"},
      {"v 1 2 3 4 0\nv -1 2 3 -4 0\ns SATISFIABLE", "0110"},
      {"v x1 x2\nv x3 x4\nc better\nv -x1 x2\nv x3 -x4\n", "0110"},
      {"WARNING: chatter\ns UNKNOWN\nv -4 3 2 -1 0", "0110"},
      {"o 2\ns OPTIMUM FOUND\nv 01\nv 10\n", "0110"},
      {"o 2\ns OPTIMUM FOUND\nv 0 1 1 0 \n", "0110"},
      {"v 1 1 0 0", "1100"},
      {"v 1 0", "1000"},
      {"sat\n-1 2 3 -4\n", "0110"},
      {"1234\ns SATISFIABLE\nv -1 2 3 -4 0\n", "0110"},
      {"v 11100110", "model has no variable 5"},
      {"o 3\no 2\n", "no solver's verdict"},
      {"restarts : 1\n\nSATISFIABLE\n", "the values are in minisat's result file"},
      {"m.cnf:3: too many clauses\n", "but said: m.cnf:3: too many clauses; after an edit"},
      {"*** ERROR: (clasp): parse error\ns UNKNOWN\n", "but said: *** ERROR: (clasp): parse error"},
      {"", "answer:1:1: the solver's answer is empty"},
      {"c only comments", "no solver's verdict"},
      {"s SATISFIABLE\n", "answer:1:14: the answer is cut short"},
      {"s SATISFIABLE\nv -1 2 3", "ends before the value of variable 4"},
      {"v 011", "ends before the value of variable 4"},
      {"v 1 2 3 4 0\nv -1 2", "ends before the value of variable 3"},
      {"v -1 2 3 -", "answer:1:10: expected a literal"},
      {"v -1 2 3 4 5 0", "model has no variable 5, only 4"},
      {"v -1 2 3 -2 0", "variable 2 has two values"},
      {"v -1 -2 3 4 0", "model:1:1: the values in answer break the constraint 'h 1 2 0'"},
      {"v 0110\ns UNSATISFIABLE", "also says that there is none"},
      {"o 1\ns OPTIMUM FOUND\nv 0110", "states an objective of 1, but its values give 2"},
      {"p cnf 4 1\n-1 2 3 -4 0", "this is a model"},
  };
  expect_outcomes("wcnf", "h 1 2 0\n1 -1 0\n1 -2 0\n1 -3 0\n1 -4 0\n", cases, COUNT_OF(cases));
}

#define SCIP_START "solution status: optimal solution found\nobjective value: 0.9999999999982\n"
#define CBC_START "Optimal - objective value 1.00000000\n"

TEST(mip_values_are_rounded_and_then_tested) {
  static const char *const cases[][2] = {
      {SCIP_START "b 0.9999999999999 (obj:1)\na -1e-13 (obj:1)\nc -0.0 (obj:1)\n", "010"},
      {"Writing MIP solution\nc Problem:\ns mip 1 3 o 1\nj 1 0\nj 2 1\nj 3 0\ne o f\n8 lines",
       "010"},
      {"Welcome to the CBC MILP Solver\n" CBC_START, "no solver's verdict"},
      {CBC_START "** 1 b 1 1\n", "010"},
      {"Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 1\n"
       "# Columns -1\nb 1 1\n",
       "010"},
      {CBC_START "0 a 0.5 1\n1 b 0.5 1\n", "variable 'a' is 0.5, not 0 or 1"},
      {CBC_START "1 b nan 1\n", "expected a variable's value, not 'nan'"},
      {CBC_START "1 d 1 1\n", "model has no variable 'd'"},
      {CBC_START "2 c 1 1\n", "model:4:2: the values in answer break the constraint"},
      {"s mip 1 2 n 0\ne o f\n", "answers a model of 2 variables, but model has 3"},
      {"c Problem:\ns bas 1 3 f f 1\ne o f\n", "LP relaxation"},
  };
  expect_outcomes("lp", "Minimize\n obj: a + b + c\nSubject To\n r: a + b >= 1\nEnd\n", cases,
                  COUNT_OF(cases));
}

#define MIP_MODEL "Minimize\n obj: x1 + x2 + x3\nSubject To\n r: x1 + x2 >= 1\nEnd\n"
#define HIGHS_TABLE "Columns\n Index Status Lower Upper Primal Dual Type Name\n"

TEST(names_with_values_are_never_literals) {
  static const char *const cases[][2] = {
      {"x1 0\nx2 1\nx3 0\n", "010"},
      {"x2\t1", "010"},
      {"=obj= 1\nx2 1\n", "010"},
      {"# Solution for model gridc\n# Objective value = 1\nx1 -0\nx2 1e+00\nx3 .0\n", "010"},
      {"\nValue of objective function: 1.00000000\n\nActual values of the variables:\nx1  0\n"
       "x2  1\nx3  0\n\nActual values of the constraints:\nr  1\n",
       "010"},
      {CBC_START "0 r 1 0\n0 x1 0 1\n1 x2 1 1\n2 x3 0 1\n", "010"},
      {HIGHS_TABLE "0 0 1 0 Integer x1\n1 0 1 1 Integer x2\n2 0 1 0 Integer x3\nRows\n"
                   "0 1 inf 1 r\n\nModel status: Optimal\n\nObjective value: 1\n",
       "010"},
      {"Model status \nOptimal \n \n# Primal solution values \nFeasible \nObjective 1 \n"
       "# Columns -1 \nx2 1 1 \n",
       "010"},
      {HIGHS_TABLE "0 0 1 0 Integer x1\n", "cut short"},
      {"=obj= 2\nx2 1\n", "states an objective of 2, but its values give 1"},
      {"\033[1m" CBC_START "1 x2 1 1\n", "colour codes"},
      {"x2 0.25", "is 0.25, not 0 or 1"},
      {"SAT\nx1 0\nx2 1\nx3 0\n", "could be literals, or a variable and its value"},
      {"v x1 0 x2 1", "expected a literal, not '1'"},
      {"x1 0\nx2 1 and more\n", "no solver's verdict or values"},
      {"T Primal solution\nColumns\n0\n1\n0\n", "no solver's verdict or values"},
  };
  expect_outcomes("lp", MIP_MODEL, cases, COUNT_OF(cases));
}

TEST(numbers_are_read_and_written_alike_in_every_locale) {
  static const struct {
    const char *text, *written, *left;
  } cases[] = {{"-1.5e-3x", "-0.0015", "x"}, {" .5", "0.5", ""},     {"2.e1", "20", ""},
               {"2e 1", "2", "e 1"},         {"1.2.3", "1.2", ".3"}, {"1,5", "1", ",5"}};
  const char *const locales[] = {"de_DE.UTF-8", "tr_TR.UTF-8", "C"}; // where they are installed
  for (size_t locale = 0; locale < COUNT_OF(locales); locale++) {
    for (size_t i = 0; setlocale(LC_ALL, locales[locale]) && i < COUNT_OF(cases); i++) {
      Span rest = span_of(cases[i].text);
      double value = 0;
      assert_true(span_take_real(&rest, &value));
      const Quoted written = real_text(value);
      assert_string_equal(written.text, cases[i].written);
      assert_string_equal(rest.begin, cases[i].left);
      assert_true(WORD_AMONG(span_of("MINIMIZE"), "minimize"));
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(real_answers_have_their_verdicts),
      cmocka_unit_test(real_answers_fit_and_a_cut_never_changes_them),
      cmocka_unit_test(sat_dialects),
      cmocka_unit_test(mip_values_are_rounded_and_then_tested),
      cmocka_unit_test(names_with_values_are_never_literals),
      cmocka_unit_test(numbers_are_read_and_written_alike_in_every_locale),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
