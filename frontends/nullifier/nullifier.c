// The nullifier frontend: maps and answers to and from text.
#include "frontends/nullifier/map.h"

// Emitters times cells in range: the set cover's size, which must fit its 32-bit indices.
#define MAX_PAIRS 2000000000

static const Option option_symbols = {
    .name = "symbols",
    .kind = OPTION_TEXT,
    .value_name = "XYZ",
    .help = "nullifier: the characters for empty, emitter and nullifier"};
static const Option option_range = {
    .name = "range",
    .kind = OPTION_PATH,
    .value_name = "FILE",
    .help = "nullifier: a picture of the range, with one n and an e on each cell that it hits"};

static void destroy(Puzzle *puzzle) {
  Map *map = CONTAINER_OF(puzzle, Map, puzzle);
  memory_free(map->grid.cells);
  memory_free(map->range.offsets);
  memory_free(map);
}

static bool fill(Map *map, const Source *source, const PuzzleOptions *options, Error *error) {
  const char *symbols = puzzle_options_text(options, &option_symbols);
  const PuzzleOption *picture = puzzle_options_find(options, &option_range, 0);
  Alphabet alphabet;
  const GridRules rules = {.alphabet = symbols ? &alphabet : NULL};
  if ((symbols && !alphabet_parse(&alphabet, symbols, error)) ||
      !grid_read(&map->grid, source, &rules, &map->puzzle.notes, error)) {
    return false;
  }
  if (!picture) {
    map->range = range_standard();
  } else if (!range_parse(&map->range, picture->path ? picture->path : "--range", picture->value,
                          &map->grid.notation.alphabet, &map->puzzle.notes, error)) {
    return false;
  }
  for (int32_t cell = 0; cell < map->grid.width * map->grid.height; cell++) {
    map->emitter_count += map->grid.cells[cell] == CELL_EMITTER;
  }
  return (int64_t)map->emitter_count * map->range.count <= MAX_PAIRS ||
         FAIL(error, ERROR_INPUT, "%s: %d emitters times %d cells in range pass the limit of %d",
              source->name, map->emitter_count, map->range.count, MAX_PAIRS);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  Map *map = NEW(Map, 1);
  if (!fill(map, source, options, error)) {
    destroy(&map->puzzle);
    return NULL;
  }
  return &map->puzzle;
}

static void write_map(const Puzzle *puzzle, FILE *out) {
  grid_print(&map_of(puzzle)->grid, false, out);
}

static bool compare_with_map(const Grid *map, const Grid *given, Answer *answer, Error *error) {
  static const char *const names[] = {"an empty cell", "an emitter", "a nullifier",
                                      "a blocked cell"};
  // Blank cells at the right and the bottom do not survive every editor.
  const bool padded =
      given->notation.blank && given->width <= map->width && given->height <= map->height;
  if (!padded && (given->width != map->width || given->height != map->height)) {
    return FAIL(error, ERROR_INVALID, "the answer is %dx%d, but the map is %dx%d", given->width,
                given->height, map->width, map->height);
  }
  for (int32_t y = 0; y < map->height; y++) {
    for (int32_t x = 0; x < map->width; x++) {
      const Cell was = grid_cell(map, x, y);
      const Cell is = x < given->width && y < given->height ? grid_cell(given, x, y) : CELL_EMPTY;
      if (is == CELL_NULLIFIER && was == CELL_EMPTY) {
        vec_push(answer, y * map->width + x);
      } else if (is != was) {
        return FAIL(error, ERROR_INVALID,
                    "the answer has %s at (%d, %d), where the map has %s (column and row, from 0)",
                    names[is], x, y, names[was]);
      }
    }
  }
  return true;
}

static bool read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                        Error *error) {
  const Grid *map = &map_of(puzzle)->grid;
  const Alphabet *const alphabets[] = {&map->notation.alphabet, &alphabet_letters};
  Grid given = {0};
  *answer = (Answer){0};
  const bool read = grid_read_marked(&given, source, alphabets, map->height, notes, error) &&
                    compare_with_map(map, &given, answer, error);
  memory_free(given.cells);
  if (!read) {
    vec_free(answer);
  }
  return read;
}

static Grid with_nullifiers(const Puzzle *puzzle, const Answer *answer) {
  Grid grid = map_of(puzzle)->grid;
  grid.cells = CLONE(uint8_t, grid.cells, grid.width * grid.height);
  for (int32_t i = 0; i < answer->count; i++) {
    grid.cells[answer->at[i]] = CELL_NULLIFIER;
  }
  return grid;
}

static void print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  const Grid grid = with_nullifiers(puzzle, answer);
  grid_print(&grid, colour, out);
  memory_free(grid.cells);
}

static void to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  json_t *rows = answer ? json_array() : json_null();
  json_object_set_new(result, GRID_KEY, rows);
  if (!answer) {
    return;
  }
  const Grid grid = with_nullifiers(puzzle, answer);
  for (int32_t cell = 0; cell < grid.width * grid.height; cell++) {
    grid.cells[cell] = (uint8_t)alphabet_letters.symbol[grid.cells[cell]];
  }
  for (int32_t y = 0; y < grid.height; y++) {
    json_array_append_new(
        rows, json_stringn_nocheck((const char *)grid.cells + y * grid.width, (size_t)grid.width));
  }
  memory_free(grid.cells);
}

static void describe(const Puzzle *puzzle, FILE *out) {
  const Map *map = map_of(puzzle);
  fprintf(out, "%dx%d map, %d emitter%s", map->grid.width, map->grid.height, map->emitter_count,
          PLURAL(map->emitter_count));
  if (map->range.custom) {
    fprintf(out, ", range of %d", map->range.count);
  }
}

static void explain(const Puzzle *puzzle, const Answer *answer, FILE *out) {
  enum { MOST_NAMED = 5 };
  IntVec lost = answer ? (IntVec){0} : map_missed_emitters(map_of(puzzle), NULL);
  const int32_t width = map_of(puzzle)->grid.width, named = MIN(lost.count, MOST_NAMED);
  if (lost.count > 1) {
    fprintf(out, "No empty cell can reach %d emitters: those at", lost.count);
  } else if (lost.count == 1) {
    fputs("No empty cell can reach the emitter at", out);
  }
  for (int32_t i = 0; i < named; i++) {
    const char *joint = i == 0 ? "" : i + 1 == lost.count ? " and" : ",";
    fprintf(out, "%s (%d, %d)", joint, lost.at[i] % width, lost.at[i] / width);
  }
  if (lost.count > named) {
    fprintf(out, " and %d more, which `gridc draw` marks", lost.count - named);
  }
  fputs(lost.count > 0 ? ".\n" : "", out);
  vec_free(&lost);
}

const Frontend nullifier_frontend = {
    .name = "nullifier",
    .description = "the fewest nullifiers that hit every emitter on a map",
    .legend = "n_X_Y is a nullifier in column X and row Y, both from 0 at the top left. "
              "cover_X_Y says that the emitter there is hit.",
    .problem = &set_cover_type,
    .options = OPTIONS(&option_symbols, &option_range),
    .answer_key = GRID_KEY,
    .unmarked = true,
    .recognise = grid_recognise,
    .parse = parse,
    .destroy = destroy,
    .write = write_map,
    .lower = map_lower,
    .raise = map_raise,
    .check = map_check,
    .read_answer = read_answer,
    .print = print,
    .answer_holds_puzzle = true,
    .to_json = to_json,
    .describe = describe,
    .explain = explain,
    .generate = map_generate,
    .draw = map_draw,
};
