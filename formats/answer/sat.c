// The output of SAT, MaxSAT and pseudo-Boolean solvers. A status line and lines of values may each
// lack their letter; values are literals (`-3` or `-x3`) with or without a final 0, or bits, which
// may be spaced and wrapped. Of several solutions the last counts. All other lines are a solver's
// chatter.
#include "formats/answer/dialect.h"

#include "base/memory.h"

typedef struct {
  SolverAnswer *answer;
  bool is_lettered; // values stand on `v` lines, so that no other line holds any
  bool has_values, solution_ended;
  const char *refutation; // where it says that there is no solution
  bool status_is_minisats;
} SatReader;

// 0 is the end mark.
static bool parse_literal(Span word, int32_t *literal) {
  const bool negative = *word.begin == '-' || *word.begin == '~';
  word.begin += negative;
  const int64_t number = label_number(word);
  *literal = (int32_t)MIN(number, INT32_MAX) * (negative ? -1 : 1);
  return number > 0 || (!negative && span_equals(word, "0"));
}

static bool is_bits(Span word) {
  for (const char *at = word.begin; at < word.end; at++) {
    if (*at != '0' && *at != '1') {
      return false;
    }
  }
  return true;
}

static bool holds_only_values(Span line) {
  int32_t literal = 0;
  for (Span word; span_take_word(&line, &word);) {
    if (!is_bits(word) && !parse_literal(word, &literal)) {
      return false;
    }
  }
  return true;
}

// Whether the line gives values. It is then left with them alone.
static bool take_values(Span *line, bool is_lettered) {
  return is_lettered ? take_words(line, "v")
                     : span_size(span_trim(*line)) > 0 && holds_only_values(*line);
}

// The status that the line gives, or NULL.
static const Phrase *status_of(Span line) {
  static const Phrase statuses[] = {
      {"SATISFIABLE", VERDICT_SOLUTION},
      {"SAT", VERDICT_SOLUTION},
      {"sat", VERDICT_SOLUTION}, // z3
      {"OPTIMUM FOUND", VERDICT_OPTIMAL},
      {"OPTIMUM", VERDICT_OPTIMAL},
      {"UNSATISFIABLE", VERDICT_NO_SOLUTION},
      {"UNSAT", VERDICT_NO_SOLUTION},
      {"unsat", VERDICT_NO_SOLUTION},
      {"UNKNOWN", VERDICT_UNKNOWN},
      {"c UNKNOWN", VERDICT_UNKNOWN}, // cadical
      {"unknown", VERDICT_UNKNOWN},
      {"INDETERMINATE", VERDICT_UNKNOWN},
      {"INDET", VERDICT_UNKNOWN},
  };
  take_words(&line, "s");
  for (size_t i = 0; i < COUNT_OF(statuses); i++) {
    Span rest = line;
    if (take_words(&rest, statuses[i].text) && span_size(span_trim(rest)) == 0) {
      return &statuses[i];
    }
  }
  return NULL;
}

// Without a status or a `v` line, there must be nothing but values, costs and comments.
bool is_sat_answer(Span text) {
  bool has_values = false, has_others = false;
  for (Span line; span_take_line(&text, &line);) {
    if (status_of(line) || take_words(&line, "v")) {
      return true;
    }
    if (span_size(span_trim(line)) > 0 && !take_words(&line, "c") && !take_words(&line, "o")) {
      has_values = true;
      has_others = has_others || !holds_only_values(line) || is_named_value(line);
    }
  }
  return has_values && !has_others;
}

static bool has_lettered_values(Span text) {
  for (Span line; span_take_line(&text, &line);) {
    if (take_words(&line, "v")) {
      return true;
    }
  }
  return false;
}

// Noughts and ones can also be literals, as in "1 10 11 0": if they rise, and end in a lone 0.
static bool values_are_bits(Span text, bool is_lettered) {
  bool rises = true, ended = false;
  int64_t last = 0;
  for (Span line, word; span_take_line(&text, &line);) {
    for (const bool gives = take_values(&line, is_lettered);
         gives && span_take_word(&line, &word);) {
      if (!is_bits(word)) {
        return false;
      }
      const int64_t number = label_number(word);
      rises = rises && !ended && (span_equals(word, "0") || (*word.begin == '1' && number > last));
      ended = span_equals(word, "0");
      last = number;
    }
  }
  return !rises || !ended;
}

static void start_solution(SatReader *reader) {
  reader->answer->value_count = 0;
  reader->answer->omits_zeros = reader->solution_ended = false;
}

static bool read_literals(SatReader *reader, Span line, Error *error) {
  SolverAnswer *const answer = reader->answer;
  const bool is_named = span_find(line, "x");
  if (!reader->is_lettered && is_named_value(line)) {
    return FAIL_AT(answer->source, line.begin, error,
                   "this could be literals, or a variable and its value; start a line of literals "
                   "with 'v', or give only lines of NAME VALUE");
  }
  Span word;
  for (bool starts_line = true; span_take_word(&line, &word); starts_line = false) {
    int32_t literal = 0;
    if (!parse_literal(word, &literal) || (is_named && literal != 0 && !span_find(word, "x"))) {
      return FAIL_AT(answer->source, word.begin, error, "expected a literal, not %s",
                     span_quote(word).text);
    }
    const bool starts_again =
        starts_line && answer->value_count > 0 && answer->values[0].number == abs(literal);
    if (literal == 0) {
      answer->omits_zeros = reader->solution_ended = true;
      continue;
    }
    if (reader->solution_ended || starts_again) {
      start_solution(reader);
    }
    answer_add(answer, (GivenValue){word.begin, .number = abs(literal), .value = literal > 0});
  }
  return true;
}

static void read_bits(SolverAnswer *answer, Span line) {
  for (const char *bit = line.begin; bit < line.end; bit++) {
    if (*bit == '0' || *bit == '1') {
      answer_add(answer, (GivenValue){bit, .number = (int32_t)answer->value_count + 1,
                                      .value = *bit == '1'});
    }
  }
}

static bool read_line(SatReader *reader, Span line, Error *error) {
  SolverAnswer *const answer = reader->answer;
  const char *const start = span_trim(line).begin;
  const Phrase *status = NULL;
  if (take_values(&line, reader->is_lettered)) {
    reader->has_values = true;
    if (!answer->is_bits) {
      return read_literals(reader, line, error);
    }
    read_bits(answer, line);
  } else if (take_words(&line, "o")) {
    answer->states_objective = span_take_real(&line, &answer->objective);
  } else if ((status = status_of(line))) {
    answer->verdict = status->verdict;
    reader->refutation = status->verdict == VERDICT_NO_SOLUTION ? start : reader->refutation;
    reader->status_is_minisats = span_equals(span_trim(line), "SATISFIABLE");
  } else if (take_words(&line, "p cnf")) {
    return FAIL_AT(answer->source, start, error, "this is a model, not a solver's answer");
  }
  return true;
}

bool read_sat_answer(SolverAnswer *answer, Span text, Error *error) {
  SatReader reader = {answer, .is_lettered = has_lettered_values(text)};
  answer->is_bits = values_are_bits(text, reader.is_lettered);
  for (Span rest = text, line; span_take_line(&rest, &line);) {
    if (!read_line(&reader, line, error)) {
      return false;
    }
  }
  if (!reader.has_values && reader.status_is_minisats) {
    return FAIL_AT(answer->source, text.end, error,
                   "this is a log: the values are in minisat's result file, which it writes when "
                   "run as 'minisat MODEL RESULT'");
  }
  if (reader.has_values && reader.refutation) {
    return FAIL_AT(answer->source, reader.refutation, error,
                   "the answer gives a solution, and also says that there is none");
  }
  if (!reader.has_values && answer_has_solution(answer)) {
    return answer_cut_short(answer, "the solution's values", error);
  }
  if (reader.has_values && answer->verdict == VERDICT_UNKNOWN) {
    answer->verdict = VERDICT_SOLUTION;
  }
  // A solver that was stopped may have announced a cost without giving its solution.
  answer->states_objective = answer->states_objective && answer->verdict == VERDICT_OPTIMAL;
  return true;
}
