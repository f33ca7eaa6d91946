// A dialect is told by a line that only it has, so a solver's log may stand before its solution.
// What has no such line is read as a SAT solver's output.
#include "formats/answer/dialect.h"

#include "base/memory.h"

#include <math.h>

typedef struct {
  const char *solver;
  const char *mark; // starts a line
  bool (*read)(SolverAnswer *answer, Span text, Error *error);
} Dialect;

static const Dialect marked[] = {
    {"glpsol", "s mip ", read_glpsol_solution},
    {"glpsol", "s bas ", read_glpsol_solution},
    {"glpsol", "Problem:  ", read_glpsol_report},
    {"highs", "Model status\n", read_highs_solution},
    {"scip", "solution status:", read_scip_solution},
};

// Moves the text's start to the dialect's mark.
static Dialect recognise(Span *text) {
  Span rest = *text, line;
  // cbc's log has lines like its status, so that counts only at the very start.
  if (span_take_line(&rest, &line) && span_find(line, CBC_OBJECTIVE)) {
    return (Dialect){"cbc", .read = read_cbc_solution};
  }
  for (rest = *text; rest.begin < rest.end; span_take_line(&rest, &line)) {
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
      if (span_starts_with(rest, marked[i].mark)) {
        *text = rest;
        return marked[i];
      }
    }
  }
  return (Dialect){"external", .read = read_sat_answer};
}

bool answer_read(SolverAnswer *answer, const Source *source, Error *error) {
  *answer = (SolverAnswer){.source = source, .variable_count = NOT_STATED};
  Span text = span_trim(source_span(source));
  if (source->binary || span_size(text) == 0) {
    return FAIL_AT(source, source->bytes, error, "the solver's answer is %s",
                   source->binary ? "not text" : "empty");
  }
  const Dialect dialect = recognise(&text);
  answer->solver = dialect.solver;
  return dialect.read(answer, text, error);
}

void answer_free(SolverAnswer *answer) {
  memory_free(answer->values);
  *answer = (SolverAnswer){0};
}

int32_t answer_claimed_bound(const SolverAnswer *answer, double objective) {
  const double bound = ceil(objective * (1 - answer->gap) - 1e-6);
  return answer->verdict == VERDICT_OPTIMAL && bound > 0 ? (int32_t)fmin(bound, 1 << 30) : 0;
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

Verdict verdict_for(Span status, const Phrase *phrases) {
  while (phrases->text && !span_take_text(&status, phrases->text)) {
    phrases++;
  }
  return phrases->verdict;
}
