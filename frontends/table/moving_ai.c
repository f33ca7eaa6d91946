#include "frontends/table/moving_ai.h"

#include "base/memory.h"
#include "frontends/table/table.h"

#include <ctype.h>

#define FLOOR_SYMBOLS ".GS"
#define WALL_SYMBOLS "@OTW"

// Where the line "type octile" starts, if it is among the first and a side's length follows it.
static const char *find_header(const Source *source) {
  enum { LEADING_LINES = 20 };
  Span rest = source_span(source), line;
  for (int32_t i = 0; i < LEADING_LINES && span_take_line(&rest, &line); i++) {
    Span words = {line.begin, rest.end};
    if (span_take_text(&words, "type") && span_take_text(&words, "octile") &&
        (span_take_text(&words, "height") || span_take_text(&words, "width"))) {
      return line.begin;
    }
  }
  return NULL;
}

bool moving_ai_recognise(const Source *source) {
  return find_header(source) != NULL;
}

bool moving_ai_has_mark(const Source *source, const char *symbols) {
  Span rest = {find_header(source), source_span(source).end}, word;
  while (span_take_word(&rest, &word) && !span_take_text(&word, "map")) {
  }
  bool is_mark[256] = {0};
  for (const char *symbol = symbols; *symbol; symbol++) {
    is_mark[(uint8_t)*symbol] = !is_one_of(*symbol, FLOOR_SYMBOLS WALL_SYMBOLS "#");
  }
  while (rest.begin < rest.end && !is_mark[(uint8_t)*rest.begin]) {
    rest.begin++;
  }
  return rest.begin < rest.end;
}

static bool take_header(Board *board, const Source *source, Span *rest, Error *error) {
  int64_t width = 0, height = 0;
  span_take_text(rest, "type");
  span_take_text(rest, "octile");
  const char *const sides = span_trim(*rest).begin;
  while ((span_take_text(rest, "height") && span_take_integer(rest, &height)) ||
         (span_take_text(rest, "width") && span_take_integer(rest, &width))) {
  }
  if (width < 1 || height < 1 || !span_take_text(rest, "map")) {
    return FAIL_AT(source, sides, error, "expected the lines 'height H', 'width W' and 'map'");
  }
  if (width > TABLE_MAX_CELLS / height) {
    return FAIL_AT(source, sides, error, "the map has more than the limit of %d cells",
                   TABLE_MAX_CELLS);
  }
  *board = (Board){(int32_t)width, (int32_t)height, NEW(char, width *height)};
  return true;
}

// By symbol, the cell that it stands for, or 0. Terrain comes last, so that it wins.
static void list_symbols(const BoardRules *rules, char *cell_of) {
  for (const char *mark = rules ? rules->marks : ""; *mark; mark++) {
    cell_of[toupper(*mark)] = cell_of[tolower(*mark)] = *mark;
  }
  cell_of[BOARD_WALL] = rules ? BOARD_WALL : 0;
  for (const char *symbol = FLOOR_SYMBOLS WALL_SYMBOLS; *symbol; symbol++) {
    cell_of[(uint8_t)*symbol] = is_one_of(*symbol, WALL_SYMBOLS) ? BOARD_WALL : BOARD_FLOOR;
  }
}

static bool take_row(Board *board, int32_t y, const char *cell_of, const Source *source, Span *rest,
                     Error *error) {
  Span row;
  if (!span_take_word(rest, &row)) {
    return FAIL_AT(source, rest->end, error, "the map ends after %d of its %d rows", y,
                   board->height);
  }
  for (const char *at = row.begin; at < row.end; at++) {
    if (!cell_of[(uint8_t)*at]) {
      const Span symbol = {at, at + MAX(span_character_size((Span){at, row.end}), 1)};
      return FAIL_AT(source, at, error,
                     "unknown symbol %s; a Moving AI map has '" FLOOR_SYMBOLS
                     "' for floor and '" WALL_SYMBOLS "' for walls",
                     span_quote(symbol).text);
    }
  }
  if (span_size(row) != (size_t)board->width) {
    return FAIL_AT(source, row.begin, error, "this row has %zu cells, but the width is %d",
                   span_size(row), board->width);
  }
  for (int32_t x = 0; x < board->width; x++) {
    board->cells[y * board->width + x] = cell_of[(uint8_t)row.begin[x]];
  }
  return true;
}

bool moving_ai_read(Board *board, const Source *source, const BoardRules *rules, Notes *notes,
                    Error *error) {
  Span rest = {find_header(source), source_span(source).end};
  notes_skip_above(notes, source, rest.begin, NULL);
  if (!take_header(board, source, &rest, error)) {
    return false;
  }
  char cell_of[256] = {0};
  list_symbols(rules, cell_of);
  bool read = true;
  for (int32_t y = 0; read && y < board->height; y++) {
    read = take_row(board, y, cell_of, source, &rest, error);
  }
  rest = span_trim(rest);
  if (read && span_size(rest) > 0) {
    read = FAIL_AT(source, rest.begin, error, "the map has more than its %d rows", board->height);
  }
  if (!read) {
    memory_free(board->cells);
    board->cells = NULL;
  }
  return read;
}
