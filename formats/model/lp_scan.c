// Reads CPLEX LP as people write it. Every name that is no label or keyword is a variable. Linear
// rows and bounds are evaluated; ranges, products, indicators and special sets are unfamiliar.
#include "formats/model/scan.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef enum { IN_OBJECTIVE, IN_ROWS, IN_BOUNDS, IN_LIST, IN_OTHER, AT_END } Section;

typedef struct {
  double sum;
  double sign, coefficient; // of the term that is being read
  bool has_coefficient;
} Expression;

#define EMPTY_EXPRESSION ((Expression){.sign = 1, .coefficient = 1})

typedef struct {
  Scan *scan;
  Section section;
  const char *start; // of the row or bound; NULL between them
  double left;       // what stands before `relation`
  char relation;     // 0 if there is none yet
  int64_t size;
  Expression expression;
} LpReader;

static bool ends_name(char byte) {
  static const bool ends[256] = {['+'] = 1, ['-'] = 1, ['<'] = 1, ['>'] = 1, ['='] = 1, [':'] = 1,
                                 ['['] = 1, [']'] = 1, ['*'] = 1, ['^'] = 1, ['\\'] = 1};
  return (uint8_t)byte <= ' ' || ends[(uint8_t)byte];
}

static Span take_name(Span *line) {
  const char *const begin = line->begin;
  while (line->begin < line->end && !ends_name(*line->begin)) {
    line->begin++;
  }
  return (Span){begin, line->begin};
}

static bool take_section(Span *line, Section *section) {
  static const char *const keywords[][9] = {
      [IN_OBJECTIVE] = {"minimize", "minimise", "minimum", "min", "maximize", "maximise", "maximum",
                        "max"},
      [IN_ROWS] = {"subject", "such", "st", "s.t.", "st."},
      [IN_BOUNDS] = {"bounds", "bound"},
      [IN_LIST] = {"binary", "binaries", "bin", "general", "generals", "gen", "integer",
                   "integers"},
      [IN_OTHER] = {"semi", "semis", "sos", "lazy", "user"},
      [AT_END] = {"end"},
  };
  Span rest = span_trim(*line);
  const Span word = take_name(&rest);
  if (memchr(word.begin, '_', span_size(word)) || span_starts_with(span_trim(rest), ":")) {
    return false;
  }
  for (size_t i = 0; i < COUNT_OF(keywords); i++) {
    if (word_among(word, keywords[i])) {
      if (WORD_AMONG(word, "subject", "such", "semi", "lazy", "user")) {
        Span second;
        span_take_word(&rest, &second);
      }
      *section = (Section)i;
      *line = rest;
      return true;
    }
  }
  return false;
}

// The value of what was read, with any constant at its end. Starts a new expression.
static double take_value(Expression *expression) {
  const double constant = expression->has_coefficient ? expression->coefficient : 0;
  const double value = expression->sum + expression->sign * constant;
  *expression = EMPTY_EXPRESSION;
  return value;
}

static void compare_sides(LpReader *reader) {
  const double value = take_value(&reader->expression);
  const bool holds = relation_holds(reader->left, reader->relation, value);
  if (reader->relation && reader->section == IN_BOUNDS) {
    scan_bound(reader->scan, reader->start, holds);
  } else if (reader->relation) {
    scan_constraint(reader->scan, reader->start, reader->size, holds);
  }
  reader->left = value;
}

static void end_statement(LpReader *reader) {
  compare_sides(reader);
  if (reader->section == IN_OBJECTIVE) {
    reader->scan->objective += reader->left;
  }
  *reader = (LpReader){reader->scan, reader->section, .expression = EMPTY_EXPRESSION};
}

static void read_relation(LpReader *reader, Span *line) {
  compare_sides(reader);
  reader->relation = '=';
  for (; line->begin < line->end && *line->begin && strchr("<=>", *line->begin); line->begin++) {
    reader->relation = (char)(*line->begin == '=' ? reader->relation : *line->begin);
  }
  if (reader->section != IN_BOUNDS && reader->size == 0) {
    reader->scan->unfamiliar = true;
  }
}

static void read_sign(LpReader *reader, char sign) {
  Expression *const expression = &reader->expression;
  if (expression->has_coefficient) {
    // Solvers disagree on what a constant among the terms means.
    reader->scan->unfamiliar = reader->scan->unfamiliar || reader->section == IN_ROWS;
    expression->sum = take_value(expression);
  }
  expression->sign *= sign == '-' ? -1 : 1;
}

static void read_number(LpReader *reader, double number) {
  reader->expression.coefficient = number;
  reader->expression.has_coefficient = true;
  if (reader->section == IN_ROWS && reader->relation) {
    end_statement(reader);
  }
}

static void read_name(LpReader *reader, Span name) {
  const bool special = reader->relation || reader->section == IN_BOUNDS;
  if (special && WORD_AMONG(name, "inf", "infinity")) {
    read_number(reader, INFINITY);
  } else if (!(special && WORD_AMONG(name, "free"))) {
    Expression *const term = &reader->expression;
    const double sum = term->sum + term->sign * term->coefficient * scan_named(reader->scan, name);
    *term = EMPTY_EXPRESSION;
    term->sum = sum;
    reader->size++;
    reader->scan->unfamiliar |= reader->section == IN_ROWS && reader->relation;
  }
}

static void read_token(LpReader *reader, Span *line) {
  const char first = *line->begin;
  double number = 0;
  if (first == '+' || first == '-') {
    read_sign(reader, *line->begin++);
  } else if (first == '<' || first == '=' || first == '>') {
    read_relation(reader, line);
  } else if (((first >= '0' && first <= '9') || first == '.') && span_take_real(line, &number)) {
    read_number(reader, number);
  } else if (ends_name(first) || first == '/') {
    reader->scan->unfamiliar = true;
    line->begin++;
  } else {
    const Span name = take_name(line);
    *line = span_trim(*line);
    if (line->begin < line->end && *line->begin == ':') {
      line->begin++;
    } else {
      read_name(reader, name);
    }
  }
}

static void read_line(LpReader *reader, Span line) {
  while (line.begin < line.end && *line.begin != '\\') {
    if ((uint8_t)*line.begin <= ' ') {
      line.begin++;
    } else {
      reader->start = reader->start ? reader->start : line.begin;
      read_token(reader, &line);
    }
  }
  if (reader->section == IN_BOUNDS) {
    end_statement(reader);
  }
}

void scan_lp(Scan *scan) {
  LpReader reader = {scan, IN_OBJECTIVE, .expression = EMPTY_EXPRESSION};
  for (Span line; reader.section != AT_END && scan_line(scan, &line);) {
    Section next = AT_END;
    if (take_section(&line, &next)) {
      end_statement(&reader);
      reader.section = next;
      scan->unfamiliar = scan->unfamiliar || next == IN_OTHER;
    }
    read_line(&reader, line);
  }
}
