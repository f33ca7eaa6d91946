// A map's options: how they are declared, and how their values become its rules.
#include "base/output.h"
#include "frontends/nullifier/map.h"
#include "frontends/table/lines.h"
#include "frontends/table/numbers.h"

#include <string.h>
#include <unistd.h>

// Targets times cells in range: the set cover's size, which must fit its 32-bit indices.
#define MAX_PAIRS 2000000000

// S=RANGE[,COST]. Where a file's content has taken RANGE's place, a line break ends it.
typedef struct {
  char letter; // 0 if the text has another form
  Span range;
  Decimal cost;
} WeaponText;

static WeaponText split_weapon(const char *text) {
  if (text[0] == '\0' || text[1] != '=' || text[2] == '\0') {
    return (WeaponText){0};
  }
  WeaponText weapon = {text[0], span_of(text + 2), decimal_of(1, 0)};
  const char *const comma = strrchr(text + 2, ',');
  Decimal cost;
  if (comma && !strchr(comma, '\n') && decimal_parse(span_of(comma + 1), &cost)) {
    weapon.range.end = comma;
    weapon.cost = cost;
  }
  return weapon;
}

// A file wins over what its name would otherwise mean.
static Span as_path(Span text, bool has_meaning) {
  char *path = text_format("%.*s", (int)span_size(text), text.begin);
  const bool names_file = !has_meaning || access(path, F_OK) == 0;
  memory_free(path);
  return names_file ? text : (Span){0};
}

static Span path_in_range(const char *value) {
  return as_path(span_of(value), range_is_shape(span_of(value)));
}

static Span path_in_weapon(const char *value) {
  const WeaponText weapon = split_weapon(value);
  return span_size(weapon.range) > 0 ? as_path(weapon.range, range_is_shape(weapon.range))
                                     : (Span){0};
}

static Span path_in_hits(const char *value) {
  return decimal_parse(span_of(value), &(Decimal){0}) ? (Span){0} : span_of(value);
}

static const Option option_symbols = {
    .name = "symbols",
    .kind = OPTION_TEXT,
    .value_name = "XYZ",
    .help = "nullifier: the characters for empty, emitter and nullifier"};
static const Option option_range = {
    .name = "range",
    .kind = OPTION_PATH,
    .value_name = "RANGE",
    .path_in = path_in_range,
    .help = "nullifier: disc:R, square:R, diamond:R, rook:R or queen:R; or a file with a picture, "
            "which has one n and an e on each cell that it hits"};
static const Option option_weapon = {
    .name = "weapon",
    .kind = OPTION_PATH,
    .value_name = "S=RANGE[,COST]",
    .repeats = true,
    .path_in = path_in_weapon,
    .help = "nullifier: a kind of weapon with the letter S, in place of n; repeat it for more"};
static const Option option_hits = {
    .name = "hits",
    .kind = OPTION_PATH,
    .value_name = "N|FILE",
    .path_in = path_in_hits,
    .help = "nullifier: how many weapons must hit each target (1), or a table of that"};
static const Option option_anywhere = {.name = "anywhere",
                                       .help = "nullifier: a weapon may stand on an emitter"};
static const Option option_all_cells = {
    .name = "all-cells", .help = "nullifier: every cell but # is a target; implies --anywhere"};
static const Option option_walls = {.name = "walls", .help = "nullifier: # stops shots"};
static const Option option_built = {
    .name = "built", .help = "nullifier: the weapons in the map stand already, and cost nothing"};
static const Option option_budget = {
    .name = "budget",
    .kind = OPTION_TEXT,
    .value_name = "B",
    .help = "nullifier: spend at most B, and miss as little as possible"};
static const Option option_values = {
    .name = "values",
    .kind = OPTION_PATH,
    .value_name = "FILE",
    .help = "nullifier: with --budget, a table of each target's value (1)"};

const Option *const map_options[] = {&option_symbols,
                                     &option_range,
                                     &option_weapon,
                                     &option_costs,
                                     &option_hits,
                                     &option_anywhere,
                                     &option_all_cells,
                                     &option_walls,
                                     &option_built,
                                     &option_budget,
                                     &option_values,
                                     &option_decimals,
                                     NULL};

// Sets their letters and costs. Their ranges must wait for the map.
static bool declare_weapons(Map *map, const PuzzleOptions *options, char *letters, Error *error) {
  const PuzzleOption *given;
  for (size_t i = 0; (given = puzzle_options_find(options, &option_weapon, i)); i++) {
    const WeaponText weapon = split_weapon(given->value);
    const Quoted typed = span_quote(span_of(given->path ? given->path : given->value));
    if (i == MAX_WEAPONS) {
      return FAIL(error, ERROR_INPUT, "--weapon: there may be at most %d kinds", MAX_WEAPONS);
    }
    if (span_size(weapon.range) == 0 || weapon.cost.digits < 0) {
      return FAIL(error, ERROR_INPUT,
                  "--weapon takes a letter, a range and perhaps a cost that is not negative, as in "
                  "s=disc:3,2.5; not %s",
                  typed.text);
    }
    letters[i] = weapon.letter;
    map->weapons[map->weapon_count++] = (Weapon){.letter = weapon.letter, .cost = weapon.cost};
  }
  map->names_weapons = map->weapon_count > 0;
  map->has_own_range = puzzle_options_text(options, &option_range) != NULL;
  if (!map->names_weapons) {
    map->weapons[map->weapon_count++] = (Weapon){.letter = 'n', .cost = decimal_of(1, 0)};
  }
  return !map->names_weapons || !map->has_own_range ||
         FAIL(error, ERROR_INPUT,
              "--range is that of n, which --weapon replaces; give --weapon n=RANGE instead");
}

static bool read_grid(Map *map, const Source *source, const PuzzleOptions *options, Error *error) {
  const char *symbols = puzzle_options_text(options, &option_symbols);
  char letters[MAX_WEAPONS + 1] = "";
  Alphabet alphabet;
  const GridRules rules = {.alphabet = symbols ? &alphabet : NULL,
                           .weapons = letters,
                           .with_weapons = puzzle_options_text(options, &option_built) != NULL,
                           .needs_emitters = !map->all_cells};
  if (!declare_weapons(map, options, letters, error) ||
      (symbols && !alphabet_parse(&alphabet, symbols, error)) ||
      !grid_read(&map->grid, source, &rules, &map->puzzle.notes, error)) {
    return false;
  }
  int32_t counts[CELL_KINDS] = {0};
  for (int32_t cell = 0, size = map_size(map); cell < size; cell++) {
    counts[map->grid.cells[cell]]++;
  }
  for (Cell kind = 0; kind < CELL_KINDS; kind++) {
    map->target_count += map_is_target(map, kind) ? counts[kind] : 0;
    map->built_count += kind >= CELL_WEAPON ? counts[kind] : 0;
    map->site_count += map_is_site(map, kind) ? counts[kind] : 0;
  }
  return true;
}

static bool read_range(Map *map, int32_t index, const PuzzleOptions *options, Error *error) {
  Weapon *weapon = &map->weapons[index];
  const PuzzleOption *given = puzzle_options_find(
      options, map->names_weapons ? &option_weapon : &option_range, (size_t)index);
  if (!given) {
    weapon->range = range_standard();
    return true;
  }
  char *path = NULL;
  if (given->path) {
    const Span part = map->names_weapons ? split_weapon(given->path).range : span_of(given->path);
    path = text_format("%.*s", (int)span_size(part), part.begin);
  }
  const Span text = map->names_weapons ? split_weapon(given->value).range : span_of(given->value);
  const bool read = range_parse(&weapon->range, text, path, &map->grid, &map->puzzle.notes, error);
  if (!read && !path && map->names_weapons) {
    error_prefix(error, "--weapon %c", weapon->letter);
  } else if (!read && !path) {
    error_prefix(error, "--range");
  }
  memory_free(path);
  return read;
}

static bool read_ranges(Map *map, const char *name, const PuzzleOptions *options, Error *error) {
  int64_t in_range = 0;
  for (int32_t i = 0; i < map->weapon_count; i++) {
    if (!read_range(map, i, options, error)) {
      return false;
    }
    in_range += MIN(map->weapons[i].range.count, map_size(map)) - !map->anywhere;
  }
  return map->target_count * in_range <= MAX_PAIRS ||
         FAIL(error, ERROR_INPUT, "%s: %d %s times %" PRId64 " cells in range pass the limit of %d",
              name, map->target_count, map->all_cells ? "targets" : "emitters", in_range,
              MAX_PAIRS);
}

typedef bool CellTest(const Map *map, Cell cell);

// The cells that pass the test need a number. NULL on error.
static Decimal *read_table(Map *map, const PuzzleOption *given, CellTest *needs_number,
                           int32_t most_whole, Error *error) {
  bool *needed = NEW(bool, map_size(map));
  for (int32_t cell = 0; cell < map_size(map); cell++) {
    needed[cell] = needs_number(map, map->grid.cells[cell]);
  }
  const NumberRules rules = {map->grid.width, map->grid.height, needed, most_whole};
  Decimal *numbers = number_table_read(given, &rules, &map->puzzle.notes, error);
  memory_free(needed);
  return numbers;
}

static bool read_hits(Map *map, const PuzzleOption *given, Error *error) {
  Decimal number = decimal_of(1, 0);
  if (!given || (!given->path && decimal_parse(span_of(given->value), &number))) {
    const int64_t hits = decimal_floor(number, 0);
    map->most_hits = map->hits = (uint8_t)hits;
    return (decimal_places(number) == 0 && hits >= 0 && hits <= MAX_HITS) ||
           FAIL(error, ERROR_INPUT, "--hits takes a whole number from 0 to %d or a file, not %s",
                MAX_HITS, decimal_text(number).text);
  }
  Decimal *numbers = read_table(map, given, map_is_target, MAX_HITS, error);
  map->hits_at = numbers ? NEW(uint8_t, map_size(map)) : NULL;
  for (int32_t cell = 0; numbers && cell < map_size(map); cell++) {
    map->hits_at[cell] = (uint8_t)decimal_floor(numbers[cell], 0);
    map->most_hits = MAX(map->most_hits, map->hits_at[cell]);
  }
  memory_free(numbers);
  return map->hits_at != NULL;
}

// Frees the numbers.
static bool make_amounts(Amounts *amounts, Decimal *numbers, int32_t count, int32_t rounding,
                         const char *what, Error *error) {
  amounts->steps = NEW(Cost, count);
  const bool fit = scale_numbers(numbers, (size_t)count, rounding, what, amounts->steps,
                                 &amounts->places, error);
  memory_free(numbers);
  return fit;
}

static bool read_costs(Map *map, const PuzzleOption *given, int32_t rounding, Error *error) {
  if (given && !(map->cell_costs = read_table(map, given, map_is_site, 0, error))) {
    return false;
  }
  bool all_one = !given;
  for (int32_t i = 0; i < map->weapon_count; i++) {
    all_one &= map->weapons[i].cost.digits == 1 && map->weapons[i].cost.exponent == 0;
  }
  if (all_one) {
    return true;
  }
  const int32_t count = map_size(map) * map->weapon_count;
  Decimal *costs = NEW(Decimal, count);
  for (int32_t cell = 0; cell < map_size(map); cell++) {
    for (int32_t i = 0; i < map->weapon_count && map_is_site(map, map->grid.cells[cell]); i++) {
      const Decimal own = map->weapons[i].cost;
      costs[placement_of(map, cell, i)] =
          given ? decimal_multiply(own, map->cell_costs[cell]) : own;
    }
  }
  return make_amounts(&map->costs, costs, count, rounding, "the costs", error);
}

static bool read_budget(Map *map, const PuzzleOptions *options, int32_t rounding, Error *error) {
  const char *budget = puzzle_options_text(options, &option_budget);
  const PuzzleOption *given = puzzle_options_find(options, &option_values, 0);
  map->has_budget = budget != NULL;
  if (budget && (!decimal_parse(span_of(budget), &map->budget) || map->budget.digits < 0)) {
    return FAIL(error, ERROR_INPUT, "--budget takes a number from 0, such as 12.5, not %s",
                span_quote(span_of(budget)).text);
  }
  if (!given) {
    return true;
  }
  if (!budget) {
    return FAIL(error, ERROR_INPUT, "--values needs --budget; without one, no target is missed");
  }
  Decimal *values = read_table(map, given, map_is_target, 0, error);
  return values && make_amounts(&map->values, values, map_size(map), rounding, "the values", error);
}

bool map_read(Map *map, const Source *source, const PuzzleOptions *options, Error *error) {
  map->all_cells = puzzle_options_text(options, &option_all_cells) != NULL;
  map->anywhere = map->all_cells || puzzle_options_text(options, &option_anywhere);
  map->walls = puzzle_options_text(options, &option_walls) != NULL;
  int32_t rounding;
  const bool read =
      puzzle_options_rounding(options, &rounding, error) &&
      read_grid(map, source, options, error) && read_ranges(map, source->name, options, error) &&
      read_hits(map, puzzle_options_find(options, &option_hits, 0), error) &&
      read_costs(map, puzzle_options_find(options, &option_costs, 0), rounding, error) &&
      read_budget(map, options, rounding, error);
  return read;
}
