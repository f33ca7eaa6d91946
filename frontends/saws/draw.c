// A position as SVG: the floor, the coins, the saws as they stand with their headings, and the
// route with the number of each move on the tile that it enters.
#include "frontends/saws/position.h"

enum { TILE = 40, MARGIN = 28, CAPTION = 30 };

static const char style[] =
    "<style>text{font:12px sans-serif;fill:#667;text-anchor:middle}"
    ".caption{font-size:14px;fill:#223;text-anchor:start}"
    ".floor{fill:#eceff3;stroke:#fff}.gap{fill:#2b303b;stroke:#fff}"
    ".coin{fill:#f6c344;stroke:#a87400;stroke-width:2}.unit{fill:#1f63c6}"
    ".route{fill:none;stroke:#1f63c6;stroke-width:4;stroke-linejoin:round}"
    ".stop{fill:#fff;stroke:#1f63c6;stroke-width:1.5}.move{font-size:10px;fill:#123f85}</style>\n"
    "<defs><g id=\"saw\" stroke=\"#d1453b\" fill=\"#d1453b\"><circle r=\"7\" stroke-width=\"5\" "
    "stroke-dasharray=\"2.2\"/><circle r=\"2\" fill=\"#fff\" stroke=\"none\"/>"
    "<path d=\"M15 -15l-2 7l-5 -5z\"/></g></defs>\n";

static Point centre(Point at) {
  return (Point){MARGIN + at.x * TILE + TILE / 2,
                 CAPTION + (SAWS_HEIGHT - 1 - at.y) * TILE + TILE / 2};
}

static void draw_board(const SawsMessage *state, FILE *out) {
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    const Point at = centre(saws_point(tile));
    fprintf(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
            state->floor[tile] ? "floor" : "gap", at.x - TILE / 2, at.y - TILE / 2, TILE, TILE);
  }
  for (int32_t x = 0; x < SAWS_WIDTH; x++) {
    const Point at = centre((Point){x, -1});
    fprintf(out, "<text x=\"%d\" y=\"%d\">%d</text>\n", at.x, at.y - 4, x);
  }
  for (int32_t y = 0; y < SAWS_HEIGHT; y++) {
    fprintf(out, "<text x=\"%d\" y=\"%d\">%d</text>\n", MARGIN / 2, centre((Point){0, y}).y + 4, y);
  }
}

static void draw_disc(const char *class, Point tile, int32_t radius, FILE *out) {
  const Point at = centre(tile);
  fprintf(out, "<circle class=\"%s\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>\n", class, at.x, at.y, radius);
}

static void draw_pieces(const SawsMessage *state, FILE *out) {
  for (int32_t i = 0; i < state->coin_count; i++) {
    draw_disc("coin", state->coins[i], 16, out);
  }
  for (const Saw *saw = state->saws; saw < state->saws + state->saw_count; saw++) {
    const Point at = centre(saw->at);
    fprintf(out, "<use href=\"#saw\" transform=\"translate(%d %d) scale(%d %d)\"/>\n", at.x, at.y,
            saw->heading.x, saw->heading.y);
  }
  draw_disc("unit", state->you.at, 16, out);
}

// A tile that is entered more than once shows its first and last move.
static void draw_route(Point start, const Answer *answer, FILE *out) {
  int32_t first[SAWS_TILES] = {0}, last[SAWS_TILES] = {0};
  Point at = start;
  fprintf(out, "<polyline class=\"route\" points=\"%d,%d", centre(at).x, centre(at).y);
  for (int32_t move = 1; move <= answer->count && saws_on_board(at); move++) {
    at = move_apply((Move)answer->at[move - 1], at);
    fprintf(out, " %d,%d", centre(at).x, centre(at).y);
    if (saws_on_board(at)) {
      first[saws_tile(at)] = first[saws_tile(at)] > 0 ? first[saws_tile(at)] : move;
      last[saws_tile(at)] = move;
    }
  }
  fputs("\"/>\n", out);
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    if (first[tile] == 0) {
      continue;
    }
    const Point label = centre(saws_point(tile));
    const bool again = last[tile] > first[tile];
    draw_disc("stop", saws_point(tile), again ? 13 : 9, out);
    for (int32_t line = 0; line <= again; line++) {
      fprintf(out, "<text class=\"move\" x=\"%d\" y=\"%d\">%d</text>\n", label.x,
              label.y + 4 - 5 * again + 10 * line, line == 0 ? first[tile] : last[tile]);
    }
  }
}

bool saws_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
               Error *error) {
  if (format != PICTURE_SVG) {
    return FAIL(error, ERROR_INPUT, "a saws position is drawn only as SVG");
  }
  const SawsMessage *state = &position_of(puzzle)->state;
  const int32_t width = SAWS_WIDTH * TILE + 2 * MARGIN;
  const int32_t height = SAWS_HEIGHT * TILE + CAPTION + MARGIN;
  fprintf(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
          "viewBox=\"0 0 %d %d\">\n%s<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
          "<text class=\"caption\" x=\"%d\" y=\"20\">",
          width, height, width, height, style, MARGIN);
  saws_frontend.describe(puzzle, out);
  if (answer != NULL) {
    fprintf(out, ": %d move%s, with the saws shown before the first", answer->count,
            PLURAL(answer->count));
  }
  fputs("</text>\n", out);
  draw_board(state, out);
  draw_pieces(state, out);
  if (answer != NULL) {
    draw_route(state->you.at, answer, out);
  }
  fputs("</svg>\n", out);
  return true;
}
