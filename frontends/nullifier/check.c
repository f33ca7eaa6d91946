// The rules, and nothing else: fire every nullifier, and see whether an emitter is left.
#include "frontends/nullifier/map.h"

static void fire(const Map *map, int32_t cell, Grid *field) {
  const int32_t x = cell % field->width, y = cell / field->width;
  for (int32_t i = 0; i < map->range.count; i++) {
    const Point hit = {x + map->range.offsets[i].x, y + map->range.offsets[i].y};
    if (grid_cell(field, hit.x, hit.y) == CELL_EMITTER) {
      field->cells[hit.y * field->width + hit.x] = CELL_BLOCKED;
    }
  }
}

IntVec map_missed_emitters(const Map *map, const Answer *answer) {
  Grid field = map->grid;
  const int32_t width = field.width, size = width * field.height;
  field.cells = CLONE(uint8_t, field.cells, size);
  for (int32_t i = 0; answer && i < answer->count; i++) {
    fire(map, answer->at[i], &field);
  }
  IntVec missed = {0};
  for (int32_t cell = 0; cell < size; cell++) {
    if (field.cells[cell] == CELL_EMITTER &&
        (answer || !cell_can_be_hit(&field, &map->range, cell % width, cell / width))) {
      vec_push(&missed, cell);
    }
  }
  memory_free(field.cells);
  return missed;
}

static bool check_places(const Grid *grid, const Answer *answer, Error *error) {
  Grid field = *grid;
  field.cells = CLONE(uint8_t, field.cells, field.width * field.height);
  bool valid = true;
  for (int32_t i = 0; valid && i < answer->count; i++) {
    const int32_t x = answer->at[i] % field.width, y = answer->at[i] / field.width;
    valid = grid_cell(&field, x, y) == CELL_EMPTY ||
            FAIL(error, ERROR_INVALID, "the nullifier at (%d, %d) is not on an empty cell", x, y);
    if (valid) {
      field.cells[answer->at[i]] = CELL_NULLIFIER;
    }
  }
  memory_free(field.cells);
  return valid;
}

bool map_check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Map *map = map_of(puzzle);
  if (!check_places(&map->grid, answer, error)) {
    return false;
  }
  IntVec missed = map_missed_emitters(map, answer);
  const bool valid =
      missed.count == 0 || FAIL(error, ERROR_INVALID, "no nullifier hits the emitter at (%d, %d)",
                                missed.at[0] % map->grid.width, missed.at[0] / map->grid.width);
  vec_free(&missed);
  return valid;
}
