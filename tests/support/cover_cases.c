// Shares no logic with the searches that it is used to test.
#include "tests/support/cover_cases.h"

typedef struct {
  int32_t width, height;
  bool *emitter;
} Map;

// The chance of an emitter is drawn for each class of cells. The classes are single (uniform maps),
// blocks (clusters), residues of a linear form (stripes) or places in a tile (periodic maps).
static Map draw_map(Random *random, int32_t width, int32_t height) {
  const Map map = {width, height, NEW(bool, width *height)};
  const int32_t kind = random_below(random, 5);
  const Point step = {1 + random_below(random, 5), 1 + random_below(random, 5)};
  const double density = 0.05 + 0.7 * random_unit(random);
  const uint64_t salt = random_next(random);
  for (int32_t cell = 0; cell < width * height; cell++) {
    const int32_t x = cell % width;
    const int32_t y = cell / width;
    const int32_t classes[] = {cell, cell, x / 4 * height + y / 4,
                               (x * (step.x - 1) + y) % (step.y + 1),
                               x % step.x * step.y + y % step.y};
    const bool is_set = random_unit(&(Random){salt + (uint64_t)classes[kind]}) < density;
    map.emitter[cell] = kind == 2 ? random_unit(random) < (is_set ? 0.7 : 0.05) : is_set;
  }
  return map;
}

static void add_emitter(const Map *map, Point at, SetCover *cover) {
  Lists *rows = &cover->columns_of_row;
  const int32_t before = rows->items.count;
  for (int32_t y = MAX(at.y - 2, 0); y < MIN(at.y + 3, map->height); y++) {
    for (int32_t x = MAX(at.x - 2, 0); x < MIN(at.x + 3, map->width); x++) {
      if ((x - at.x) * (x - at.x) + (y - at.y) * (y - at.y) < 6 &&
          !map->emitter[y * map->width + x]) {
        vec_push(&rows->items, y * map->width + x);
      }
    }
  }
  if (rows->items.count > before) {
    cover->row_at[rows->count] = at;
    lists_close(rows);
  }
}

SetCover case_map(Random *random, int32_t width, int32_t height) {
  const Map map = draw_map(random, width, height);
  SetCover cover = {
      .column_count = width * height,
      .row_at = NEW(Point, width * height),
      .column_at = NEW(Point, width * height),
      .row_prefix = "cover",
      .column_prefix = "n",
  };
  for (int32_t cell = 0; cell < width * height; cell++) {
    cover.column_at[cell] = (Point){cell % width, cell / width};
    if (map.emitter[cell]) {
      add_emitter(&map, cover.column_at[cell], &cover);
    }
  }
  memory_free(map.emitter);
  set_cover_index(&cover);
  return cover;
}

SetCover case_sets(Random *random, int32_t rows, int32_t columns, int32_t max_size) {
  SetCover cover = {.column_count = columns, .row_prefix = "set", .column_prefix = "v"};
  for (int32_t row = 0; row < rows; row++) {
    const int32_t draws[] = {random_below(random, max_size), random_below(random, max_size)};
    int32_t missing = MIN(1 + MAX(draws[0], draws[1]), columns);
    for (int32_t column = 0; column < columns; column++) {
      if (random_below(random, columns - column) < missing) {
        vec_push(&cover.columns_of_row.items, column);
        missing--;
      }
    }
    lists_close(&cover.columns_of_row);
  }
  set_cover_index(&cover);
  return cover;
}

SetCover case_small(Random *random) {
  const int32_t a = random_below(random, 1000);
  const int32_t b = random_below(random, 1000);
  const int32_t kind = random_below(random, 8);
  if (kind < 4) {
    return case_map(random, 4 + a % 7, 3 + b % 6);
  }
  return case_sets(random, a % 50, 1 + b % 22, kind - 1);
}

SetCover case_listed(const int32_t *entries, size_t count, int32_t columns) {
  SetCover cover = {.column_count = columns, .row_prefix = "set", .column_prefix = "v"};
  for (size_t i = 0; i < count; i++) {
    if (entries[i] < 0) {
      lists_close(&cover.columns_of_row);
    } else {
      vec_push(&cover.columns_of_row.items, entries[i]);
    }
  }
  set_cover_index(&cover);
  return cover;
}

typedef struct {
  const SetCover *cover;
  int32_t *times_covered;
  int32_t *tried_at; // by column: the budget with which it has already failed, or 0
  IntVec chosen;
} Enumeration;

static void count_rows(Enumeration *search, int32_t column, int32_t change) {
  const Lists *rows = &search->cover->rows_of_column;
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    search->times_covered[*row] += change;
  }
}

static bool extend(Enumeration *search, int32_t budget) {
  const Lists *rows = &search->cover->columns_of_row;
  int32_t open = NO_ITEM;
  for (int32_t row = 0; row < rows->count; row++) {
    if (!search->times_covered[row] &&
        (open == NO_ITEM || lists_size(rows, row) < lists_size(rows, open))) {
      open = row;
    }
  }
  if (open == NO_ITEM || budget == 0) {
    return open == NO_ITEM;
  }
  for (const int32_t *column = lists_begin(rows, open); column < lists_end(rows, open); column++) {
    if (!search->tried_at[*column]) {
      count_rows(search, *column, 1);
      if (extend(search, budget - 1)) {
        vec_push(&search->chosen, *column);
        return true;
      }
      count_rows(search, *column, -1);
      search->tried_at[*column] = budget;
    }
  }
  for (const int32_t *column = lists_begin(rows, open); column < lists_end(rows, open); column++) {
    search->tried_at[*column] *= search->tried_at[*column] != budget;
  }
  return false;
}

IntVec case_brute_force(const SetCover *cover) {
  Enumeration search = {
      cover, NEW(int32_t, cover->row_count), NEW(int32_t, cover->column_count), {0}};
  int32_t budget = 0;
  while (!extend(&search, budget)) {
    budget++;
  }
  memory_free(search.times_covered);
  memory_free(search.tried_at);
  return search.chosen;
}

int32_t case_optimum(const SetCover *cover) {
  IntVec solution = case_brute_force(cover);
  const int32_t optimum = solution.count;
  vec_free(&solution);
  return optimum;
}

bool case_is_cover(const SetCover *cover, const IntVec *solution) {
  bool *chosen = NEW(bool, cover->column_count);
  bool holds = true;
  for (int32_t i = 0; i < solution->count && holds; i++) {
    const int32_t column = solution->at[i];
    holds = column >= 0 && column < cover->column_count && !chosen[column];
    if (holds) {
      chosen[column] = true;
    }
  }
  for (int32_t row = 0; row < cover->row_count && holds; row++) {
    holds = false;
    for (int32_t i = 0; i < lists_size(&cover->columns_of_row, row); i++) {
      holds |= chosen[lists_begin(&cover->columns_of_row, row)[i]];
    }
  }
  memory_free(chosen);
  return holds;
}
