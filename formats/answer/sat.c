// The output of SAT, MaxSAT and pseudo-Boolean solvers. A status line and lines of values may each
// lack their letter; values are literals (`-3` or `-x3`) with or without a final 0, or one string
// of bits. Of several solutions the last counts. All other lines are a solver's chatter.
#include "formats/answer/dialect.h"

#include "base/memory.h"

typedef struct {
  SolverAnswer *answer;
  bool has_status, has_values;
  const char *refutation; // where it says that there is no solution
  bool solution_ended;
} SatReader;

static bool is_bit_string(Span text) {
  for (const char *at = text.begin; at < text.end; at++) {
    if (*at != '0' && *at != '1') {
      return false;
    }
  }
  return span_size(text) > 1;
}

// 0 is the end mark.
static bool parse_literal(Span word, int32_t *literal) {
  const bool negative = *word.begin == '-' || *word.begin == '~';
  word.begin += negative;
  const int64_t number = label_number(word);
  *literal = (int32_t)MIN(number, INT32_MAX) * (negative ? -1 : 1);
  return number > 0 || (!negative && span_equals(word, "0"));
}

static bool holds_only_literals(Span line) {
  int32_t literal = 0;
  for (Span word; span_take_word(&line, &word);) {
    if (!parse_literal(word, &literal)) {
      return false;
    }
  }
  return true;
}

static void start_solution(SatReader *reader) {
  reader->answer->value_count = 0;
  reader->answer->omits_zeros = reader->solution_ended = false;
}

static bool read_literals(SatReader *reader, Span line, Error *error) {
  SolverAnswer *const answer = reader->answer;
  Span word;
  for (bool starts_line = true; span_take_word(&line, &word); starts_line = false) {
    int32_t literal = 0;
    if (!parse_literal(word, &literal)) {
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

static bool read_values(SatReader *reader, Span line, Error *error) {
  const SolverAnswer *answer = reader->answer;
  line = span_trim(line);
  reader->has_values = true;
  // Among wrapped literals, a line such as "10" is one more of them.
  const bool continues_literals = answer->value_count > 0 && !reader->solution_ended;
  if (continues_literals || !is_bit_string(line)) {
    return read_literals(reader, line, error);
  }
  start_solution(reader);
  for (const char *bit = line.begin; bit < line.end; bit++) {
    answer_add(reader->answer,
               (GivenValue){bit, .number = (int32_t)(bit - line.begin) + 1, .value = *bit == '1'});
  }
  reader->solution_ended = true;
  return true;
}

static bool read_status(SatReader *reader, Span status) {
  static const Phrase statuses[] = {
      {"SATISFIABLE", VERDICT_SOLUTION},
      {"SAT", VERDICT_SOLUTION},
      {"OPTIMUM FOUND", VERDICT_OPTIMAL},
      {"OPTIMUM", VERDICT_OPTIMAL},
      {"UNSATISFIABLE", VERDICT_NO_SOLUTION},
      {"UNSAT", VERDICT_NO_SOLUTION},
      {"UNKNOWN", VERDICT_UNKNOWN},
      {"INDETERMINATE", VERDICT_UNKNOWN},
      {"INDET", VERDICT_UNKNOWN},
  };
  status = span_trim(status);
  for (size_t i = 0; i < COUNT_OF(statuses); i++) {
    if (span_equals(status, statuses[i].text)) {
      reader->has_status = true;
      reader->answer->verdict = statuses[i].verdict;
      if (statuses[i].verdict == VERDICT_NO_SOLUTION) {
        reader->refutation = status.begin;
      }
      return true;
    }
  }
  return false;
}

static bool read_line(SatReader *reader, Span line, Error *error) {
  Span rest = line, letter;
  if (!span_take_word(&rest, &letter)) {
    return true;
  }
  if (span_equals(letter, "v")) {
    return read_values(reader, rest, error);
  }
  if (span_equals(letter, "s")) {
    read_status(reader, rest);
  } else if (span_equals(letter, "o")) {
    reader->answer->states_objective = span_take_real(&rest, &reader->answer->objective);
  } else if (span_equals(letter, "c")) {
    reader->has_status = reader->has_status || span_equals(span_trim(rest), "UNKNOWN"); // cadical
  } else if (span_equals(letter, "p") && span_find(rest, "cnf ")) {
    return FAIL_AT(reader->answer->source, letter.begin, error,
                   "this is a model, not a solver's answer");
  } else if (!read_status(reader, line) && (is_bit_string(line) || holds_only_literals(line))) {
    return read_values(reader, line, error);
  }
  return true;
}

bool read_sat_answer(SolverAnswer *answer, Span text, Error *error) {
  SatReader reader = {.answer = answer};
  for (Span rest = text, line; span_take_line(&rest, &line);) {
    if (!read_line(&reader, line, error)) {
      return false;
    }
  }
  if (!reader.has_status && !reader.has_values) {
    return FAIL_AT(
        answer->source, text.begin, error,
        "no solver's verdict or values here: expected a SAT, MaxSAT or pseudo-Boolean "
        "solver's output, or the solution file of minisat, glpsol (-w or -o), cbc (solu), "
        "highs (--solution_file) or scip (write solution)");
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
