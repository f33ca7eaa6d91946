// A map as set cover: a row for each target that lacks hits, and a column for each kind of weapon
// on each cell that takes one.
#include "frontends/nullifier/map.h"
#include "frontends/nullifier/sight.h"

enum { NO_COLUMN = -1 };

// A way to hit a target: a weapon at this offset from it.
typedef struct {
  Point offset;
  int32_t step; // the same offset, in cells
  int32_t weapon;
  uint64_t clear; // a bit for each target of the current run, unless a wall stops the shot
} Shot;

typedef struct {
  const Map *map;
  SetCover *cover;
  uint8_t *lacking;      // by cell; 0 for all that have no row
  int32_t *first_column; // by cell
  Shot *shots;           // in the order of their columns
  int32_t shot_count;
  int32_t reach; // of the longest, along either axis
  WallBits walls;
  Shot *clear_shots; // those that reach some target of the current run
} Lowering;

static void add_columns(Lowering *lowering) {
  const Map *map = lowering->map;
  const Grid grid = map->grid;
  const int32_t kinds = map->weapon_count;
  bool is_site[CELL_KINDS];
  for (Cell kind = 0; kind < CELL_KINDS; kind++) {
    is_site[kind] = map_is_site(map, kind);
  }
  int32_t *first_column = lowering->first_column = NEW(int32_t, map_size(map));
  Point *column_at = lowering->cover->column_at = NEW(Point, map->site_count * kinds + 1);
  int32_t count = 0;
  for (int32_t y = 0, cell = 0; y < grid.height; y++) {
    for (int32_t x = 0; x < grid.width; x++, cell++) {
      const int32_t taken = is_site[grid.cells[cell]]; // a branch would often be mispredicted
      first_column[cell] = taken ? count : NO_COLUMN;
      column_at[count] = (Point){x, y};
      count += taken * kinds;
    }
  }
  lowering->cover->column_count = count;
}

static void add_kinds(const Map *map, SetCover *cover) {
  cover->sides.kinds = NEW(int32_t, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    cover->sides.kinds[column] = column % map->weapon_count;
    cover->column_at[column] = cover->column_at[column - cover->sides.kinds[column]];
  }
}

static int32_t placement_of_column(const Map *map, const SetCover *cover, int32_t column) {
  const Point at = cover->column_at[column];
  return placement_of(map, at.y * map->grid.width + at.x, column % map->weapon_count);
}

static void add_costs(const Map *map, SetCover *cover) {
  Cost *costs = NEW(Cost, cover->column_count);
  bool all_one = true;
  for (int32_t column = 0; column < cover->column_count; column++) {
    costs[column] = map->costs.steps[placement_of_column(map, cover, column)];
    all_one &= costs[column] == 1;
  }
  if (all_one) {
    memory_free(costs);
  } else {
    cover->costs = costs;
  }
}

static int compare_shots(const void *left, const void *right) {
  const Shot *a = left, *b = right;
  return a->offset.y != b->offset.y   ? a->offset.y - b->offset.y
         : a->offset.x != b->offset.x ? a->offset.x - b->offset.x
                                      : a->weapon - b->weapon;
}

static void list_shots(Lowering *lowering) {
  const Map *map = lowering->map;
  int32_t most = 0;
  for (int32_t weapon = 0; weapon < map->weapon_count; weapon++) {
    most += map->weapons[weapon].range.count;
  }
  lowering->shots = NEW(Shot, most);
  for (int32_t weapon = 0; weapon < map->weapon_count; weapon++) {
    const WeaponRange *range = &map->weapons[weapon].range;
    for (int32_t i = 0; i < range->count; i++) {
      const Point offset = {-range->offsets[i].x, -range->offsets[i].y};
      const bool fits = grid_holds(&map->grid, abs(offset.x), abs(offset.y));
      if (fits && (map->anywhere || offset.x != 0 || offset.y != 0)) {
        lowering->shots[lowering->shot_count++] =
            (Shot){offset, offset.y * map->grid.width + offset.x, weapon, UINT64_MAX};
        lowering->reach = MAX(lowering->reach, MAX(abs(offset.x), abs(offset.y)));
      }
    }
  }
  qsort(lowering->shots, (size_t)lowering->shot_count, sizeof(Shot), compare_shots);
}

// For the targets from `first` on, in one row of the map. Returns how many there are.
static int32_t find_clear_shots(Lowering *lowering, Point first, int32_t length) {
  const Grid *grid = &lowering->map->grid;
  const int32_t cell = first.y * grid->width + first.x;
  uint64_t targets = 0;
  for (int32_t i = 0; i < length; i++) {
    targets |= (uint64_t)(lowering->lacking[cell + i] > 0) << i;
  }
  int32_t count = 0;
  for (int32_t i = 0; targets != 0 && i < lowering->shot_count; i++) {
    Shot shot = lowering->shots[i];
    const int32_t x = first.x + shot.offset.x;
    if (x + length > 0 && grid_holds(grid, MAX(x, 0), first.y + shot.offset.y)) {
      shot.clear = sight_clear(&lowering->walls, cell, targets, shot.offset);
      lowering->clear_shots[count] = shot;
      count += shot.clear != 0;
    }
  }
  return count;
}

static void add_row(const Lowering *lowering, Point target, const Shot *shots, int32_t count) {
  const Grid grid = lowering->map->grid;
  const int32_t *first_column = lowering->first_column + target.y * grid.width + target.x;
  const int32_t bit = target.x % SIGHT_RUN, reach = lowering->reach;
  const bool inland = grid_holds(&grid, target.x - reach, target.y - reach) &&
                      grid_holds(&grid, target.x + reach, target.y + reach);
  SetCover *cover = lowering->cover;
  IntVec *items = &cover->columns_of_row.items;
  RESERVE(int32_t, items->at, items->capacity, items->count + count + 1);
  int32_t *end = items->at + items->count;
  for (const Shot *shot = shots; shot < shots + count; shot++) {
    if (inland || grid_holds(&grid, target.x + shot->offset.x, target.y + shot->offset.y)) {
      const int32_t column = first_column[shot->step];
      *end = column + shot->weapon;
      end += (column != NO_COLUMN) & shot->clear >> bit;
    }
  }
  items->count = (int32_t)(end - items->at);
  cover->row_at[cover->columns_of_row.count] = target;
  lists_close(&cover->columns_of_row);
}

static void add_rows(Lowering *lowering) {
  const Map *map = lowering->map;
  const int32_t width = map->grid.width;
  const Shot *shots = lowering->shots;
  if (map->walls) {
    lowering->walls = wall_bits_of(&map->grid);
    shots = lowering->clear_shots = NEW(Shot, lowering->shot_count);
  }
  lowering->cover->row_at = NEW(Point, map->target_count);
  for (int32_t y = 0; y < map->grid.height; y++) {
    for (int32_t start = 0; start < width; start += SIGHT_RUN) {
      const int32_t length = MIN(SIGHT_RUN, width - start);
      const int32_t count =
          map->walls ? find_clear_shots(lowering, (Point){start, y}, length) : lowering->shot_count;
      for (int32_t x = start; x < start + length; x++) {
        if (lowering->lacking[y * width + x] > 0) {
          add_row(lowering, (Point){x, y}, shots, count);
        }
      }
    }
  }
  IntVec *items = &lowering->cover->columns_of_row.items;
  items->capacity = (size_t)items->count + 1; // the transpose needs the room
  items->at = RESIZE(int32_t, items->at, items->capacity);
}

static void add_row_rules(const Lowering *lowering) {
  const Map *map = lowering->map;
  const int32_t count = lowering->cover->columns_of_row.count;
  SideRules *sides = &lowering->cover->sides;
  bool repeats = false;
  for (int32_t cell = 0; map->most_hits > 1 && !repeats && cell < map_size(map); cell++) {
    repeats = lowering->lacking[cell] > 1;
  }
  sides->demands = repeats ? NEW(int32_t, count) : NULL;
  sides->values = map->has_budget ? NEW(Cost, count) : NULL;
  sides->budget = map->has_budget ? map_budget(map) : 0;
  for (int32_t row = 0; (sides->demands || sides->values) && row < count; row++) {
    const Point at = lowering->cover->row_at[row];
    const int32_t cell = at.y * map->grid.width + at.x;
    if (sides->demands) {
      sides->demands[row] = lowering->lacking[cell];
    }
    if (sides->values) {
      sides->values[row] = amount_at(&map->values, cell);
    }
  }
}

void map_lower(const Puzzle *puzzle, Problem *problem) {
  const Map *map = map_of(puzzle);
  SetCover cover = {.row_prefix = "cover",
                    .column_prefix = "n",
                    .row_meaning = "each target is hit by at least one nullifier"};
  Lowering lowering = {map, &cover, .lacking = map_hits_lacking(map, NULL)};
  for (int32_t cell = 0; map->values.steps && cell < map_size(map); cell++) {
    lowering.lacking[cell] = map->values.steps[cell] > 0 ? lowering.lacking[cell] : 0;
  }
  add_columns(&lowering);
  if (map->weapon_count > 1) {
    add_kinds(map, &cover);
  }
  if (map->costs.steps) {
    add_costs(map, &cover);
  }
  list_shots(&lowering);
  add_rows(&lowering);
  add_row_rules(&lowering);
  memory_free(lowering.lacking);
  memory_free(lowering.first_column);
  memory_free(lowering.shots);
  memory_free(lowering.walls.bytes);
  memory_free(lowering.clear_shots);
  set_cover_index(&cover);
  *problem = cover_as_problem(&cover);
}

void map_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
               Answer *answer) {
  const Map *map = map_of(puzzle);
  const SetCover *cover = &problem->cover;
  *answer = vec_clone(solution);
  answer->count = 0;
  for (const int32_t *item = solution->at; item && item < solution->at + solution->count; item++) {
    if (*item < cover->column_count) { // the others are missed rows
      answer->at[answer->count++] = placement_of_column(map, cover, *item);
    }
  }
}
