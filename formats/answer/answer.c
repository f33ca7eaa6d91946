// Each dialect has a test that only its own text passes, and what passes none is refused. Most are
// told by a line that only they have, so a solver's log may stand before its solution.
#include "formats/answer/dialect.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef struct {
  const char *solver;
  const char *first_line;  // the words that its first line starts with; or NULL, and it has a test
  bool (*test)(Span text); // of the whole text
  bool (*read)(SolverAnswer *answer, Span text, Error *error);
} Dialect;

// The first that fits counts.
static const Dialect dialects[] = {
    {"cbc", .test = is_cbc_solution, .read = read_cbc_solution},
    {"glpsol", "c Problem:", .read = read_glpsol_solution},
    {"glpsol", "s mip", .read = read_glpsol_solution},
    {"glpsol", "s bas", .read = read_glpsol_solution},
    {"glpsol", "Problem:", .read = read_glpsol_report},
    {"highs", "Index Status Lower Upper Primal", .read = read_highs_table},
    {"highs", .test = is_highs_solution, .read = read_highs_solution},
    {"scip", "solution status:", .read = read_scip_solution},
    {"lp_solve", "Value of objective function:", .read = read_lp_solve_output},
    {"lp_solve", "This problem is infeasible", .read = read_lp_solve_output},
    {"external", .test = is_sat_answer, .read = read_sat_answer},
    {"external", .test = is_value_list, .read = read_value_list},
};

bool take_words(Span *line, const char *words) {
  Span rest = *line, wanted = span_of(words), word, other;
  while (span_take_word(&wanted, &word)) {
    if (!span_take_word(&rest, &other) || !words_equal(word, other)) {
      return false;
    }
  }
  *line = rest;
  return true;
}

// Moves the text's start to the dialect's first line.
static bool fits(const Dialect *dialect, Span *text) {
  if (dialect->test) {
    return dialect->test(*text);
  }
  for (Span rest = *text, line; span_take_line(&rest, &line);) {
    const char *const start = line.begin;
    if (take_words(&line, dialect->first_line)) {
      text->begin = start;
      return true;
    }
  }
  return false;
}

// Fails if the solver says that it could not read the model, and quotes it.
static bool check_no_complaint(const Source *source, Error *error) {
  static const char *const marks[] = {"error:",   "ERROR",          "(error ",
                                      "too many", "clause missing", "clauses missing"};
  for (Span rest = source_span(source), line; span_take_line(&rest, &line);) {
    line = span_trim(line);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
      if (span_find(line, marks[i])) {
        char said[200] = "";
        for (size_t at = 0; at < MIN(span_size(line), sizeof said - 1); at++) {
          said[at] = (char)(line.begin[at] >= ' ' && line.begin[at] <= '~' ? line.begin[at] : '?');
        }
        return FAIL_AT(source, line.begin, error, "the solver gave no answer, but said: %s%s", said,
                       span_find(line, "clause") ? "; after an edit, correct the counts in the "
                                                   "model's 'p' line"
                                                 : "");
      }
    }
  }
  return true;
}

static bool read_dialect(SolverAnswer *answer, const Source *source, Error *error) {
  Span text = span_trim(source_span(source));
  if (source->binary || span_size(text) == 0) {
    return FAIL_AT(source, source->bytes, error, "the solver's answer is %s",
                   source->binary ? "not text" : "empty");
  }
  for (size_t i = 0; i < COUNT_OF(dialects); i++) {
    if (fits(&dialects[i], &text)) {
      answer->solver = dialects[i].solver;
      return dialects[i].read(answer, text, error) &&
             (answer->verdict != VERDICT_UNKNOWN || check_no_complaint(source, error));
    }
  }
  if (span_find(text, "gridc model ") || span_starts_with(text, "p cnf ")) {
    return FAIL_AT(source, text.begin, error, "this is a model, not a solver's answer");
  }
  return check_no_complaint(source, error) &&
         FAIL_AT(source, text.begin, error,
                 "no solver's verdict or values here: expected a SAT, MaxSAT or pseudo-Boolean "
                 "solver's output, lp_solve's, lines of NAME VALUE, or the solution file of "
                 "minisat, glpsol (-w or -o), cbc (solu), highs (--solution_file) or scip (write "
                 "solution)");
}

bool answer_read(SolverAnswer *answer, const Source *source, Error *error) {
  *answer = (SolverAnswer){.source = source, .variable_count = NOT_STATED, .row_count = NOT_STATED};
  const bool read = read_dialect(answer, source, error);
  const char *colour = read || source->binary ? NULL : span_find(source_span(source), "\033[");
  return colour ? FAIL_AT(source, colour, error,
                          "the answer holds a terminal's colour codes; save it without them")
                : read;
}

void answer_free(SolverAnswer *answer) {
  memory_free(answer->values);
  *answer = (SolverAnswer){0};
}

double answer_gap(const SolverAnswer *answer, const Scan *scan) {
  // highs can write glpsol's files, but counts the objective among the rows.
  const bool imitated =
      answer->row_count != NOT_STATED && answer->row_count != scan->constraint_count;
  return fmax(answer->gap, imitated ? HIGHS_GAP : 0);
}

void answer_add(SolverAnswer *answer, GivenValue value) {
  RESERVE(GivenValue, answer->values, answer->value_capacity, answer->value_count + 1);
  answer->values[answer->value_count++] = value;
}

static bool take_value(SolverAnswer *answer, GivenValue given, Span *line, Error *error) {
  Span word;
  span_take_word(line, &word);
  Span rest = word;
  if (!span_take_real(&rest, &given.value) || rest.begin != rest.end) {
    return FAIL_AT(answer->source, word.begin, error, "expected a variable's value, not %s",
                   word.begin < word.end ? span_quote(word).text : "the end of the line");
  }
  answer_add(answer, given);
  return true;
}

bool answer_take_named(SolverAnswer *answer, Span name, Span *line, Error *error) {
  const GivenValue given = {.at = name.begin, .name_size = (int32_t)span_size(name)};
  return take_value(answer, given, line, error);
}

bool answer_take_numbered(SolverAnswer *answer, int64_t number, Span *line, Error *error) {
  const GivenValue given = {.at = line->begin, .number = (int32_t)MIN(MAX(number, 0), INT32_MAX)};
  return take_value(answer, given, line, error);
}

bool answer_cut_short(const SolverAnswer *answer, const char *what, Error *error) {
  return FAIL_AT(answer->source, span_trim(source_span(answer->source)).end, error,
                 "the answer is cut short: it ends before %s", what);
}

bool take_line_after(Span *rest, const char *start, Span *tail) {
  while (span_take_line(rest, tail)) {
    if (span_take_text(tail, start)) {
      return true;
    }
  }
  return false;
}

SolverVerdict verdict_for(Span status, const Phrase *phrases) {
  while (phrases->text && !span_take_text(&status, phrases->text)) {
    phrases++;
  }
  return phrases->verdict;
}
