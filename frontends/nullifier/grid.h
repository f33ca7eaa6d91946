// A rectangle of cells and the notation that it is written in: a map, an answer or a range.
#pragma once

#include "core/name.h"
#include "frontends/table/table.h"

#define GRID_KEY "grid" // in JSON

#define MAX_WEAPONS 26

typedef enum {
  CELL_EMPTY,
  CELL_EMITTER,
  CELL_BLOCKED,
  CELL_WEAPON, // the first kind; the others follow
  CELL_KINDS = CELL_WEAPON + MAX_WEAPONS,
} Cell;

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
  const char *weapons;      // letters that replace the alphabet's nullifier, if there are any
  bool with_weapons;        // they may stand in the grid
  bool needs_emitters;      // so their absence deserves a warning
  int32_t height;           // where it is known, or 0
} GridRules;

static inline bool grid_holds(const Grid *grid, int32_t x, int32_t y) {
  return (uint32_t)x < (uint32_t)grid->width && (uint32_t)y < (uint32_t)grid->height;
}

// CELL_BLOCKED outside the grid.
static inline Cell grid_cell(const Grid *grid, int32_t x, int32_t y) {
  return grid_holds(grid, x, y) ? (Cell)grid->cells[y * grid->width + x] : CELL_BLOCKED;
}

static inline Point grid_point(const Grid *grid, int32_t cell) {
  return (Point){cell % grid->width, cell / grid->width};
}

extern const Alphabet alphabet_letters;

// Parses the value of --symbols.
bool alphabet_parse(Alphabet *alphabet, const char *symbols, Error *error);

// Whether it is a Moving AI map, or most lines, from the first such one on, look like rows in the
// usual symbols.
bool grid_recognise(const Source *source);

bool grid_read(Grid *grid, const Source *source, const GridRules *rules, Notes *notes,
               Error *error);

// Reads a grid that holds weapons, in either alphabet; an error is that of the first.
bool grid_read_marked(Grid *grid, const Source *source, const Alphabet *const alphabets[2],
                      int32_t height, Notes *notes, Error *error);

void grid_print(const Grid *grid, bool colour, FILE *out);
