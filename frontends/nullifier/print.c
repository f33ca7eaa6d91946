#include "base/memory.h"
#include "frontends/nullifier/grid.h"

// How one kind of cell is written, quotes and colour included.
typedef struct {
  char text[24];
  size_t size;
} Spelling;

static Spelling spell(const MapNotation *notation, Cell cell, bool colour) {
  static const char *const colours[] = {[CELL_EMPTY] = "\033[2m",
                                        [CELL_EMITTER] = "\033[31m",
                                        [CELL_BLOCKED] = "\033[0m",
                                        [CELL_WEAPON] = "\033[1;36m"};
  const bool has_fields =
      notation->style.form == TABLE_SPLIT || notation->style.form == TABLE_NESTED;
  char symbol[] = {notation->alphabet.symbol[cell], '\0'};
  if (cell == CELL_EMPTY && notation->blank) {
    symbol[0] = notation->spaced || !has_fields ? ' ' : '\0';
  }
  const char quote[] = {(char)(has_fields ? notation->style.quote : '\0'), '\0'};
  Spelling spelling;
  spelling.size = (size_t)snprintf(spelling.text, sizeof spelling.text, "%s%s%s%s%s", quote,
                                   colour ? colours[MIN(cell, CELL_WEAPON)] : "", symbol,
                                   colour ? "\033[0m" : "", quote);
  return spelling;
}

static void print_row(const Grid *grid, int32_t y, const Spelling *spellings, FILE *out) {
  const MapNotation *notation = &grid->notation;
  const bool nested = notation->style.form == TABLE_NESTED,
             string = notation->style.form == TABLE_ROW_STRINGS;
  const bool has_fields = nested || notation->style.form == TABLE_SPLIT;
  flockfile(out);
  if (nested || string) {
    putc_unlocked(nested ? '[' : notation->style.quote, out);
  }
  for (int32_t x = 0; x < grid->width; x++) {
    const Spelling *spelling = &spellings[grid->cells[y * grid->width + x]];
    if (has_fields && x > 0) {
      putc_unlocked(notation->style.separator, out);
    }
    for (size_t i = 0; i < spelling->size; i++) {
      putc_unlocked(spelling->text[i], out);
    }
  }
  if (nested || string) {
    putc_unlocked(nested ? ']' : notation->style.quote, out);
  }
  funlockfile(out);
}

void grid_print(const Grid *grid, bool colour, FILE *out) {
  const MapNotation *notation = &grid->notation;
  Spelling spellings[CELL_KINDS];
  for (Cell cell = 0; cell < CELL_KINDS; cell++) {
    spellings[cell] = spell(notation, cell, colour);
  }
  const bool bracketed =
      notation->style.form == TABLE_NESTED || notation->style.form == TABLE_ROW_STRINGS;
  fputs(bracketed ? "[" : "", out);
  for (int32_t y = 0; y < grid->height; y++) {
    if (y > 0 && bracketed) {
      fputs(notation->style.separator == ' ' ? "" : ",", out);
      fputs(notation->style.one_line ? "" : "\n ", out);
    } else if (y > 0) {
      fputc('\n', out);
    }
    print_row(grid, y, spellings, out);
  }
  fputs(bracketed ? "]\n" : "\n", out);
}
