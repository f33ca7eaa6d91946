// The solution files of MIP solvers: perhaps a status, an objective, and a value a line by name.
#include "formats/answer/dialect.h"

#include <stdlib.h>
#include <string.h>

#define CBC_OBJECTIVE " - objective value"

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

// cbc's log has lines like its status, so that counts only at the very start.
bool is_cbc_solution(Span text) {
  Span line, status;
  return span_take_line(&text, &line) && span_find(line, CBC_OBJECTIVE) &&
         span_take_word(&line, &status) &&
         WORD_AMONG(status, "Optimal", "Infeasible", "Integer", "Stopped", "Unbounded", "Status");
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
  for (int64_t last = -1; answer_has_solution(answer) && span_take_line(&text, &line);) {
    int64_t index = 0;
    if (span_size(span_trim(line)) == 0) {
      continue;
    }
    span_take_text(&line, "**");
    if (!span_take_integer(&line, &index)) {
      return FAIL_AT(answer->source, line.begin, error, "expected a column's number");
    }
    // With `printingOptions all` the rows come first, and then the numbers start again.
    answer->value_count = index > last ? answer->value_count : 0;
    last = index;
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
  const SolverVerdict verdict = verdict_for(line, statuses);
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

static const Phrase highs_statuses[] = {{"Optimal", VERDICT_OPTIMAL},
                                        {"Infeasible", VERDICT_NO_SOLUTION},
                                        {"Primal infeasible or unbounded", VERDICT_NO_SOLUTION},
                                        {NULL, VERDICT_SOLUTION}};

// Its log has the status on the same line as these words; only the file has them alone.
static bool take_highs_heading(Span *text) {
  for (Span line; take_line_after(text, "Model status", &line);) {
    if (span_size(span_trim(line)) == 0) {
      return true;
    }
  }
  return false;
}

bool is_highs_solution(Span text) {
  return take_highs_heading(&text);
}

bool read_highs_solution(SolverAnswer *answer, Span text, Error *error) {
  Span line;
  take_highs_heading(&text);
  const SolverVerdict verdict = verdict_for(text, highs_statuses);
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
  answer->gap = HIGHS_GAP;
  return read_highs_columns(answer, text, error);
}

// A column is its index, its bounds, its value if there is a solution, its type and its name.
bool read_highs_table(SolverAnswer *answer, Span text, Error *error) {
  enum { VALUE = 3, TYPE, NAME, WORD_COUNT };
  Span rest = text, line, status, objective;
  if (!take_line_after(&rest, "Model status:", &status) ||
      !take_line_after(&rest, "Objective value:", &objective)) {
    return answer_cut_short(answer, "the objective's value", error);
  }
  const SolverVerdict verdict = verdict_for(status, highs_statuses);
  answer->gap = HIGHS_GAP;
  answer->states_objective = span_take_real(&objective, &answer->objective); // else it is "inf"
  answer->verdict =
      answer->states_objective || verdict == VERDICT_NO_SOLUTION ? verdict : VERDICT_UNKNOWN;
  span_take_line(&text, &line);
  while (answer_has_solution(answer) && span_take_line(&text, &line) &&
         !take_words(&line, "Rows")) {
    Span words[WORD_COUNT];
    for (size_t i = 0; i < WORD_COUNT; i++) {
      span_take_word(&line, &words[i]);
    }
    if (span_size(words[NAME]) == 0 || !WORD_AMONG(words[TYPE], "Integer", "Continuous")) {
      return FAIL_AT(answer->source, words[0].begin, error,
                     "expected a column of an integer program: INDEX LOWER UPPER VALUE TYPE NAME");
    }
    if (!answer_take_named(answer, words[NAME], &words[VALUE], error)) {
      return false;
    }
  }
  return true;
}

bool is_named_value(Span line) {
  Span name;
  double value = 0;
  return span_take_word(&line, &name) && !is_one_of(*name.begin, "+-~.0123456789") &&
         span_take_real(&line, &value) && span_size(span_trim(line)) == 0;
}

static bool is_remark(Span line) {
  line = span_trim(line);
  return span_size(line) == 0 || *line.begin == '#';
}

bool is_value_list(Span text) {
  bool has_values = false;
  for (Span line; span_take_line(&text, &line);) {
    if (!is_remark(line) && !is_named_value(line)) {
      return false;
    }
    // A MaxSAT solver's costs and comments are no values.
    has_values =
        has_values || !(is_remark(line) || take_words(&line, "o") || take_words(&line, "c"));
  }
  return has_values;
}

// Gurobi's and MIPLIB's solution files. Neither says whether its solution is optimal.
bool read_value_list(SolverAnswer *answer, Span text, Error *error) {
  answer->verdict = VERDICT_SOLUTION;
  answer->omits_zeros = true;
  for (Span line, name; span_take_line(&text, &line);) {
    if (take_words(&line, "# Objective value =") || take_words(&line, "=obj=")) {
      answer->states_objective = span_take_real(&line, &answer->objective);
    } else if (!is_remark(line) && span_take_word(&line, &name) &&
               !answer_take_named(answer, name, &line, error)) {
      return false;
    }
  }
  return true;
}

// lp_solve prints the same whether or not an option let it stop early, so it claims no optimum.
bool read_lp_solve_output(SolverAnswer *answer, Span text, Error *error) {
  Span line;
  if (!span_take_text(&text, "Value of objective function:")) {
    answer->verdict = VERDICT_NO_SOLUTION;
    return true;
  }
  answer->states_objective = span_take_real(&text, &answer->objective);
  if (!take_line_after(&text, "Actual values of the variables", &line)) {
    return answer_cut_short(answer, "the variables' values", error);
  }
  Span values = {text.begin, text.begin};
  while (span_take_line(&text, &line) && is_named_value(line)) {
    values.end = line.end;
  }
  return read_value_list(answer, values, error);
}
