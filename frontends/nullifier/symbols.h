// Telling a map's symbols and rows from the other text that people leave in a file.
#pragma once

#include "frontends/nullifier/grid.h"

#define NOT_A_CELL CELL_KINDS

typedef struct {
  Alphabet alphabet;
  uint8_t cell_of[256]; // a Cell, or NOT_A_CELL
} Symbols;

Symbols symbols_of(Alphabet alphabet);

// Letters, unless more of the text is made of digits.
Alphabet alphabet_guess(Span text);

static inline Cell symbols_cell(const Symbols *symbols, char byte) {
  return (Cell)symbols->cell_of[(uint8_t)byte];
}

// A line of nothing but white space, separators and quotes.
bool line_is_void(Span line);

// A line that starts with "# " or "//" and is not made of map symbols alone.
bool line_is_comment(const Symbols *symbols, Span line);

// The rows: the text less the titles above them, and the comments and blank lines around them. A
// line that might be a damaged row is kept, so that its fault is reported. *title is the line just
// above, if that was skipped as a title.
Span map_body(const Symbols *symbols, Span text, Span *title);
