// The solution files of cbc, highs and scip: a status, an objective, and a value a line by name.
#include "formats/answer/dialect.h"

#include <stdlib.h>
#include <string.h>

// cbc and scip have no end mark. Their lines end in a cost, so a cut within one shows; a cut
// between two shows in the objective or the constraints.
static bool take_sparse_value(SolverAnswer *answer, Span line, Error *error) {
  Span name, cost;
  if (!span_take_word(&line, &name)) {
    return true;
  }
  return answer_take_named(answer, name, &line, error) &&
         (span_take_word(&line, &cost) ||
          FAIL_AT(answer->source, line.begin, error, "the answer is cut short within this line"));
}

bool read_cbc_solution(SolverAnswer *answer, Span text, Error *error) {
  static const Phrase statuses[] = {
      {"Optimal - ", VERDICT_OPTIMAL},     {"Optimal (within gap", VERDICT_SOLUTION},
      {"Infeasible", VERDICT_NO_SOLUTION}, {"Integer infeasible", VERDICT_NO_SOLUTION},
      {"Stopped", VERDICT_SOLUTION},       {NULL, VERDICT_UNKNOWN}};
  Span line;
  span_take_line(&text, &line);
  Span objective = {span_find(line, CBC_OBJECTIVE) + strlen(CBC_OBJECTIVE), line.end};
  if (!span_take_real(&objective, &answer->objective)) {
    return answer_cut_short(answer, "the objective's value", error);
  }
  // Without a solution it may also just say "Stopped", with a huge objective.
  const bool has_none = span_find(line, "no integer solution") || answer->objective > 1e40;
  answer->verdict = verdict_for(line, statuses);
  answer->verdict = has_none && answer_has_solution(answer) ? VERDICT_UNKNOWN : answer->verdict;
  answer->states_objective = answer->omits_zeros = true;
  while (answer_has_solution(answer) && span_take_line(&text, &line)) {
    int64_t index = 0;
    span_take_text(&line, "**");
    if (!span_take_integer(&line, &index) && span_size(span_trim(line)) > 0) {
      return FAIL_AT(answer->source, line.begin, error, "expected a column's number");
    }
    if (!take_sparse_value(answer, line, error)) {
      return false;
    }
  }
  return true;
}

bool read_scip_solution(SolverAnswer *answer, Span text, Error *error) {
  static const Phrase statuses[] = {{"optimal solution found", VERDICT_OPTIMAL},
                                    {"infeasible", VERDICT_NO_SOLUTION},
                                    {NULL, VERDICT_SOLUTION}};
  Span line;
  take_line_after(&text, "solution status:", &line);
  const Verdict verdict = verdict_for(line, statuses);
  if (span_take_text(&text, "no solution available")) {
    answer->verdict = verdict == VERDICT_NO_SOLUTION ? verdict : VERDICT_UNKNOWN;
    return true;
  }
  if (!span_take_text(&text, "objective value:") || !span_take_real(&text, &answer->objective)) {
    return answer_cut_short(answer, "the objective's value", error);
  }
  answer->verdict = verdict == VERDICT_OPTIMAL ? verdict : VERDICT_SOLUTION;
  answer->states_objective = answer->omits_zeros = true;
  while (span_take_line(&text, &line)) {
    if (!take_sparse_value(answer, line, error)) {
      return false;
    }
  }
  return true;
}

// A negative count is that of the values in the sparse style, which leaves out the zeros.
static bool read_highs_columns(SolverAnswer *answer, Span text, Error *error) {
  Span line, name;
  int64_t count = 0;
  if (!take_line_after(&text, "# Columns", &line) || !span_take_integer(&line, &count)) {
    return answer_cut_short(answer, "the columns' values", error);
  }
  answer->omits_zeros = count <= 0;
  answer->variable_count = count > 0 ? count : NOT_STATED;
  if (count > 0 && !span_find(text, "# Dual solution values")) {
    return answer_cut_short(answer, "'# Dual solution values'", error);
  }
  for (int64_t i = 0; i < llabs(count); i++) {
    if (!span_take_line(&text, &line) || !span_take_word(&line, &name)) {
      return answer_cut_short(answer, "the last column's value", error);
    }
    if (!answer_take_named(answer, name, &line, error)) {
      return false;
    }
  }
  return true;
}

bool read_highs_solution(SolverAnswer *answer, Span text, Error *error) {
  static const Phrase statuses[] = {{"Optimal", VERDICT_OPTIMAL},
                                    {"Infeasible", VERDICT_NO_SOLUTION},
                                    {"Primal infeasible or unbounded", VERDICT_NO_SOLUTION},
                                    {NULL, VERDICT_SOLUTION}};
  Span line;
  span_take_line(&text, &line);
  const Verdict verdict = verdict_for(text, statuses);
  const bool has_section = take_line_after(&text, "# Primal solution values", &line);
  if (span_take_text(&text, "None") || span_take_text(&text, "Infeasible")) {
    answer->verdict = verdict == VERDICT_NO_SOLUTION ? verdict : VERDICT_UNKNOWN;
    return true;
  }
  if (!has_section || !span_take_text(&text, "Feasible") || !span_take_text(&text, "Objective") ||
      !span_take_real(&text, &answer->objective)) {
    return answer_cut_short(answer, "the objective's value", error);
  }
  answer->verdict = verdict == VERDICT_OPTIMAL ? verdict : VERDICT_SOLUTION;
  answer->states_objective = true;
  answer->gap = 1e-4; // the default of mip_rel_gap
  return read_highs_columns(answer, text, error);
}
