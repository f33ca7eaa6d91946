#include "frontends/nullifier/map.h"

#include <string.h>

enum { MAX_PICTURE_CELLS = 201 * 201 };

WeaponRange range_standard(void) {
  enum { REACH = 2, SQUARED_LIMIT = 6 };
  WeaponRange range = {.offsets = NEW(Point, (2 * REACH + 1) * (2 * REACH + 1))};
  for (int32_t y = -REACH; y <= REACH; y++) {
    for (int32_t x = -REACH; x <= REACH; x++) {
      if ((x != 0 || y != 0) && x * x + y * y < SQUARED_LIMIT) {
        range.offsets[range.count++] = (Point){x, y};
      }
    }
  }
  return range;
}

static bool range_from_grid(WeaponRange *range, const Grid *grid, const char *name, Error *error) {
  const int32_t size = grid->width * grid->height;
  int32_t counts[CELL_KINDS] = {0}, centre = 0;
  for (int32_t cell = 0; cell < size; cell++) {
    counts[grid->cells[cell]]++;
    centre = grid->cells[cell] == CELL_NULLIFIER ? cell : centre;
  }
  if (size > MAX_PICTURE_CELLS) {
    return FAIL(error, ERROR_INPUT, "%s: a range has at most %d cells", name, MAX_PICTURE_CELLS);
  }
  if (counts[CELL_NULLIFIER] != 1 || counts[CELL_EMITTER] == 0) {
    return FAIL(error, ERROR_INPUT,
                "%s: a range has one nullifier and at least one emitter, but this has %d and %d",
                name, counts[CELL_NULLIFIER], counts[CELL_EMITTER]);
  }
  *range = (WeaponRange){.offsets = NEW(Point, counts[CELL_EMITTER]), .custom = true};
  for (int32_t cell = 0; cell < size; cell++) {
    if (grid->cells[cell] == CELL_EMITTER) {
      range->offsets[range->count++] = (Point){cell % grid->width - centre % grid->width,
                                               cell / grid->width - centre / grid->width};
    }
  }
  return true;
}

bool range_parse(WeaponRange *range, const char *name, const char *picture,
                 const Alphabet *alphabet, Notes *notes, Error *error) {
  Source source = source_from_bytes(name, picture, strlen(picture));
  const Alphabet *const alphabets[] = {&alphabet_letters, alphabet};
  Grid grid = {0};
  const bool parsed = grid_read_marked(&grid, &source, alphabets, 0, notes, error) &&
                      range_from_grid(range, &grid, name, error);
  memory_free(grid.cells);
  source_free(&source);
  return parsed;
}

bool cell_can_be_hit(const Grid *grid, const WeaponRange *range, int32_t x, int32_t y) {
  for (int32_t i = 0; i < range->count; i++) {
    if (grid_cell(grid, x - range->offsets[i].x, y - range->offsets[i].y) == CELL_EMPTY) {
      return true;
    }
  }
  return false;
}
