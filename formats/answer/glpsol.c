// glpsol's two solution files: the plain one (-w), which numbers the columns, and the report (-o),
// which names them. Both hold values even when there is no solution. highs can write both too.
#include "formats/answer/dialect.h"

static bool refuse_relaxation(const SolverAnswer *answer, const char *at, Error *error) {
  return FAIL_AT(answer->source, at, error,
                 "this solves the LP relaxation only; the variables must be integers");
}

// glpsol calls the problem as the model does, which is "gridc" or nothing; highs after the file.
static void tell_writer(SolverAnswer *answer, Span text) {
  Span line;
  span_take_line(&text, &line);
  take_words(&line, "c");
  if (take_words(&line, "Problem:") && span_size(span_trim(line)) > 0 &&
      !span_equals(span_trim(line), "gridc")) {
    answer->solver = "highs";
    answer->gap = HIGHS_GAP;
  }
}

bool read_glpsol_solution(SolverAnswer *answer, Span text, Error *error) {
  static const Phrase statuses[] = {{"o", VERDICT_OPTIMAL},
                                    {"f", VERDICT_SOLUTION},
                                    {"n", VERDICT_NO_SOLUTION},
                                    {NULL, VERDICT_UNKNOWN}};
  Span line, status;
  tell_writer(answer, text);
  if (!span_find(text, "e o f") || !take_line_after(&text, "s ", &line)) {
    return answer_cut_short(answer, "its last line, 'e o f'", error);
  }
  if (!span_take_text(&line, "mip")) {
    return refuse_relaxation(answer, line.begin, error);
  }
  if (!span_take_integer(&line, &answer->row_count) ||
      !span_take_integer(&line, &answer->variable_count) || !span_take_word(&line, &status)) {
    return FAIL_AT(answer->source, line.begin, error,
                   "expected 's mip ROWS COLUMNS STATUS OBJECTIVE'");
  }
  answer->verdict = verdict_for(status, statuses);
  answer->states_objective = span_take_real(&line, &answer->objective);
  while (take_line_after(&text, "j ", &line)) {
    int64_t column = 0;
    if (!span_take_integer(&line, &column)) {
      return FAIL_AT(answer->source, line.begin, error, "expected a column's number");
    }
    if (!answer_take_numbered(answer, column, &line, error)) {
      return false;
    }
  }
  return true;
}

// A column is its number, its name, a star if it is an integer, its value and its bounds. After a
// long name the rest stands on the next line.
static bool read_report_columns(SolverAnswer *answer, Span text, Error *error) {
  Span line, name;
  if (!take_line_after(&text, "No. Column name", &line) || !span_take_line(&text, &line)) {
    return answer_cut_short(answer, "the table of columns", error);
  }
  for (int64_t number = 0; span_take_line(&text, &line) && span_take_integer(&line, &number);) {
    span_take_word(&line, &name);
    if (span_size(span_trim(line)) == 0) {
      span_take_line(&text, &line);
    }
    span_take_text(&line, "*");
    if (!answer_take_named(answer, name, &line, error)) {
      return false;
    }
  }
  return true;
}

bool read_glpsol_report(SolverAnswer *answer, Span text, Error *error) {
  static const Phrase statuses[] = {{"OPTIMAL", VERDICT_OPTIMAL},
                                    {"NON-OPTIMAL", VERDICT_SOLUTION},
                                    {"EMPTY", VERDICT_NO_SOLUTION},
                                    {NULL, VERDICT_UNKNOWN}};
  Span rows, columns, status;
  tell_writer(answer, text);
  if (!span_find(text, "End of output") || !take_line_after(&text, "Rows:", &rows) ||
      !take_line_after(&text, "Columns:", &columns) ||
      !take_line_after(&text, "Status:", &status)) {
    return answer_cut_short(answer, "its last line, 'End of output'", error);
  }
  if (!span_take_text(&status, "INTEGER")) {
    return refuse_relaxation(answer, status.begin, error);
  }
  span_take_integer(&rows, &answer->row_count);
  span_take_integer(&columns, &answer->variable_count);
  answer->verdict = verdict_for(status, statuses);
  return read_report_columns(answer, text, error);
}
