// Set cover as OR-Library writes it: the cheapest sets such that every element is in one.
#include "frontends/pace/pace.h"
#include "frontends/set_cover/layouts.h"

#include <string.h>

extern const Frontend nullifier_frontend;

static const PaceFormat format = {.line = "element", .item = "set", .items = "sets"};

typedef struct {
  Pace pace; // with a line for each element
  CoverFile file;
  Cost *costs;
} CoverPuzzle;

static const CoverPuzzle *cover_of(const Puzzle *puzzle) {
  return CONTAINER_OF(pace_of(puzzle), const CoverPuzzle, pace);
}

static const char *layout_name(size_t layout) {
  return layout == LAYOUT_ROWS ? "rows" : layout == LAYOUT_COLUMNS ? "columns" : NULL;
}

static const Option option_layout = {
    .name = "layout",
    .kind = OPTION_TEXT,
    .value_name = "NAME",
    .choice = layout_name,
    .help = "how a set cover file that could be read both ways is laid out",
};

// Two numbers, and then so many different digits that it is no map, and more than an edge list.
// Such a file gets this frontend's message if it is malformed.
static bool starts_as_a_cover(const Source *source) {
  enum { LEADING_LINES = 20, MOST_DIGITS_OF_A_MAP = 4 };
  Span rest = source_span(source), line, word;
  if (!pace_take_content(&rest, &line) || !span_take_integer(&line, &(int64_t){0}) ||
      !span_take_integer(&line, &(int64_t){0}) || span_size(line) > 0) {
    return false;
  }
  uint32_t digits = 0;
  int64_t most_words = 0;
  for (int32_t i = 0; i < LEADING_LINES && pace_take_content(&rest, &line); i++) {
    for (int64_t words = 1; span_take_word(&line, &word); words++) {
      Decimal number;
      if (!decimal_parse(word, &number)) {
        return false;
      }
      digits |= 1U << (uint64_t)llabs(number.digits) % 10;
      most_words = MAX(most_words, words);
    }
  }
  return __builtin_popcount(digits) > MOST_DIGITS_OF_A_MAP && most_words > 2;
}

static bool fits(CoverLayout layout, const Source *source) {
  CoverFile file;
  const bool read = cover_file_read(&file, layout, source, &(Error){0});
  cover_file_free(&file);
  return read;
}

static bool recognise(const Source *source) {
  if (source->binary || span_starts_with(source_span(source), "%%MatrixMarket") ||
      !(starts_as_a_cover(source) || fits(LAYOUT_ROWS, source) || fits(LAYOUT_COLUMNS, source))) {
    return false;
  }
  Puzzle *map = puzzle_parse(&nullifier_frontend, source, &(PuzzleOptions){0}, &(Error){0});
  const bool is_map = map != NULL;
  puzzle_free(map);
  return !is_map;
}

static bool same_ints(const IntVec *a, const IntVec *b) {
  return a->count == b->count &&
         (a->count == 0 || memcmp(a->at, b->at, (size_t)a->count * sizeof *a->at) == 0);
}

static bool same_problem(const CoverFile *a, const CoverFile *b) {
  Lists rows[] = {cover_file_rows(a), cover_file_rows(b)};
  bool same =
      same_ints(&rows[0].start, &rows[1].start) && same_ints(&rows[0].items, &rows[1].items);
  for (int32_t column = 0; column < a->column_count; column++) {
    same &= a->costs[column].digits == b->costs[column].digits &&
            a->costs[column].exponent == b->costs[column].exponent;
  }
  lists_free(&rows[0]);
  lists_free(&rows[1]);
  return same;
}

// If neither layout fits, the error is that of the one that got further.
static bool read_either_layout(CoverFile *file, const Source *source, Error *error) {
  CoverFile other;
  Error errors[2];
  const bool by_rows = cover_file_read(file, LAYOUT_ROWS, source, &errors[0]);
  const bool by_columns = cover_file_read(&other, LAYOUT_COLUMNS, source, &errors[1]);
  bool read = by_rows || by_columns;
  if (by_rows && by_columns) {
    read = same_problem(file, &other) ||
           FAIL(error, ERROR_INPUT,
                "%s is one set cover problem by rows and another by columns; choose --layout rows "
                "or --layout columns",
                source->name);
  } else if (by_columns) {
    const CoverFile unfit = *file;
    *file = other;
    other = unfit;
  } else if (!by_rows) {
    *error = errors[other.reached > file->reached];
  }
  cover_file_free(&other);
  return read;
}

static bool read_file(CoverFile *file, const Source *source, const char *layout, Error *error) {
  if (!layout) {
    return read_either_layout(file, source, error);
  }
  for (CoverLayout i = 0; layout_name(i); i++) {
    if (strcmp(layout, layout_name(i)) == 0) {
      return cover_file_read(file, i, source, error);
    }
  }
  return FAIL(error, ERROR_INPUT, "--layout takes rows or columns, not %s",
              span_quote(span_of(layout)).text);
}

static void destroy(Puzzle *puzzle) {
  CoverPuzzle *cover = CONTAINER_OF(puzzle, CoverPuzzle, pace.puzzle);
  lists_free(&cover->pace.lines);
  cover_file_free(&cover->file);
  memory_free(cover->costs);
  memory_free(cover);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  CoverPuzzle *cover = NEW(CoverPuzzle, 1);
  Puzzle *puzzle = &cover->pace.puzzle;
  const CoverFile *file = &cover->file;
  int32_t rounding;
  if (puzzle_options_rounding(options, &rounding, error) &&
      read_file(&cover->file, source, puzzle_options_text(options, &option_layout), error)) {
    cover->pace = (Pace){
        .format = &format, .vertex_count = file->column_count, .lines = cover_file_rows(file)};
    cover->costs = NEW(Cost, file->column_count);
    if (scale_numbers(file->costs, (size_t)file->column_count, rounding, "the costs", cover->costs,
                      &puzzle->scale.places, error)) {
      return puzzle;
    }
  }
  destroy(puzzle);
  return NULL;
}

static void write_file(const Puzzle *puzzle, FILE *out) {
  cover_file_write(&cover_of(puzzle)->file, out);
}

static void lower(const Puzzle *puzzle, Problem *problem) {
  const CoverPuzzle *cover = cover_of(puzzle);
  pace_lower(&cover->pace, &cover->pace.lines, "cover", problem);
  problem->cover.row_meaning = "each element is in at least one chosen set";
  problem->cover.column_prefix = "s";
  for (int32_t set = 0; set < cover->file.column_count && !problem->cover.costs; set++) {
    if (cover->costs[set] != 1) {
      problem->cover.costs = CLONE(Cost, cover->costs, cover->file.column_count);
    }
  }
}

static bool check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  return pace_check_hits(puzzle, answer, "covered", error);
}

static Cost objective(const Puzzle *puzzle, const Answer *answer) {
  Cost total = 0;
  for (int32_t i = 0; i < answer->count; i++) {
    total += cover_of(puzzle)->costs[answer->at[i]];
  }
  return total;
}

static void explain(const Puzzle *puzzle, const Answer *answer, FILE *out) {
  const Lists *rows = &pace_of(puzzle)->lines;
  for (int32_t row = 0; !answer && row < rows->count; row++) {
    if (lists_size(rows, row) == 0) {
      fprintf(out, "element %d is in no set\n", row + 1);
      return;
    }
  }
}

const Frontend set_cover_frontend = {
    .name = "set-cover",
    .description = "the cheapest sets that cover every element (OR-Library)",
    .legend =
        "s_N says that set N is chosen, and cover_N that element N is covered; both count from 1.",
    .options = OPTIONS(&option_layout, &option_decimals),
    .answer_key = "sets",
    .recognise = recognise,
    .parse = parse,
    .destroy = destroy,
    .write = write_file,
    .lower = lower,
    .check = check,
    .objective = objective,
    .explain = explain,
    PACE_FRONTEND,
};
