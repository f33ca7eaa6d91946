// Reads DIMACS CNF and both forms of weighted CNF. A clause is a row of at least 1.
#include "formats/model/reader.h"

typedef struct {
  ModelReader *reader;
  bool is_weighted, is_in_clause; // a clause may span lines
  Decimal top;                    // the least weight of a hard clause; 0 where there is none
} DimacsParser;

static void read_counts(DimacsParser *parser, Span line) {
  ModelReader *const reader = parser->reader;
  const char *const at = line.begin++;
  int64_t variables = 0;
  const bool has_counts = span_take_text(&line, parser->is_weighted ? "wcnf" : "cnf") &&
                          span_take_integer(&line, &variables) && variables >= 0 &&
                          reader->declared_rows < 0 &&
                          span_take_integer(&line, &reader->declared_rows);
  if (has_counts && parser->is_weighted) {
    span_take_decimal(&line, &parser->top);
  }
  if (!has_counts || span_size(span_trim(line)) > 0) {
    reader_expected(reader, at,
                    parser->is_weighted ? "one line 'p wcnf VARIABLES CLAUSES TOP'"
                                        : "one line 'p cnf VARIABLES CLAUSES'");
  }
  reader_count_variables(reader, at, variables);
}

static bool ends_word(Span rest) {
  return rest.begin == rest.end || (uint8_t)*rest.begin <= ' ';
}

static bool start_clause(DimacsParser *parser, Span *line) {
  ModelReader *const reader = parser->reader;
  FileRow *const row = &reader->row;
  reader_start_row(reader, ROW_CONSTRAINT, line->begin);
  row->lower = DECIMAL_ONE;
  if (parser->is_weighted && !span_take_text(line, "h")) {
    if (!span_take_decimal(line, &row->weight) || row->weight.digits < 0 || !ends_word(*line)) {
      reader_expected(reader, row->at, "'h' or a weight that is not negative");
      return false;
    }
    const bool is_hard = parser->top.digits > 0 && decimal_compare(row->weight, parser->top) >= 0;
    row->kind = is_hard ? ROW_CONSTRAINT : ROW_SOFT_CLAUSE;
  }
  return parser->is_in_clause = true;
}

static void read_literals(DimacsParser *parser, Span line) {
  ModelReader *const reader = parser->reader;
  while (line = span_trim(line), line.begin < line.end && !reader->stopped) {
    const char *const at = line.begin;
    int64_t literal = 0;
    if (!parser->is_in_clause) {
      if (!start_clause(parser, &line)) {
        return;
      }
    } else if (!span_take_integer(&line, &literal) || !ends_word(line)) {
      reader_expected(reader, at, "a literal, or the 0 that ends a clause");
      return;
    } else if (literal == 0) {
      reader_end_row(reader);
      parser->is_in_clause = false;
    } else if (reader_count_variables(reader, at, llabs(literal))) {
      reader_term(reader, DECIMAL_ONE, (int32_t)literal);
    }
  }
}

static void read_clauses(ModelReader *reader, bool is_weighted) {
  DimacsParser parser = {reader, .is_weighted = is_weighted};
  // SATLIB's files end with a line of "%" and then a stray 0.
  for (Span line; reader_line(reader, &line) && !span_equals(line = span_trim(line), "%");) {
    if (*line.begin == 'p') {
      read_counts(&parser, line);
    } else {
      read_literals(&parser, line);
    }
  }
  if (parser.is_in_clause) {
    reader_fault(reader, reader->row.at, "the last clause does not end with 0");
  }
}

void read_cnf(ModelReader *reader) {
  read_clauses(reader, false);
}

void read_wcnf(ModelReader *reader) {
  read_clauses(reader, true);
}
