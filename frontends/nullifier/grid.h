// A rectangle of cells and the notation that it is written in: a map, an answer or a range.
#pragma once

#include "frontends/table/table.h"

#define GRID_KEY "grid" // in JSON

typedef enum { CELL_EMPTY, CELL_EMITTER, CELL_NULLIFIER, CELL_BLOCKED, CELL_KINDS } Cell;

typedef struct {
  char symbol[CELL_KINDS]; // 0 for a kind of cell that cannot be written
  bool digits;
} Alphabet;

typedef struct {
  Alphabet alphabet;
  TableStyle style;
  bool blank;  // empty cells are spaces, or nothing at all, in place of their symbol
  bool spaced; // blank cells are spaces
} MapNotation;

typedef struct {
  int32_t width, height;
  uint8_t *cells; // Cell values, in reading order
  MapNotation notation;
} Grid;

typedef struct {
  const Alphabet *alphabet; // NULL chooses between letters and digits
  bool with_nullifiers;
  int32_t height; // where it is known, or 0
} GridRules;

extern const Alphabet alphabet_letters;

// Parses the value of --symbols.
bool alphabet_parse(Alphabet *alphabet, const char *symbols, Error *error);

// Whether most lines, from the first such one on, look like rows in the usual symbols.
bool grid_recognise(const Source *source);

bool grid_read(Grid *grid, const Source *source, const GridRules *rules, Notes *notes,
               Error *error);

// Reads a grid that holds nullifiers, in either alphabet; an error is that of the first.
bool grid_read_marked(Grid *grid, const Source *source, const Alphabet *const alphabets[2],
                      int32_t height, Notes *notes, Error *error);

void grid_print(const Grid *grid, bool colour, FILE *out);
