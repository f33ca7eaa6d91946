// A weapon's range, from a shape or from a picture.
#include "base/choice.h"
#include "frontends/nullifier/map.h"
#include "frontends/table/lines.h"

#include <string.h>

enum { MAX_PICTURE_CELLS = 201 * 201, MAX_SHAPE_SIDE = 2001 };

typedef enum { SHAPE_DISC, SHAPE_SQUARE, SHAPE_DIAMOND, SHAPE_ROOK, SHAPE_QUEEN } Shape;
static const Choices shape_names = {{"disc", "square", "diamond", "rook", "queen"},
                                    SHAPE_QUEEN + 1};

// For a cell whose coordinates are both from 0 to the radius.
static bool shape_holds(Shape shape, int64_t radius, int64_t squared, int64_t x, int64_t y) {
  switch (shape) {
  case SHAPE_DISC:
    return x * x + y * y <= squared;
  case SHAPE_DIAMOND:
    return x + y <= radius;
  case SHAPE_ROOK:
    return x == 0 || y == 0;
  case SHAPE_QUEEN:
    return x == 0 || y == 0 || x == y;
  case SHAPE_SQUARE:
    break;
  }
  return true;
}

// The part of the shape that is at most `reach` from its centre.
static WeaponRange range_of_shape(Shape shape, Decimal radius, Point reach) {
  const int64_t whole = decimal_floor(radius, 0);
  const int64_t squared = decimal_floor(decimal_multiply(radius, radius), 0);
  WeaponRange range = {0};
  size_t capacity = 0;
  for (int32_t y = -reach.y; y <= reach.y; y++) {
    for (int32_t x = -reach.x; x <= reach.x; x++) {
      if (shape_holds(shape, whole, squared, abs(x), abs(y))) {
        RESERVE(Point, range.offsets, capacity, range.count + 1);
        range.offsets[range.count++] = (Point){x, y};
      }
    }
  }
  snprintf(range.shape, sizeof range.shape, "%s:%.22s", shape_names.names[shape],
           decimal_text(radius).text);
  return range;
}

WeaponRange range_standard(void) {
  return range_of_shape(SHAPE_DISC, decimal_of(23, 1), (Point){2, 2});
}

bool range_is_shape(Span text) {
  const char *const colon = memchr(text.begin, ':', span_size(text));
  return colon && colon > text.begin + 1 && !span_has(text, '/') && !span_has(text, '\n');
}

static bool parse_shape(WeaponRange *range, Span text, const Grid *map, Error *error) {
  const char *const colon = memchr(text.begin, ':', span_size(text));
  char name[32];
  snprintf(name, sizeof name, "%.*s", (int)(colon - text.begin), text.begin);
  size_t shape;
  Decimal radius;
  if (!choices_find(&shape_names, "shape", name, &shape, error)) {
    return false;
  }
  const Span number = {colon + 1, text.end};
  if (!decimal_parse(number, &radius) || radius.digits < 0) {
    return FAIL(error, ERROR_INPUT, "the radius of a %s is a number such as 2 or 2.5, not %s", name,
                span_quote(number).text);
  }
  const int64_t whole = decimal_floor(radius, 0);
  const Point reach = {(int32_t)MIN(whole, map->width - 1), (int32_t)MIN(whole, map->height - 1)};
  if ((int64_t)(2 * reach.x + 1) * (2 * reach.y + 1) > (int64_t)MAX_SHAPE_SIDE * MAX_SHAPE_SIDE) {
    return FAIL(error, ERROR_INPUT, "on a map this large, a radius is at most %d",
                MAX_SHAPE_SIDE / 2);
  }
  *range = range_of_shape((Shape)shape, radius, reach);
  return true;
}

static bool range_from_grid(WeaponRange *range, const Grid *grid, const char *name, Error *error) {
  const int32_t size = grid->width * grid->height;
  int32_t weapons = 0, emitters = 0;
  Point centre = {0};
  for (int32_t cell = 0; cell < size; cell++) {
    emitters += grid->cells[cell] == CELL_EMITTER;
    if (grid->cells[cell] >= CELL_WEAPON) {
      weapons++;
      centre = grid_point(grid, cell);
    }
  }
  if (size > MAX_PICTURE_CELLS) {
    return FAIL(error, ERROR_INPUT, "%s: a range has at most %d cells", name, MAX_PICTURE_CELLS);
  }
  if (weapons != 1 || emitters == 0) {
    return FAIL(error, ERROR_INPUT,
                "%s: a range has one nullifier and at least one emitter, but this has %d and %d",
                name, weapons, emitters);
  }
  *range = (WeaponRange){.offsets = NEW(Point, emitters + 1)};
  for (int32_t cell = 0; cell < size; cell++) {
    if (grid->cells[cell] == CELL_EMITTER || grid->cells[cell] >= CELL_WEAPON) {
      const Point at = grid_point(grid, cell);
      range->offsets[range->count++] = (Point){at.x - centre.x, at.y - centre.y};
    }
  }
  return true;
}

static bool parse_picture(WeaponRange *range, Span text, const char *name, const Grid *map,
                          Notes *notes, Error *error) {
  Source source = source_from_bytes(name, text.begin, span_size(text));
  const Alphabet *const alphabets[] = {&alphabet_letters, &map->notation.alphabet};
  Grid grid = {0};
  const bool parsed = grid_read_marked(&grid, &source, alphabets, 0, notes, error) &&
                      range_from_grid(range, &grid, name, error);
  memory_free(grid.cells);
  source_free(&source);
  return parsed;
}

bool range_parse(WeaponRange *range, Span text, const char *path, const Grid *map, Notes *notes,
                 Error *error) {
  // The picture is tried first, since --symbols may put a colon in one.
  return parse_picture(range, text, path ? path : "the range", map, notes, error) ||
         (!path && range_is_shape(text) && parse_shape(range, text, map, error));
}
