// A rectangle of cells and the notation that it is written in: a map, an answer or a range.
#pragma once

#include "base/source.h"

#include <stdio.h>

#define GRID_MAX_CELLS 64000000

typedef enum { CELL_EMPTY, CELL_EMITTER, CELL_NULLIFIER, CELL_BLOCKED, CELL_KINDS } Cell;

typedef enum {
  LAYOUT_PLAIN,       // e.e
  LAYOUT_SPLIT,       // e,.,e
  LAYOUT_ROW_STRINGS, // ["e.e"]
  LAYOUT_NESTED,      // [[e, ,e]]
} Layout;

typedef struct {
  char symbol[CELL_KINDS]; // 0 for a kind of cell that cannot be written
  bool digits;
} Alphabet;

typedef struct {
  Alphabet alphabet;
  Layout layout;
  char separator;
  char quote;    // round each cell or row inside brackets, or 0
  bool one_line; // brackets without line breaks
  bool blank;    // empty cells are spaces, or nothing at all, in place of their symbol
  bool spaced;   // blank cells are spaces
} MapNotation;

typedef struct {
  int32_t width, height;
  uint8_t *cells; // Cell values, in reading order
  MapNotation notation;
} Grid;

typedef struct {
  const Alphabet *alphabet; // NULL chooses between letters and digits
  bool with_nullifiers;
  char *warning; // for a doubtful reading; may be NULL
  size_t warning_size;
} GridRules;

extern const Alphabet alphabet_letters;

// Parses the value of --symbols.
bool alphabet_parse(Alphabet *alphabet, const char *symbols, Error *error);

bool grid_read(Grid *grid, const Source *source, const GridRules *rules, Error *error);

// Reads a grid that holds nullifiers, in either alphabet; an error is that of the first.
bool grid_read_marked(Grid *grid, const Source *source, const Alphabet *first,
                      const Alphabet *second, Error *error);

void grid_print(const Grid *grid, bool colour, FILE *out);
