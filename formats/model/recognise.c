// Tells a model's format by a mark among its first lines. What stands before the mark is left for
// the format's parser to refuse, by its line.
#include "formats/model/lp_tokens.h"

enum { LEADING_LINES = 1000 };

// The next line that is neither blank nor a comment in any of the formats.
static bool take_line(Span *rest, Span *line) {
  while (span_take_line(rest, line)) {
    *line = span_trim(*line);
    if (span_size(*line) > 0 && !is_one_of(*line->begin, "c*\\")) {
      return true;
    }
  }
  return false;
}

static bool has_counts(Span line, const char *kind) {
  return span_take_text(&line, "p") && span_take_text(&line, kind);
}

static bool is_opb_statement(Span line) {
  Decimal coefficient;
  const bool is_objective = span_take_text(&line, "min:") || span_take_text(&line, "max:");
  if (!span_take_decimal(&line, &coefficient)) {
    return is_objective && span_equals(span_trim(line), ";");
  }
  line = span_trim(line);
  return span_size(line) > 1 && (*line.begin > '@' || *line.begin == '*') &&
         (is_objective || (line.end[-1] == ';' && span_find(line, "=")));
}

// "Maximum" may be a map's title, so another section must follow.
static bool starts_lp(Span line, Span rest) {
  const LpSection first = lp_take_keyword(&line, LP_START);
  if (first != LP_MINIMISE && first != LP_MAXIMISE) {
    return first == LP_ROWS && span_find(rest, "=");
  }
  while (take_line(&rest, &line)) {
    const LpSection next = lp_take_keyword(&line, first);
    if (next != LP_START && next != LP_END) {
      return true;
    }
  }
  return false;
}

static bool starts_mps(Span line, Span rest) {
  Span kind;
  return WORD_AMONG(line, "ROWS") && take_line(&rest, &line) && span_take_word(&line, &kind) &&
         WORD_AMONG(kind, "N", "L", "G", "E") && span_size(line) > 0;
}

// WCNF of 2022 has no mark, and its soft clauses could be a table of numbers. So one clause must be
// hard or have a negative literal.
static bool is_wcnf(Span rest, bool is_expected) {
  for (Span line; take_line(&rest, &line);) {
    Decimal weight;
    bool is_marked = span_take_text(&line, "h");
    if (!is_marked && !(span_take_decimal(&line, &weight) && weight.digits >= 0)) {
      return false;
    }
    int64_t literal = 1;
    while (literal != 0 && span_take_integer(&line, &literal)) {
      is_marked |= literal < 0;
    }
    if (literal != 0 || span_size(line) > 0) {
      return false;
    }
    if (is_marked || is_expected) {
      return true;
    }
  }
  return false;
}

static const char *format_marked(Span line, Span rest) {
  return has_counts(line, "cnf")                                ? "cnf"
         : has_counts(line, "wcnf")                             ? "wcnf-old"
         : span_starts_with(line, "h ") && is_wcnf(line, false) ? "wcnf"
         : is_opb_statement(line)                               ? "opb"
         : starts_mps(line, rest)                               ? "mps"
                                                                : NULL;
}

const Format *format_of_source(const Source *source, bool is_expected) {
  Span rest = source_span(source), line;
  if (source->binary) {
    return NULL;
  }
  if (span_take_text(&rest, "* #variable=")) {
    return format_named("opb");
  }
  bool sought_lp = false; // which may take the whole file
  for (int32_t i = 0; i < LEADING_LINES && take_line(&rest, &line); i++) {
    const char *name = format_marked(line, rest);
    if (name) {
      return format_named(name);
    }
    sought_lp |= span_take_text(&(Span){line.begin, line.end}, "OBJSENSE"); // MPS's, before MAX
    if (!sought_lp && lp_take_keyword(&(Span){line.begin, line.end}, LP_START) != LP_START) {
      if (starts_lp(line, rest)) {
        return format_named("lp");
      }
      sought_lp = true;
    }
  }
  return is_wcnf(source_span(source), is_expected) ? format_named("wcnf") : NULL;
}
