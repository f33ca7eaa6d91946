// Writers and readers of model files, held against each other and against the model in memory.
#include "base/output.h"
#include "base/random.h"
#include "core/problem.h"
#include "formats/model/scan.h"
#include "formats/model/writer.h"
#include "tests/unit.h"

enum { COLUMNS = 24 };

// The rows of a `clausal` one are clauses, which play_rows() gives as such.
static Program random_program(Random *random, bool clausal) {
  Program program = {0};
  for (int32_t column = 0; column < COLUMNS; column++) {
    program_column(&program, (Column){NAME("edge", column, 1 << column, 1000), .item = NO_ITEM,
                                      .cost = random_below(random, clausal ? 2 : 4)});
  }
  program_family(&program, "rows drawn at random");
  for (int32_t row = random_below(random, 3); row >= 0; row--) {
    const int32_t sparsity = 1 + random_below(random, 20);
    int32_t negatives = 0;
    for (int32_t column = 0; column < COLUMNS; column++) {
      if (random_below(random, sparsity) == 0 || (clausal && column == COLUMNS - 1)) {
        const int32_t size = clausal ? 1 : 1 + random_below(random, 3);
        const bool negative = random_below(random, 2);
        program_term(&program, column, negative ? -size : size);
        negatives += negative;
      }
    }
    program_row(&program, NAME("row", row), clausal ? AT_LEAST : (Sense)random_below(random, 3),
                clausal ? 1 - negatives : random_below(random, 5) - 2);
  }
  return program;
}

static void play_rows(const FileModel *model, ClauseSink *sink) {
  const Lists *terms = &model->program.terms;
  sink_family(sink, "clauses drawn at random");
  for (int32_t row = 0; row < terms->count; row++) {
    Literal clause[COLUMNS];
    for (int32_t i = 0, at = terms->start.at[row]; i < lists_size(terms, row); i++, at++) {
      clause[i] = (terms->items.at[at] + 1) * (int32_t)program_coefficient(&model->program, at);
    }
    sink_clause(sink, clause, lists_size(terms, row));
  }
}

static Source written(const Format *format, const FileModel *model) {
  Capture text;
  capture_open(&text);
  assert_true(
      format_write(format, model, &(WriteOptions){text.stream, "one\n\ntwo\n", true, NULL}, NULL));
  capture_close(&text);
  const Source source = source_from_bytes(format->name, text.text, text.size);
  memory_free(text.text);
  return source;
}

// Returns whether the values that it drew hold.
static bool compare_once(const Format *format, Random *random) {
  FileModel model = {COLUMNS, .program = random_program(random, format->model == MODEL_CNF),
                     .play = play_rows};
  model.constraint_count = model.program.row_count;
  bool chosen[COLUMNS];
  double values[COLUMNS];
  Cost objective = 0;
  for (int32_t column = 0; column < COLUMNS; column++) {
    const Cost cost = model.program.columns[column].cost;
    values[column] = chosen[column] = random_below(random, 2);
    objective += chosen[column] && format->optimises ? cost : 0;
    if (cost > 0) {
      model.weights = RESIZE(Cost, model.weights, model.costs.count + 1);
      model.weights[model.costs.count] = cost;
      vec_push(&model.costs, column + 1);
    }
  }
  Source source = written(format, &model);
  WriteReceipt receipt;
  assert_true(format_write(format, &model, &(WriteOptions){0}, &receipt));
  assert_int_equal(reader_checksum(format, &source), receipt.checksum);
  Scan scan;
  Error error;
  assert_true(scan_start(&scan, format, &source, NULL, &error));
  assert_int_equal(scan.reader.variable_count, COLUMNS);
  scan_evaluate(&scan, values);
  const bool holds = program_holds(&model.program, chosen);
  assert_false(scan.unfamiliar);
  assert_int_equal(scan.constraint_count, model.constraint_count);
  assert_int_equal(scan.broken == NULL, holds);
  assert_int_equal(scan.objective, objective);
  scan_free(&scan);
  source_free(&source);
  vec_free(&model.costs);
  memory_free(model.weights);
  program_free(&model.program);
  return holds;
}

TEST(a_file_means_what_its_model_does) {
  const int32_t cases = test_scaled(150);
  for (size_t i = 0; format_at(i); i++) {
    Random random = {i};
    int32_t holding = 0;
    for (int32_t round = 0; round < cases; round++) {
      holding += compare_once(format_at(i), &random);
    }
    assert_in_range(holding, 1, cases - 1);
  }
}

TEST(integers_are_written_as_printf_would) {
  for (int64_t power = 1; power <= INT64_MAX / 10; power += power < 20000 ? 1 : power / 7) {
    int64_t round = 1;
    while (round * 10 <= power) {
      round *= 10;
    }
    const int64_t values[] = {power, -power, round, round - 1, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
      char ours[INTEGER_TEXT_SIZE + 1], theirs[INTEGER_TEXT_SIZE + 1];
      *integer_text(ours, values[i]) = '\0';
      snprintf(theirs, sizeof theirs, "%" PRId64, values[i]);
      assert_string_equal(ours, theirs);
    }
  }
}

// The first variable is 1 and the others 0.
TEST(edits_are_read_as_solvers_read_them) {
  enum { HOLDS, BROKEN, UNFAMILIAR };
  static const struct {
    const char *format, *text;
    int32_t variables, outcome;
  } cases[] = {
      {"lp", "max\n2b+3a\nst\nb+a>=1 \\ c\n-b>-1.5\nend\nd", 2, HOLDS},
      {"lp", "MINIMIZE\n obj: b\nsuch that\n r: a\n + b\n =< 0\nEND", 2, BROKEN},
      {"lp", "min\n b\ns.t.\n max: 1e1 b - 0.5 e1 = 10\ngeneral\n c\nend", 3, HOLDS},
      {"lp", "min\n b\nst\n b >= 0\nbounds\n -inf <= a <= +inf\n c free\n b = 0\nend", 3, BROKEN},
      {"lp", "min\n b\nst\n b >= 0\nbounds\n 0 <= b <= 1\n -1 <= a\nend", 2, HOLDS},
      {"lp", "min\n b\nst\n r: a = 1 -> b <= 0\nend", 2, UNFAMILIAR},
      {"lp", "min\n b\nst\n r: -3 <= a + b <= 3\nend", 2, UNFAMILIAR},
      {"lp", "min\n b\nst\n r: [ a * b ] >= 1\nend", 2, UNFAMILIAR},
      {"cnf", "p cnf 2 1\n2\n 1 0 -3 0\n", 3, HOLDS},
      {"cnf", "p cnf 2 1\n-1 2 0\n", 2, BROKEN},
      {"wcnf-old", "p wcnf 2 1 5\n4 -1 0\n", 2, HOLDS},
      {"opb", "+1 ~x2 +2 x1 = 3;\n1 x3 <= 0 ;", 3, HOLDS},
      {"opb", "+1 x1 x2 >= 1 ;", 2, UNFAMILIAR},
      {"mps", "ROWS\n N o\n L r\nCOLUMNS\n b o 1 r 2\n a r 1\nRHS\n r 2\nENDATA", 2, HOLDS},
      {"mps", "ROWS\n N o\nCOLUMNS\n b o 1\nBOUNDS\n FX B b 0\nENDATA", 1, BROKEN},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Source source = source_from_bytes("model", cases[i].text, strlen(cases[i].text));
    Scan scan;
    Error error;
    assert_true(scan_start(&scan, format_named(cases[i].format), &source, NULL, &error));
    assert_int_equal(scan.reader.variable_count, cases[i].variables);
    scan_evaluate(&scan, (const double[]){1, 0, 0});
    if ((scan.unfamiliar ? UNFAMILIAR : scan.broken ? BROKEN : HOLDS) != cases[i].outcome) {
      fail_msg("misread: %s", cases[i].text);
    }
    scan_free(&scan);
    source_free(&source);
  }
}

TEST(a_huge_variable_number_is_refused_before_it_takes_memory) {
  static const char text[] = "p cnf 1 1\n2000000000 0\n";
  Source source = source_from_bytes("model", text, strlen(text));
  Scan scan;
  Error error;
  assert_false(scan_start(&scan, format_named("cnf"), &source, NULL, &error));
  assert_non_null(strstr(error.message, "the limit for its size"));
  scan_free(&scan);
  source_free(&source);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_means_what_its_model_does),
      cmocka_unit_test(integers_are_written_as_printf_would),
      cmocka_unit_test(edits_are_read_as_solvers_read_them),
      cmocka_unit_test(a_huge_variable_number_is_refused_before_it_takes_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
