// The nullifier puzzle: place the fewest nullifiers on empty cells so that every emitter is in the
// range of one. An answer lists cells, each as y * width + x.
#pragma once

#include "frontends/frontend.h"
#include "frontends/nullifier/grid.h"

// The cells that a nullifier at (0, 0) hits, in reading order.
typedef struct {
  Point *offsets;
  int32_t count;
  bool custom;
} WeaponRange;

typedef struct {
  Puzzle puzzle;
  Grid grid;
  WeaponRange range;
  int32_t emitter_count;
} Map;

static inline const Map *map_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Map, puzzle);
}

// CELL_BLOCKED outside the grid.
static inline Cell grid_cell(const Grid *grid, int32_t x, int32_t y) {
  const bool inside = x >= 0 && y >= 0 && x < grid->width && y < grid->height;
  return inside ? (Cell)grid->cells[y * grid->width + x] : CELL_BLOCKED;
}

WeaponRange range_standard(void);
bool range_parse(WeaponRange *range, const char *name, const char *picture,
                 const Alphabet *alphabet, Notes *notes, Error *error);

// Whether some empty cell has this one in its range.
bool cell_can_be_hit(const Grid *grid, const WeaponRange *range, int32_t x, int32_t y);

// The cells of the emitters that the answer misses or, for NULL, that every answer would.
IntVec map_missed_emitters(const Map *map, const Answer *answer);

void map_lower(const Puzzle *puzzle, Problem *problem);
void map_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
               Answer *answer);
bool map_check(const Puzzle *puzzle, const Answer *answer, Error *error);
bool map_generate(const GenerateOptions *options, FILE *out, Error *error);
bool map_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
              Error *error);
