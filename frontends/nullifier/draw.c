// A map as SVG, a cell to a unit. Each nullifier shows its range as a shaded, outlined shape,
// and each emitter that is missed, or out of all reach, stands on a yellow square with a black
// edge.
#include "frontends/nullifier/map.h"

enum { CELL_PIXELS = 28, MAX_PIXELS = 4000 };

static bool in_shape(const WeaponRange *range, int32_t x, int32_t y) {
  bool inside = x == 0 && y == 0;
  for (int32_t i = 0; i < range->count && !inside; i++) {
    inside = range->offsets[i].x == x && range->offsets[i].y == y;
  }
  return inside;
}

static void draw_range_symbol(const WeaponRange *range, FILE *out) {
  static const struct {
    int32_t dx, dy;
    const char *stroke; // from the cell's top left corner
  } sides[] = {{0, -1, "h1"}, {0, 1, "m0 1h1"}, {-1, 0, "v1"}, {1, 0, "m1 0v1"}};
  fputs("<g id=\"r\"><path fill=\"#0891b2\" fill-opacity=\".14\" d=\"M0 0h1v1h-1z", out);
  for (int32_t i = 0; i < range->count; i++) {
    fprintf(out, "M%d %dh1v1h-1z", range->offsets[i].x, range->offsets[i].y);
  }
  fputs("\"/><path fill=\"none\" stroke=\"#0891b2\" stroke-width=\".06\" stroke-linecap=\"round\" "
        "d=\"",
        out);
  for (int32_t i = -1; i < range->count; i++) {
    const Point at = i < 0 ? (Point){0, 0} : range->offsets[i];
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
      if (!in_shape(range, at.x + sides[side].dx, at.y + sides[side].dy)) {
        fprintf(out, "M%d %d%s", at.x, at.y, sides[side].stroke);
      }
    }
  }
  fputs("\"/></g>\n", out);
}

static void place(const Grid *grid, const char *symbol, int32_t cell, FILE *out) {
  fprintf(out, "<use xlink:href=\"#%s\" x=\"%d\" y=\"%d\"/>\n", symbol, cell % grid->width,
          cell / grid->width);
}

bool map_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
              Error *error) {
  if (format != PICTURE_SVG) {
    return FAIL(error, ERROR_INPUT, "a nullifier map is drawn as .svg only");
  }
  const Grid *grid = &map_of(puzzle)->grid;
  const int32_t scale = MAX(1, MIN(CELL_PIXELS, MAX_PIXELS / MAX(grid->width, grid->height)));
  fprintf(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
          "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n<title>",
          grid->width * scale, grid->height * scale, grid->width, grid->height);
  puzzle->frontend->describe(puzzle, out);
  fputs(
      "</title>\n<defs>\n"
      "<pattern id=\"g\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\">"
      "<path d=\"M0 0h1v1h-1z\" fill=\"#fff\" stroke=\"#e2e8f0\" stroke-width=\".04\"/></pattern>\n"
      "<circle id=\"e\" cx=\".5\" cy=\".5\" r=\".26\" fill=\"#dc2626\"/>\n"
      "<path id=\"n\" d=\"M.5 .08l.42 .42-.42 .42-.42-.42z\" fill=\"#155e75\"/>\n"
      "<path id=\"b\" d=\"M0 0h1v1h-1z\" fill=\"#64748b\"/>\n",
      out);
  IntVec missed = map_missed_targets(map_of(puzzle), answer);
  if (missed.count > 0) {
    fputs("<rect id=\"missed\" x=\".07\" y=\".07\" width=\".86\" height=\".86\" fill=\"#fde047\" "
          "stroke=\"#000\" stroke-width=\".1\"/>\n",
          out);
  }
  draw_range_symbol(&map_of(puzzle)->weapons[0].range, out);
  fprintf(out, "</defs>\n<rect width=\"%d\" height=\"%d\" fill=\"url(#g)\"/>\n", grid->width,
          grid->height);
  for (int32_t i = 0; answer && i < answer->count; i++) {
    place(grid, "r", placement_cell(map_of(puzzle), answer->at[i]), out);
  }
  for (int32_t i = 0; i < missed.count; i++) {
    place(grid, "missed", missed.at[i], out);
  }
  vec_free(&missed);
  for (int32_t cell = 0; cell < grid->width * grid->height; cell++) {
    if (grid->cells[cell] != CELL_EMPTY) {
      place(grid, grid->cells[cell] == CELL_EMITTER ? "e" : "b", cell, out);
    }
  }
  for (int32_t i = 0; answer && i < answer->count; i++) {
    place(grid, "n", placement_cell(map_of(puzzle), answer->at[i]), out);
  }
  fputs("</svg>\n", out);
  return true;
}
