// Splits CPLEX LP into tokens. A keyword counts only at the start of a line, and only where it
// cannot be a variable, as PuLP writes variables called "bin" or "end" as they are.
#pragma once

#include "formats/model/reader.h"

typedef enum {
  LP_START, // before any keyword
  LP_MINIMISE,
  LP_MAXIMISE,
  LP_ROWS,
  LP_BOUNDS,
  LP_BINARIES,
  LP_INTEGERS,
  LP_UNSUPPORTED,
  LP_END,
} LpSection;

typedef enum {
  TOKEN_SECTION, // also the end of the file
  TOKEN_LABEL,
  TOKEN_NAME,
  TOKEN_NUMBER,
  TOKEN_SIGN,
  TOKEN_RELATION,
  TOKEN_OTHER,
} LpToken;

typedef struct {
  ModelReader *reader;
  Span line; // what is left of it
  LpSection section;
  // The current token.
  LpToken token;
  Span text; // a label's is without its colon
  bool starts_line;
  char relation; // '<', '>' or '='
  Decimal number;
} LpTokens;

void lp_advance(LpTokens *tokens);

// The section that a line opens when it follows `current`, or LP_START. Takes its keyword.
LpSection lp_take_keyword(Span *line, LpSection current);
