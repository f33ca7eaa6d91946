// A map as set cover: a row for each emitter, and a column for each empty cell.
#include "frontends/nullifier/map.h"

enum { NO_COLUMN = -1 };

// Returns each cell's column.
static int32_t *add_columns(const Map *map, SetCover *cover) {
  const Grid *grid = &map->grid;
  int32_t *column_of = NEW(int32_t, grid->width * grid->height);
  cover->column_at = NEW(Point, grid->width * grid->height - map->emitter_count);
  for (int32_t y = 0, cell = 0; y < grid->height; y++) {
    for (int32_t x = 0; x < grid->width; x++, cell++) {
      column_of[cell] = grid->cells[cell] == CELL_EMPTY ? cover->column_count : NO_COLUMN;
      if (column_of[cell] != NO_COLUMN) {
        cover->column_at[cover->column_count++] = (Point){x, y};
      }
    }
  }
  return column_of;
}

static void add_row(const Map *map, const int32_t *column_of, Point emitter, SetCover *cover) {
  const int32_t width = map->grid.width, height = map->grid.height;
  IntVec *items = &cover->columns_of_row.items;
  RESERVE(int32_t, items->at, items->capacity, items->count + map->range.count);
  int32_t *end = items->at + items->count;
  // The range is seen from the emitter, so going backwards gives rising columns.
  for (int32_t i = map->range.count - 1; i >= 0; i--) {
    const int32_t x = emitter.x - map->range.offsets[i].x, y = emitter.y - map->range.offsets[i].y;
    if (x >= 0 && y >= 0 && x < width && y < height) {
      *end = column_of[y * width + x];
      end += *end != NO_COLUMN;
    }
  }
  items->count = (int32_t)(end - items->at);
  cover->row_at[cover->columns_of_row.count] = emitter;
  lists_close(&cover->columns_of_row);
}

void map_lower(const Puzzle *puzzle, Problem *problem) {
  const Map *map = map_of(puzzle);
  *problem = (Problem){.type = &set_cover_type,
                       .limit = COST_INFINITE,
                       .cover = {.row_prefix = "cover", .column_prefix = "n"}};
  SetCover *cover = &problem->cover;
  cover->row_at = NEW(Point, map->emitter_count);
  int32_t *column_of = add_columns(map, cover);
  for (int32_t y = 0, cell = 0; y < map->grid.height; y++) {
    for (int32_t x = 0; x < map->grid.width; x++, cell++) {
      if (map->grid.cells[cell] == CELL_EMITTER) {
        add_row(map, column_of, (Point){x, y}, cover);
      }
    }
  }
  memory_free(column_of);
  set_cover_index(cover);
}

void map_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
               Answer *answer) {
  *answer = vec_clone(solution);
  for (int32_t i = 0; i < answer->count; i++) {
    const Point at = problem->cover.column_at[solution->at[i]];
    answer->at[i] = at.y * map_of(puzzle)->grid.width + at.x;
  }
}
