// Reads the linear part of CPLEX LP, by recursive descent. Each function starts at its first token
// and ends at the one after its last; those that return false have reported a fault.
#include "formats/model/lp_tokens.h"

static bool expected(const LpTokens *tokens, const char *what) {
  if (tokens->token == TOKEN_OTHER && is_one_of(*tokens->text.begin, "[^")) {
    reader_fault(tokens->reader, tokens->text.begin,
                 "%s is a product, and gridc takes only linear models",
                 span_quote((Span){tokens->text.begin, tokens->line.end}).text);
  }
  reader_expected(tokens->reader, tokens->text.begin, what);
  return false;
}

// 1 or -1.
static int32_t take_signs(LpTokens *tokens) {
  int32_t sign = 1;
  for (; tokens->token == TOKEN_SIGN; lp_advance(tokens)) {
    sign *= *tokens->text.begin == '-' ? -1 : 1;
  }
  return sign;
}

static bool is_limit(const LpTokens *tokens) {
  return tokens->token == TOKEN_NUMBER ||
         (tokens->token == TOKEN_NAME && WORD_AMONG(tokens->text, "inf", "infinity"));
}

static bool take_limit(LpTokens *tokens, Decimal *limit) {
  const int32_t sign = take_signs(tokens);
  if (!is_limit(tokens)) {
    return expected(tokens, "a number");
  }
  *limit = tokens->token == TOKEN_NUMBER ? tokens->number : NO_UPPER_LIMIT;
  limit->digits *= sign;
  lp_advance(tokens);
  return true;
}

static int32_t take_variable(LpTokens *tokens) {
  const int32_t variable = reader_variable(tokens->reader, tokens->text);
  lp_advance(tokens);
  return variable;
}

static bool take_term(LpTokens *tokens) {
  ModelReader *const reader = tokens->reader;
  const int32_t sign = take_signs(tokens);
  const char *const at = tokens->text.begin;
  const bool has_number = tokens->token == TOKEN_NUMBER;
  Decimal coefficient = has_number ? tokens->number : DECIMAL_ONE;
  coefficient.digits *= sign;
  if (has_number) {
    lp_advance(tokens);
  }
  if (tokens->token == TOKEN_NAME) {
    reader_term(reader, coefficient, take_variable(tokens) + 1);
  } else if (has_number) {
    reader_add(reader, at, &reader->row.constant, coefficient);
    reader->is_disputed |= reader->row.kind == ROW_CONSTRAINT;
  } else {
    return expected(tokens, "a term");
  }
  return true;
}

// It may be empty.
static bool take_sum(LpTokens *tokens) {
  if ((tokens->token == TOKEN_NAME || tokens->token == TOKEN_NUMBER) && !take_term(tokens)) {
    return false;
  }
  while (tokens->token == TOKEN_SIGN) {
    if (!take_term(tokens)) {
      return false;
    }
  }
  return true;
}

static void start_row(LpTokens *tokens, RowKind kind) {
  reader_start_row(tokens->reader, kind, tokens->text.begin);
  if (tokens->token == TOKEN_LABEL) {
    tokens->reader->row.name = tokens->text;
    lp_advance(tokens);
  }
}

static bool take_objective(LpTokens *tokens) {
  start_row(tokens, ROW_OBJECTIVE);
  if (!take_sum(tokens) ||
      (tokens->token != TOKEN_SECTION && !expected(tokens, "'+', '-' or 'Subject To'"))) {
    return false;
  }
  reader_end_row(tokens->reader);
  return true;
}

// 0 if there is none.
static char take_relation(LpTokens *tokens) {
  const char relation = (char)(tokens->token == TOKEN_RELATION ? tokens->relation : 0);
  if (relation) {
    lp_advance(tokens);
  }
  return relation;
}

static char mirrored(char relation) {
  return (char)(relation == '<' ? '>' : relation == '>' ? '<' : relation);
}

// Whether a sum follows the relation, as in "1 <= x + y <= 2", and not just a number.
static bool starts_range(LpTokens ahead) {
  Span *const line = &ahead.line;
  line->begin = ahead.text.begin;
  span_take_text(line, "+");
  span_take_decimal(line, &ahead.number);
  *line = span_trim(*line);
  return line->begin < line->end && *line->begin != '\\';
}

static bool take_constraint(LpTokens *tokens) {
  ModelReader *const reader = tokens->reader;
  FileRow *const row = &reader->row;
  start_row(tokens, ROW_CONSTRAINT);
  if (!take_sum(tokens)) {
    return false;
  }
  char relation = take_relation(tokens);
  if (relation && relation != '=' && row->literals.count == 0 && starts_range(*tokens)) {
    reader_limit_row(reader, mirrored(relation), row->constant);
    row->constant = (Decimal){0};
    if (!take_sum(tokens) || tokens->token != TOKEN_RELATION || tokens->relation != relation) {
      return expected(tokens, "the other end of the range");
    }
    relation = take_relation(tokens);
  }
  Decimal limit;
  if (!relation) {
    return expected(tokens, "'+', '-', '<=', '>=' or '='");
  }
  if (!take_limit(tokens, &limit)) {
    return false;
  }
  if (!tokens->starts_line && tokens->token != TOKEN_LABEL) {
    return expected(tokens, span_starts_with((Span){tokens->text.begin, tokens->line.end}, "->")
                                ? "a linear constraint, without an indicator"
                                : "one number alone on the right side");
  }
  reader_limit_row(reader, relation, limit);
  reader_end_row(reader);
  return true;
}

static bool take_bound(LpTokens *tokens) {
  ModelReader *const reader = tokens->reader;
  const char *const at = tokens->text.begin;
  Decimal limit = {0};
  char before = 0;
  if ((tokens->token == TOKEN_SIGN || is_limit(tokens)) &&
      (!take_limit(tokens, &limit) || !(before = take_relation(tokens)))) {
    return expected(tokens, "'<=', '>=' or '='");
  }
  if (tokens->token != TOKEN_NAME) {
    return expected(tokens, "a variable");
  }
  const int32_t variable = take_variable(tokens);
  if (before) {
    reader_bound(reader, at, variable, mirrored(before), limit);
  } else if (tokens->token == TOKEN_NAME && WORD_AMONG(tokens->text, "free")) {
    reader_bound(reader, at, variable, '>', NO_LOWER_LIMIT);
    reader_bound(reader, at, variable, '<', NO_UPPER_LIMIT);
    lp_advance(tokens);
    return true;
  }
  const char after = take_relation(tokens);
  if (!after) {
    return before || expected(tokens, "'<=', '>=', '=' or 'free'");
  }
  if (!take_limit(tokens, &limit)) {
    return false;
  }
  reader_bound(reader, at, variable, after, limit);
  return true;
}

static bool take_listed(LpTokens *tokens, DomainFact fact) {
  if (tokens->token != TOKEN_NAME) {
    return expected(tokens, "a variable");
  }
  const char *const at = tokens->text.begin;
  reader_declare(tokens->reader, (Declaration){at, take_variable(tokens), .fact = fact});
  return true;
}

// HiGHS writes the headings of empty sections, so only what stands under one is a fault.
static bool take_statement(LpTokens *tokens, LpSection section, Span heading) {
  switch (section) {
  case LP_MINIMISE:
  case LP_MAXIMISE:
    return take_objective(tokens);
  case LP_ROWS:
    return take_constraint(tokens);
  case LP_BOUNDS:
    return take_bound(tokens);
  case LP_BINARIES:
  case LP_INTEGERS:
    return take_listed(tokens, section == LP_BINARIES ? DOMAIN_BINARY : DOMAIN_INTEGER);
  case LP_UNSUPPORTED:
    reader_fault(tokens->reader, tokens->text.begin,
                 "%s stands under %s, which gridc does not take", span_quote(tokens->text).text,
                 span_quote(heading).text);
    return false;
  default:
    return expected(tokens, "'Minimize' or 'Maximize'");
  }
}

// Up to the end of the line, noting only its variables.
static void skip_statement(LpTokens *tokens) {
  for (bool is_first = true; tokens->token != TOKEN_SECTION && (is_first || !tokens->starts_line);
       is_first = false) {
    if (tokens->token == TOKEN_NAME) {
      take_variable(tokens);
    } else {
      lp_advance(tokens);
    }
  }
}

void read_lp(ModelReader *reader) {
  const Span start = {reader->rest.begin, reader->rest.begin};
  LpTokens tokens = {reader, .line = start};
  LpSection section = LP_START;
  Span heading = start;
  for (lp_advance(&tokens); tokens.token != TOKEN_SECTION || tokens.section != LP_END;) {
    if (tokens.token == TOKEN_SECTION) {
      section = tokens.section;
      heading = tokens.text;
      reader->maximises |= section == LP_MAXIMISE;
      lp_advance(&tokens);
    } else if (!take_statement(&tokens, section, heading)) {
      skip_statement(&tokens);
    }
  }
  const char *constant = span_find(source_span(reader->source), "\n\\* constant term = ");
  Span later;
  if (span_size(tokens.text) == 0) {
    reader->remark = (Remark){tokens.text.begin, "the file has no 'End', and may be cut short"};
  } else if (reader_line(reader, &later)) {
    reader->remark = (Remark){later.begin, "what follows 'End' is left out"};
  } else if (constant) {
    reader->remark = (Remark){constant + 1, "a constant in a comment is left out of the objective"};
  }
}
