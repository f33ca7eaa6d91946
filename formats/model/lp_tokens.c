#include "formats/model/lp_tokens.h"

#include <string.h>

static bool ends_name(char byte) {
  static const bool ends[256] = {['+'] = 1, ['-'] = 1, ['<'] = 1, ['>'] = 1, ['='] = 1, [':'] = 1,
                                 ['['] = 1, [']'] = 1, ['*'] = 1, ['^'] = 1, ['\\'] = 1};
  return (uint8_t)byte <= ' ' || ends[(uint8_t)byte];
}

// Brackets open a product, but Gurobi and SCIP also write them within names, as in x[1,2].
static Span take_name(Span *line) {
  const char *const begin = line->begin;
  for (int32_t depth = 0; line->begin < line->end; line->begin++) {
    const char byte = *line->begin;
    if (!ends_name(byte)) {
      continue;
    }
    if ((uint8_t)byte <= ' ' || (depth == 0 && (byte != '[' || line->begin == begin))) {
      break;
    }
    depth += (byte == '[') - (byte == ']');
  }
  return (Span){begin, line->begin};
}

// The next byte that is neither white space nor in a comment, or 0.
static char peek(Span *line) {
  while (line->begin < line->end && (uint8_t)*line->begin <= ' ') {
    line->begin++;
  }
  return (char)(line->begin == line->end || *line->begin == '\\' ? 0 : *line->begin);
}

static LpSection section_named(Span word, Span *rest, LpSection current) {
  if (current == LP_START && WORD_AMONG(word, "minimize", "minimise", "minimum", "min")) {
    return LP_MINIMISE;
  }
  if (current == LP_START && WORD_AMONG(word, "maximize", "maximise", "maximum", "max")) {
    return LP_MAXIMISE;
  }
  if ((current < LP_ROWS && WORD_AMONG(word, "st", "s.t.", "st.")) ||
      (WORD_AMONG(word, "subject") && span_take_text(rest, "to")) ||
      (WORD_AMONG(word, "such") && span_take_text(rest, "that")) ||
      (WORD_AMONG(word, "lazy") && span_take_text(rest, "constraints"))) {
    return LP_ROWS;
  }
  if ((WORD_AMONG(word, "semi") && span_take_text(rest, "-continuous")) ||
      (WORD_AMONG(word, "user") && span_take_text(rest, "cuts")) ||
      (WORD_AMONG(word, "general") && span_take_text(rest, "constraints"))) {
    return LP_UNSUPPORTED;
  }
  return is_one_of(peek(rest), "+-<=>")                                          ? LP_START
         : WORD_AMONG(word, "bounds", "bound")                                   ? LP_BOUNDS
         : WORD_AMONG(word, "binary", "binaries", "bin")                         ? LP_BINARIES
         : WORD_AMONG(word, "general", "generals", "gen", "integer", "integers") ? LP_INTEGERS
         : WORD_AMONG(word, "semi", "semis", "sos", "pwlobj")                    ? LP_UNSUPPORTED
         : WORD_AMONG(word, "end")                                               ? LP_END
                                                                                 : LP_START;
}

LpSection lp_take_keyword(Span *line, LpSection current) {
  Span rest = *line;
  if (!is_one_of((char)(peek(&rest) | 0x20), "begilmpsu")) {
    return LP_START;
  }
  const Span word = take_name(&rest);
  const LpSection section = peek(&rest) == ':' ? LP_START : section_named(word, &rest, current);
  if (section != LP_START) {
    *line = rest;
  }
  return section;
}

// In a list, a known variable is no keyword, unless it is the last word of the file.
static bool take_section(LpTokens *tokens) {
  Span rest = tokens->line;
  const LpSection section = lp_take_keyword(&rest, tokens->section);
  const Span word = span_trim((Span){tokens->line.begin, rest.begin});
  const bool is_in_list = tokens->section == LP_BINARIES || tokens->section == LP_INTEGERS;
  Span later = tokens->reader->rest;
  if (section == LP_START || (is_in_list && words_find(&tokens->reader->names, word) != NO_WORD &&
                              (peek(&rest) || peek(&later)))) {
    return false;
  }
  tokens->line = rest;
  tokens->section = section;
  tokens->text = word;
  tokens->token = TOKEN_SECTION;
  return true;
}

static LpToken take_token(LpTokens *tokens) {
  Span *const line = &tokens->line;
  const char first = *line->begin;
  if (first == '<' || first == '=' || first == '>') {
    tokens->relation = *line->begin++;
    if (line->begin < line->end && is_one_of(*line->begin, first == '=' ? "<=>" : "=")) {
      tokens->relation = (char)(first == '=' ? *line->begin : first);
      line->begin++;
    }
    return TOKEN_RELATION;
  }
  if (ends_name(first) || first == '/') {
    line->begin++;
    return first == '+' || first == '-' ? TOKEN_SIGN : TOKEN_OTHER;
  }
  if (((first >= '0' && first <= '9') || first == '.') &&
      span_take_decimal(line, &tokens->number)) {
    return TOKEN_NUMBER;
  }
  take_name(line);
  return TOKEN_NAME;
}

void lp_advance(LpTokens *tokens) {
  Span *const line = &tokens->line;
  tokens->starts_line = false;
  while (tokens->reader->stopped || !peek(line)) {
    tokens->starts_line = true;
    if (!reader_line(tokens->reader, line)) {
      const char *const end = source_span(tokens->reader->source).end;
      *line = tokens->text = (Span){end, end};
      tokens->token = TOKEN_SECTION;
      tokens->section = LP_END;
      return;
    }
    if (take_section(tokens)) {
      return;
    }
  }
  tokens->text.begin = line->begin;
  tokens->token = take_token(tokens);
  tokens->text.end = line->begin;
  if ((tokens->token == TOKEN_NAME || tokens->token == TOKEN_NUMBER) && peek(line) == ':') {
    line->begin++;
    tokens->token = TOKEN_LABEL;
  }
}
