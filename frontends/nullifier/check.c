// The rules, and nothing else: fire every nullifier, and see whether an emitter is left.
#include "frontends/nullifier/map.h"

static bool fire(const Map *map, int32_t cell, Grid *field, Error *error) {
  const int32_t x = cell % field->width, y = cell / field->width;
  if (grid_cell(field, x, y) != CELL_EMPTY) {
    return FAIL(error, ERROR_INVALID, "the nullifier at (%d, %d) is not on an empty cell", x, y);
  }
  field->cells[cell] = CELL_NULLIFIER;
  for (int32_t i = 0; i < map->range.count; i++) {
    const Point hit = {x + map->range.offsets[i].x, y + map->range.offsets[i].y};
    if (grid_cell(field, hit.x, hit.y) == CELL_EMITTER) {
      field->cells[hit.y * field->width + hit.x] = CELL_BLOCKED;
    }
  }
  return true;
}

bool map_check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Map *map = map_of(puzzle);
  Grid field = map->grid;
  const int32_t size = field.width * field.height;
  field.cells = CLONE(uint8_t, field.cells, size);
  bool valid = true;
  for (int32_t i = 0; valid && i < answer->count; i++) {
    valid = fire(map, answer->at[i], &field, error);
  }
  for (int32_t cell = 0; valid && cell < size; cell++) {
    if (field.cells[cell] == CELL_EMITTER) {
      valid = FAIL(error, ERROR_INVALID, "no nullifier hits the emitter at (%d, %d)",
                   cell % field.width, cell / field.width);
    }
  }
  memory_free(field.cells);
  return valid;
}
