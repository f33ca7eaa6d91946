// The rules, and nothing else: fire every weapon, and see which targets are left.
#include "frontends/nullifier/map.h"

#include <string.h>

static bool is_wall(const Grid *grid, Point from, Point sign, int32_t x, int32_t y) {
  return grid_cell(grid, from.x + sign.x * x, from.y + sign.y * y) == CELL_BLOCKED;
}

// Mirrored so that it goes right and down, the shot is the line x * dy = y * dx. A cell's corners
// lie (dx + dy) / 2 to either side of its centre in the measure x * dy - y * dx. So the line passes
// through the cell if the centre is nearer than that, and through a corner if it is just as near.
static bool passes_walls(const Grid *grid, Point from, Point offset) {
  const Point sign = {offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
  const int64_t dx = abs(offset.x), dy = abs(offset.y);
  for (int32_t x = 0, top = 0; x <= dx; x++) {
    while (2 * (x * dy - top * dx) > dx + dy) {
      top++;
    }
    for (int32_t y = top; y <= dy && 2 * (y * dx - x * dy) < dx + dy; y++) {
      const bool by_corner = 2 * (x * dy - y * dx) == dx + dy;
      if (is_wall(grid, from, sign, x, y) &&
          (!by_corner || is_wall(grid, from, sign, x - 1, y + 1))) {
        return false;
      }
    }
  }
  return true;
}

bool map_shot_lands(const Map *map, Point from, Point offset) {
  return grid_cell(&map->grid, from.x + offset.x, from.y + offset.y) != CELL_BLOCKED &&
         (!map->walls || passes_walls(&map->grid, from, offset));
}

static void fire(const Map *map, int32_t cell, int32_t weapon, uint8_t *lacking) {
  const Grid grid = map->grid;
  const WeaponRange range = map->weapons[weapon].range;
  const Point from = grid_point(&grid, cell);
  for (const Point *offset = range.offsets; offset < range.offsets + range.count; offset++) {
    const int32_t x = from.x + offset->x, y = from.y + offset->y;
    if (grid_holds(&grid, x, y) && lacking[y * grid.width + x] > 0 &&
        (!map->walls || passes_walls(&map->grid, from, *offset))) {
      lacking[y * grid.width + x]--;
    }
  }
}

uint8_t *map_hits_lacking(const Map *map, const Answer *answer) {
  const int32_t size = map_size(map);
  const uint8_t *cells = map->grid.cells;
  uint8_t *lacking = NEW(uint8_t, size);
  uint8_t needed[CELL_KINDS];
  for (Cell kind = 0; kind < CELL_KINDS; kind++) {
    needed[kind] = map_is_target(map, kind) ? map->hits : 0;
  }
  for (int32_t cell = 0; cell < size; cell++) {
    lacking[cell] = needed[cells[cell]];
  }
  if (map->hits_at) {
    memcpy(lacking, map->hits_at, (size_t)size);
  }
  for (int32_t cell = 0; map->built_count > 0 && cell < size; cell++) {
    if (cells[cell] >= CELL_WEAPON) {
      fire(map, cell, cells[cell] - CELL_WEAPON, lacking);
    }
  }
  for (int32_t i = 0; answer && i < answer->count; i++) {
    fire(map, placement_cell(map, answer->at[i]), placement_weapon(map, answer->at[i]), lacking);
  }
  return lacking;
}

int32_t map_sites_in_reach(const Map *map, int32_t target, int32_t enough) {
  const Point to = grid_point(&map->grid, target);
  Point sites[MAX_HITS];
  int32_t count = 0;
  for (const Weapon *weapon = map->weapons; weapon < map->weapons + map->weapon_count; weapon++) {
    for (int32_t i = 0; i < weapon->range.count && count < enough; i++) {
      const Point offset = weapon->range.offsets[i], from = {to.x - offset.x, to.y - offset.y};
      bool is_new = map_is_site(map, grid_cell(&map->grid, from.x, from.y));
      for (int32_t k = 0; is_new && k < count; k++) {
        is_new = sites[k].x != from.x || sites[k].y != from.y;
      }
      if (is_new && map_shot_lands(map, from, offset)) {
        sites[count++] = from;
      }
    }
  }
  return count;
}

IntVec map_missed_targets(const Map *map, const Answer *answer) {
  uint8_t *lacking = map_hits_lacking(map, answer);
  IntVec missed = {0};
  for (int32_t cell = 0, size = map_size(map); cell < size; cell++) {
    if (lacking[cell] > 0 &&
        (answer || map_sites_in_reach(map, cell, lacking[cell]) < lacking[cell])) {
      vec_push(&missed, cell);
    }
  }
  memory_free(lacking);
  return missed;
}

Cost map_spent(const Map *map, const Answer *answer) {
  Cost spent = 0;
  for (int32_t i = 0; i < answer->count; i++) {
    spent += amount_at(&map->costs, answer->at[i]);
  }
  return spent;
}

Cost map_budget(const Map *map) {
  return MIN(decimal_floor(map->budget, map->costs.places), COST_MOST);
}

static bool check_places(const Map *map, const Answer *answer, Error *error) {
  Grid field = map->grid;
  field.cells = CLONE(uint8_t, field.cells, map_size(map));
  bool valid = true;
  for (int32_t i = 0; valid && i < answer->count; i++) {
    const int32_t cell = placement_cell(map, answer->at[i]);
    const Point at = grid_point(&field, cell);
    valid = map_is_site(map, grid_cell(&field, at.x, at.y)) ||
            FAIL(error, ERROR_INVALID, "the %s at (%d, %d) is not on an empty cell",
                 map_weapon_noun(map), at.x, at.y);
    if (valid) {
      field.cells[cell] = CELL_WEAPON;
    }
  }
  memory_free(field.cells);
  return valid;
}

static bool check_budget(const Map *map, const Answer *answer, Error *error) {
  const Cost spent = map_spent(map, answer);
  return spent <= map_budget(map) ||
         FAIL(error, ERROR_INVALID, "the %ss cost %s, which is more than the budget of %s",
              map_weapon_noun(map), decimal_text(decimal_of(spent, map->costs.places)).text,
              decimal_text(map->budget).text);
}

static bool refuse_miss(const Map *map, int32_t cell, int32_t lacking, Error *error) {
  const Point at = grid_point(&map->grid, cell);
  const int32_t needed = map->hits_at ? map->hits_at[cell] : map->hits;
  if (lacking == needed) {
    return FAIL(error, ERROR_INVALID, "no %s hits the %s at (%d, %d)", map_weapon_noun(map),
                map_target_noun(map), at.x, at.y);
  }
  return FAIL(error, ERROR_INVALID, "the %s at (%d, %d) gets %d of the %d hits that it needs",
              map_target_noun(map), at.x, at.y, needed - lacking, needed);
}

static bool check_hits(const Map *map, const Answer *answer, Error *error) {
  uint8_t *lacking = map_hits_lacking(map, answer);
  const int32_t size = map_size(map);
  int32_t cell = 0;
  while (cell < size && lacking[cell] == 0) {
    cell++;
  }
  const bool valid = cell == size || refuse_miss(map, cell, lacking[cell], error);
  memory_free(lacking);
  return valid;
}

bool map_check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Map *map = map_of(puzzle);
  return check_places(map, answer, error) &&
         (map->has_budget ? check_budget : check_hits)(map, answer, error);
}

Cost map_objective(const Puzzle *puzzle, const Answer *answer) {
  const Map *map = map_of(puzzle);
  if (!map->has_budget) {
    return map_spent(map, answer);
  }
  IntVec missed = map_missed_targets(map, answer);
  Cost lost = 0;
  for (int32_t i = 0; i < missed.count; i++) {
    lost += amount_at(&map->values, missed.at[i]);
  }
  vec_free(&missed);
  return lost;
}
