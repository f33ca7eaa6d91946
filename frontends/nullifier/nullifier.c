// The nullifier frontend: maps and answers to and from text.
#include "frontends/nullifier/map.h"
#include "frontends/table/moving_ai.h"

#define SIDE_RULES_LEGEND                                                                          \
  "n_X_Y is a weapon in column X and row Y, both from 0 at the top left. If there are several "    \
  "kinds, n_X_Y_K is one of kind K, counted from 0 in the order of --weapon. missed_X_Y says "     \
  "that the target there is short of its hits."

static void destroy(Puzzle *puzzle) {
  Map *map = CONTAINER_OF(puzzle, Map, puzzle);
  for (int32_t i = 0; i < map->weapon_count; i++) {
    memory_free(map->weapons[i].range.offsets);
  }
  memory_free(map->grid.cells);
  memory_free(map->hits_at);
  memory_free(map->costs.steps);
  memory_free(map->cell_costs);
  memory_free(map->values.steps);
  memory_free(map);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  Map *map = NEW(Map, 1);
  if (!map_read(map, source, options, error)) {
    destroy(&map->puzzle);
    return NULL;
  }
  Puzzle *puzzle = &map->puzzle;
  puzzle->scale.places = map->has_budget ? map->values.places : map->costs.places;
  if (map->weapon_count > 1 || map->most_hits > 1 || map->has_budget) {
    puzzle->legend = SIDE_RULES_LEGEND;
  }
  puzzle->answer_hides_cells = map->anywhere || moving_ai_recognise(source);
  return puzzle;
}

static void write_map(const Puzzle *puzzle, FILE *out) {
  grid_print(&map_of(puzzle)->grid, false, out);
}

// Those of JSON, which are the same whatever the map's are.
static Alphabet standard_symbols(const Map *map) {
  Alphabet alphabet = alphabet_letters;
  for (int32_t i = 0; i < map->weapon_count; i++) {
    alphabet.symbol[CELL_WEAPON + i] = map->weapons[i].letter;
  }
  return alphabet;
}

static bool refuse_change(const Map *map, Point at, Cell was, Cell is, Error *error) {
  const char *names[] = {[CELL_EMPTY] = "an empty cell",
                         [CELL_EMITTER] = "an emitter",
                         [CELL_BLOCKED] = "a blocked cell",
                         [CELL_WEAPON] = map->names_weapons ? "a weapon" : "a nullifier"};
  return FAIL(error, ERROR_INVALID,
              "the answer has %s at (%d, %d), where the map has %s (column and row, from 0)",
              names[MIN(is, CELL_WEAPON)], at.x, at.y,
              MIN(was, is) >= CELL_WEAPON ? "one of another kind" : names[MIN(was, CELL_WEAPON)]);
}

static bool compare_with_map(const Map *map, const Grid *given, Answer *answer, Error *error) {
  const Grid *grid = &map->grid;
  // Blank cells at the right and the bottom do not survive every editor.
  const bool padded =
      given->notation.blank && given->width <= grid->width && given->height <= grid->height;
  if (!padded && (given->width != grid->width || given->height != grid->height)) {
    return FAIL(error, ERROR_INVALID, "the answer is %dx%d, but the map is %dx%d", given->width,
                given->height, grid->width, grid->height);
  }
  for (int32_t y = 0; y < grid->height; y++) {
    for (int32_t x = 0; x < grid->width; x++) {
      const Cell was = grid_cell(grid, x, y);
      const Cell is = grid_holds(given, x, y) ? grid_cell(given, x, y) : CELL_EMPTY;
      if (is >= CELL_WEAPON && map_is_site(map, was)) {
        vec_push(answer, placement_of(map, y * grid->width + x, (int32_t)(is - CELL_WEAPON)));
      } else if (is != was) {
        return refuse_change(map, (Point){x, y}, was, is, error);
      }
    }
  }
  return true;
}

static bool read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                        Error *error) {
  const Map *map = map_of(puzzle);
  const Alphabet standard = standard_symbols(map);
  const Alphabet *const alphabets[] = {&map->grid.notation.alphabet, &standard};
  Grid given = {0};
  *answer = (Answer){0};
  const bool read = grid_read_marked(&given, source, alphabets, map->grid.height, notes, error) &&
                    compare_with_map(map, &given, answer, error);
  memory_free(given.cells);
  if (!read) {
    vec_free(answer);
  }
  return read;
}

static Grid with_weapons(const Map *map, const Answer *answer) {
  Grid grid = map->grid;
  grid.cells = CLONE(uint8_t, grid.cells, map_size(map));
  for (int32_t i = 0; i < answer->count; i++) {
    grid.cells[placement_cell(map, answer->at[i])] =
        (uint8_t)(CELL_WEAPON + placement_weapon(map, answer->at[i]));
  }
  return grid;
}

static void print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  const Grid grid = with_weapons(map_of(puzzle), answer);
  grid_print(&grid, colour, out);
  memory_free(grid.cells);
}

static json_t *rows_json(const Map *map, const Answer *answer) {
  const Alphabet standard = standard_symbols(map);
  const Grid grid = with_weapons(map, answer);
  for (int32_t cell = 0; cell < grid.width * grid.height; cell++) {
    grid.cells[cell] = (uint8_t)standard.symbol[grid.cells[cell]];
  }
  json_t *rows = json_array();
  for (int32_t y = 0; y < grid.height; y++) {
    json_array_append_new(
        rows, json_stringn_nocheck((const char *)grid.cells + y * grid.width, (size_t)grid.width));
  }
  memory_free(grid.cells);
  return rows;
}

static json_t *placements_json(const Map *map, const Answer *answer) {
  Answer sorted = vec_clone(answer);
  ints_sort(sorted.at, sorted.count);
  json_t *list = json_array();
  for (int32_t i = 0; i < sorted.count; i++) {
    const Point at = grid_point(&map->grid, placement_cell(map, sorted.at[i]));
    const Weapon *weapon = &map->weapons[placement_weapon(map, sorted.at[i])];
    json_array_append_new(list, json_pack("[iis#]", at.x, at.y, &weapon->letter, 1));
  }
  vec_free(&sorted);
  return list;
}

static json_t *missed_json(const Map *map, const Answer *answer) {
  IntVec missed = map_missed_targets(map, answer);
  json_t *list = json_array();
  for (int32_t i = 0; i < missed.count; i++) {
    const Point at = grid_point(&map->grid, missed.at[i]);
    json_array_append_new(list, json_pack("[ii]", at.x, at.y));
  }
  vec_free(&missed);
  return list;
}

static json_t *spent_json(const Map *map, const Answer *answer) {
  const Decimal spent = decimal_of(map_spent(map, answer), map->costs.places);
  return decimal_places(spent) > 0 ? json_real(decimal_to_double(spent))
                                   : json_integer(decimal_floor(spent, 0));
}

static void to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  const Map *map = map_of(puzzle);
  json_object_set_new(result, GRID_KEY, answer ? rows_json(map, answer) : json_null());
  json_object_set_new(result, "placements", answer ? placements_json(map, answer) : json_null());
  if (map->has_budget) {
    json_object_set_new(result, "spent", answer ? spent_json(map, answer) : json_null());
    json_object_set_new(result, "missed", answer ? missed_json(map, answer) : json_null());
  }
}

const Frontend nullifier_frontend = {
    .name = "nullifier",
    .description = "the fewest nullifiers that hit every emitter on a map",
    .legend = "n_X_Y is a nullifier in column X and row Y, both from 0 at the top left. "
              "cover_X_Y says that the emitter there is hit.",
    .problem = &set_cover_type,
    .options = map_options,
    .answer_key = GRID_KEY,
    .unmarked = true,
    .recognise = grid_recognise,
    .parse = parse,
    .destroy = destroy,
    .write = write_map,
    .lower = map_lower,
    .raise = map_raise,
    .check = map_check,
    .objective = map_objective,
    .read_answer = read_answer,
    .print = print,
    .answer_holds_puzzle = true,
    .to_json = to_json,
    .describe = map_describe,
    .explain = map_explain,
    .generate = map_generate,
    .draw = map_draw,
};
