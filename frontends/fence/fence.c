// The fence frontend: boards and answers to and from text.
#include "frontends/fence/fence.h"

#include "base/random.h"
#include "frontends/table/numbers.h"
#include "frontends/table/table.h"

#include <string.h>

#define TITLE "fence"
#define DEFAULT_SIDE 20
#define DEFAULT_DENSITY 0.3

static const BoardRules board_rules = {
    TITLE, "ABx", "'A' is to be protected, intruders start on 'B', and an answer blocks with 'x'"};

static const Option option_neighbours = {
    .name = "neighbours",
    .kind = OPTION_TEXT,
    .value_name = "4|8",
    .help = "fence: intruders step to the 4 cells beside them (the default), or also diagonally"};

// Bare floor and walls under the title are no other puzzle, so they are told that they lack an A.
static bool recognise_with(const Source *source, const PuzzleOptions *options) {
  Span rest = span_trim(source_span(source));
  return (span_take_text(&rest, TITLE "\n") && strspn(rest.begin, ".#\n") >= span_size(rest)) ||
         board_recognise(source, options, TITLE, "AB");
}

static bool read_neighbours(Fence *fence, const PuzzleOptions *options, Error *error) {
  const char *given = puzzle_options_text(options, &option_neighbours);
  const Span text = span_trim(span_of(given ? given : "4"));
  fence->neighbours = span_equals(text, "8") ? 8 : 4;
  return span_equals(text, "4") || span_equals(text, "8") ||
         FAIL(error, ERROR_INPUT, "--neighbours takes 4 or 8, not %s", span_quote(text).text);
}

static bool count_cells(Fence *fence, const Source *source, Error *error) {
  const Board *board = &fence->board;
  const int32_t size = board_size(board);
  for (int32_t cell = 0; cell < size; cell++) {
    fence->floor_count += board->cells[cell] == BOARD_FLOOR;
    fence->protected_count += board->cells[cell] == FENCE_PROTECTED;
    fence->intruder_count += board->cells[cell] == FENCE_INTRUDER;
  }
  const char *blocked = memchr(board->cells, FENCE_BLOCKED, (size_t)size);
  if (blocked) {
    const Point at = board_point(board, (int32_t)(blocked - board->cells));
    return FAIL(error, ERROR_INPUT,
                "%s: the board already has an 'x' at (%d, %d); write '#' for a fence that stands, "
                "or give the file to `gridc check` as an answer",
                source->name, at.x, at.y);
  }
  return fence->protected_count > 0 ||
         FAIL(error, ERROR_INPUT,
              "%s: the board has nothing to protect; write 'A' on each cell that intruders must "
              "not reach",
              source->name);
}

static bool read_costs(Fence *fence, const PuzzleOption *given, int32_t rounding, Error *error) {
  const Board *board = &fence->board;
  const int32_t size = board_size(board);
  bool *is_floor = NEW(bool, size);
  for (int32_t cell = 0; cell < size; cell++) {
    is_floor[cell] = board->cells[cell] == BOARD_FLOOR;
  }
  const NumberRules rules = {board->width, board->height, .needed = is_floor};
  Decimal *numbers = number_table_read(given, &rules, &fence->puzzle.notes, error);
  fence->costs = NEW(Cost, size);
  const bool read = numbers && scale_numbers(numbers, (size_t)size, rounding, "the costs",
                                             fence->costs, &fence->puzzle.scale.places, error);
  memory_free(numbers);
  memory_free(is_floor);
  return read;
}

static void destroy(Puzzle *puzzle) {
  Fence *fence = CONTAINER_OF(puzzle, Fence, puzzle);
  memory_free(fence->board.cells);
  memory_free(fence->costs);
  memory_free(fence);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  Fence *fence = NEW(Fence, 1);
  const PuzzleOption *costs = puzzle_options_find(options, &option_costs, 0);
  int32_t rounding;
  if (!read_neighbours(fence, options, error) ||
      !puzzle_options_rounding(options, &rounding, error) ||
      !board_read(&fence->board, source, &board_rules, &fence->puzzle.notes, error) ||
      !count_cells(fence, source, error) || (costs && !read_costs(fence, costs, rounding, error))) {
    destroy(&fence->puzzle);
    return NULL;
  }
  fence->has_title = board_has_title(source, TITLE);
  return &fence->puzzle;
}

static void write_board(const Puzzle *puzzle, FILE *out) {
  const Fence *fence = fence_of(puzzle);
  board_print(&fence->board, fence->has_title ? TITLE : NULL, NULL, out);
}

static bool compare_with_board(const Board *board, const Board *given, Answer *answer,
                               Error *error) {
  if (given->width != board->width || given->height != board->height) {
    return FAIL(error, ERROR_INVALID, "the answer is %dx%d, but the board is %dx%d", given->width,
                given->height, board->width, board->height);
  }
  for (int32_t cell = 0; cell < board_size(board); cell++) {
    const char was = board->cells[cell], is = given->cells[cell];
    if (was == BOARD_FLOOR && is == FENCE_BLOCKED) {
      vec_push(answer, cell);
    } else if (is != was) {
      const Point at = board_point(board, cell);
      return FAIL(
          error, ERROR_INVALID,
          "the answer has '%c' at (%d, %d), where the board has '%c' (column and row, from 0)", is,
          at.x, at.y, was);
    }
  }
  return true;
}

static bool read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                        Error *error) {
  Board given;
  *answer = (Answer){0};
  const bool read = board_read(&given, source, &board_rules, notes, error) &&
                    compare_with_board(&fence_of(puzzle)->board, &given, answer, error);
  memory_free(given.cells);
  if (!read) {
    vec_free(answer);
  }
  return read;
}

static void print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  static const MarkColour colours[] = {{FENCE_PROTECTED, "\033[32m"},
                                       {FENCE_INTRUDER, "\033[31m"},
                                       {FENCE_BLOCKED, "\033[1;36m"},
                                       {0}};
  const Fence *fence = fence_of(puzzle);
  const Board board = fence_board_with(fence, answer);
  board_print(&board, fence->has_title ? TITLE : NULL, colour ? colours : NULL, out);
  memory_free(board.cells);
}

static void to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  json_object_set_new(result, BOARD_KEY, json_null());
  json_object_set_new(result, "placements", answer ? json_array() : json_null());
  if (!answer) {
    return;
  }
  const Board board = fence_board_with(fence_of(puzzle), answer);
  json_object_set_new(result, BOARD_KEY, board_json(&board));
  for (int32_t cell = 0; cell < board_size(&board); cell++) {
    if (board.cells[cell] == FENCE_BLOCKED) {
      const Point at = board_point(&board, cell);
      json_array_append_new(json_object_get(result, "placements"),
                            json_pack("[iis#]", at.x, at.y, &board.cells[cell], 1));
    }
  }
  memory_free(board.cells);
}

// Whether the coordinate is in the middle fifth of a side, which never holds either end.
static bool is_central(int32_t coordinate, int32_t side) {
  const int32_t length = MAX(1, side / 5), start = (side - length) / 2;
  return coordinate >= start && coordinate < start + length;
}

// Random walls round a protected block.
static bool generate(const GenerateOptions *options, FILE *out, Error *error) {
  if (options->tick >= 0 || options->crossing >= 0) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply to a fence puzzle",
                options->tick >= 0 ? "tick" : "crossing");
  }
  Board board = {.width = options->width < 0 ? DEFAULT_SIDE : options->width,
                 .height = options->height < 0 ? DEFAULT_SIDE : options->height};
  if (MIN(board.width, board.height) < 3 || (int64_t)board.width * board.height > TABLE_MAX_CELLS) {
    return FAIL(error, ERROR_INPUT,
                "--size: a fence's board is at least 3x3, with at most %d cells", TABLE_MAX_CELLS);
  }
  const double density = options->density < 0 ? DEFAULT_DENSITY : options->density;
  Random random = {random_mix(options->seed)};
  board.cells = NEW(char, board_size(&board));
  for (int32_t cell = 0; cell < board_size(&board); cell++) {
    const Point at = board_point(&board, cell);
    board.cells[cell] = random_unit(&random) < density ? BOARD_WALL : BOARD_FLOOR;
    if (is_central(at.x, board.width) && is_central(at.y, board.height)) {
      board.cells[cell] = FENCE_PROTECTED;
    }
  }
  board_print(&board, TITLE, NULL, out);
  memory_free(board.cells);
  return true;
}

const Frontend fence_frontend = {
    .name = TITLE,
    .description = "the cheapest cells to block so that no intruder reaches a protected one",
    .legend =
        "cut_X_Y blocks the cell in column X and row Y, both from 0 at the top left. side_X_Y "
        "holds wherever intruders get. The first A stands for all of them, and so does the "
        "first B or, without one, the cell beyond the bottom right corner for the outside.",
    .problem = &vertex_cut_type,
    .options = OPTIONS(&option_neighbours, &option_costs, &option_decimals),
    .answer_key = BOARD_KEY,

    .recognise_with = recognise_with,
    .parse = parse,
    .destroy = destroy,
    .write = write_board,
    .lower = fence_lower,
    .raise = fence_raise,
    .check = fence_check,
    .objective = fence_objective,
    .read_answer = read_answer,
    .print = print,

    .to_json = to_json,
    .describe = fence_describe,
    .explain = fence_explain,
    .generate = generate,
    .draw = fence_draw,
};
