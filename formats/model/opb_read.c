// Reads linear OPB: that of the competitions, and also "max:", "<=", decimals, a constant and, for
// a reader that expects them, names other than x1 to xN.
#include "formats/model/reader.h"

typedef struct {
  ModelReader *reader;
  Span line; // what is left of it; a statement may span lines
  bool has_objective;
} OpbParser;

// The next byte that is no white space, or 0 at the end.
static char peek(OpbParser *parser) {
  Span *const line = &parser->line;
  do {
    for (; line->begin < line->end; line->begin++) {
      if ((uint8_t)*line->begin > ' ') {
        return *line->begin;
      }
    }
  } while (reader_line(parser->reader, line));
  return 0;
}

static bool starts_literal(char byte) {
  return byte == '~' || byte == '_' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static bool ends_name(char byte) {
  return (uint8_t)byte <= ' ' || (byte >= ':' && byte <= '>') || byte == '+' || byte == '-' ||
         byte == '*';
}

// 0 after a fault.
static int32_t take_literal(OpbParser *parser) {
  ModelReader *const reader = parser->reader;
  Span *const line = &parser->line;
  const int32_t sign = *line->begin == '~' ? -1 : 1;
  const char *const begin = line->begin += sign < 0;
  while (line->begin < line->end && !ends_name(*line->begin)) {
    line->begin++;
  }
  const Span name = {begin, line->begin};
  if (reader->has_named_opb && span_size(name) > 0 && *begin != '~') {
    return sign * (reader_variable(reader, name) + 1);
  }
  const int64_t number = span_size(name) > 1 && *begin == 'x' ? label_number(name) : 0;
  if (number == 0) {
    reader->met_name = true;
    reader_expected(reader, begin, "a variable such as x1");
  }
  return reader_count_variables(reader, begin, number) ? sign * (int32_t)number : 0;
}

static void read_terms(OpbParser *parser) {
  ModelReader *const reader = parser->reader;
  Decimal coefficient;
  while (peek(parser)) {
    const char *const at = parser->line.begin;
    if (!span_take_decimal(&parser->line, &coefficient)) {
      return;
    }
    if (peek(parser) == '*') { // as in the competition of 2005
      parser->line.begin++;
    }
    if (!starts_literal(peek(parser))) {
      reader->is_disputed = true;
      reader_add(reader, at, &reader->row.constant, coefficient);
      continue;
    }
    const int32_t literal = take_literal(parser);
    if (literal != 0) {
      reader_term(reader, coefficient, literal);
    }
    while (starts_literal(peek(parser))) {
      take_literal(parser);
      reader_fault(reader, at, "%s is a product, and gridc takes only linear models",
                   span_quote((Span){at, parser->line.begin}).text);
    }
  }
}

static bool read_limit(OpbParser *parser) {
  const char relation = peek(parser);
  Decimal limit;
  if (!span_take_text(&parser->line, relation == '=' ? "=" : relation == '<' ? "<=" : ">=")) {
    reader_expected(parser->reader, parser->line.begin,
                    "a term such as '+1 x1', or '>=', '<=' or '='");
    return false;
  }
  if (!peek(parser) || !span_take_decimal(&parser->line, &limit)) {
    reader_expected(parser->reader, parser->line.begin, "a number");
    return false;
  }
  reader_limit_row(parser->reader, relation, limit);
  return true;
}

static bool read_statement(OpbParser *parser) {
  ModelReader *const reader = parser->reader;
  const char *const at = parser->line.begin;
  const bool maximises = span_take_text(&parser->line, "max:");
  const bool is_objective = maximises || span_take_text(&parser->line, "min:");
  if (is_objective && parser->has_objective) {
    reader_fault(reader, at, "this is a second objective, and gridc takes one");
  } else if (*at == '[' || span_take_text(&parser->line, "soft:")) {
    reader_fault(reader, at, "gridc does not take the soft constraints of WBO");
  }
  parser->has_objective |= is_objective;
  reader->maximises |= maximises;
  reader_start_row(reader, is_objective ? ROW_OBJECTIVE : ROW_CONSTRAINT, at);
  read_terms(parser);
  if (!is_objective && !read_limit(parser)) {
    return false;
  }
  if (peek(parser) != ';') {
    reader_expected(reader, parser->line.begin,
                    is_objective ? "a term such as '+1 x1', or ';'" : "';'");
    return false;
  }
  parser->line.begin++;
  reader_end_row(reader);
  return true;
}

// Up to the statement's end, noting only its variables.
static void skip_statement(OpbParser *parser) {
  for (char byte = 0; byte != ';' && !parser->reader->stopped && (byte = peek(parser));) {
    if (starts_literal(byte)) {
      take_literal(parser);
    } else {
      parser->line.begin++;
    }
  }
}

void read_opb(ModelReader *reader) {
  Span first = reader->rest;
  int64_t variables = 0;
  if (span_take_text(&first, "*") && span_take_text(&first, "#variable=") &&
      span_take_integer(&first, &variables) && !reader->has_named_opb) {
    reader_count_variables(reader, first.begin, variables);
  }
  if (span_take_text(&first, "#constraint=")) {
    span_take_integer(&first, &reader->declared_rows);
  }
  OpbParser parser = {reader, .line = {reader->rest.begin, reader->rest.begin}};
  while (!reader->stopped && peek(&parser)) {
    if (!read_statement(&parser)) {
      skip_statement(&parser);
    }
  }
}
