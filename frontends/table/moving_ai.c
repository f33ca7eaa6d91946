#include "frontends/table/moving_ai.h"

#include "base/memory.h"
#include "frontends/table/table.h"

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

static bool take_header(Terrain *terrain, const Source *source, Span *rest, Error *error) {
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
  *terrain = (Terrain){(int32_t)width, (int32_t)height, NEW(bool, width *height)};
  return true;
}

static bool take_row(Terrain *terrain, int32_t y, const Source *source, Span *rest, Error *error) {
  Span row;
  if (!span_take_word(rest, &row)) {
    return FAIL_AT(source, rest->end, error, "the map ends after %d of its %d rows", y,
                   terrain->height);
  }
  for (const char *at = row.begin; at < row.end; at++) {
    if (!is_one_of(*at, FLOOR_SYMBOLS WALL_SYMBOLS)) {
      const Span symbol = {at, at + MAX(span_character_size((Span){at, row.end}), 1)};
      return FAIL_AT(source, at, error,
                     "unknown symbol %s; a Moving AI map has '" FLOOR_SYMBOLS
                     "' for floor and '" WALL_SYMBOLS "' for walls",
                     span_quote(symbol).text);
    }
  }
  if (span_size(row) != (size_t)terrain->width) {
    return FAIL_AT(source, row.begin, error, "this row has %zu cells, but the width is %d",
                   span_size(row), terrain->width);
  }
  for (int32_t x = 0; x < terrain->width; x++) {
    terrain->is_wall[y * terrain->width + x] = is_one_of(row.begin[x], WALL_SYMBOLS);
  }
  return true;
}

bool moving_ai_read(Terrain *terrain, const Source *source, Notes *notes, Error *error) {
  Span rest = {find_header(source), source_span(source).end};
  notes_skip_above(notes, source, rest.begin, NULL);
  if (!take_header(terrain, source, &rest, error)) {
    return false;
  }
  bool read = true;
  for (int32_t y = 0; read && y < terrain->height; y++) {
    read = take_row(terrain, y, source, &rest, error);
  }
  rest = span_trim(rest);
  if (read && span_size(rest) > 0) {
    read = FAIL_AT(source, rest.begin, error, "the map has more than its %d rows", terrain->height);
  }
  if (!read) {
    memory_free(terrain->is_wall);
  }
  return read;
}
