// A board as SVG: the walls, the movers as they stand before the first move, and the route with a
// dot wherever it waits.
#include "frontends/route/route.h"
#include "frontends/table/drawing.h"

#define WALL_COLOUR "#334155"
#define START_COLOUR "#1f63c6"
#define GOAL_COLOUR "#f6c344"

// A path's data comes after each of these.
#define MOVERS_PATH "<path fill=\"#d1453b\" d=\""
#define ROUTE_PATH                                                                                 \
  "<path transform=\"translate(.5 .5)\" fill=\"none\" stroke=\"" START_COLOUR "\" "                \
  "stroke-linecap=\"round\" stroke-linejoin=\"round\" stroke-width=\"%g\" d=\""
#define END_PATH "\"/>\n"

static const double step_width = 0.18, wait_width = 0.5;

static void add_arrow(Point at, Point heading, FILE *out) {
  const double x = 0.25 * heading.x, y = 0.25 * heading.y;
  fprintf(out, "M%.2f %.2fl%g %gl%g %gz\n", at.x + 0.5 + x, at.y + 0.5 + y, y - 2 * x, x - 2 * y,
          -2 * y, -2 * x);
}

static void draw_movers(const Board *board, FILE *out) {
  fputs(MOVERS_PATH, out);
  for (int32_t cell = 0; cell < board_size(board); cell++) {
    if (route_is_mover(board->cells[cell])) {
      add_arrow(board_point(board, cell), route_heading(board->cells[cell]), out);
    }
  }
  fputs(END_PATH, out);
}

static void fill_cell(Point at, const char *colour, FILE *out) {
  fprintf(out, "<path fill=\"%s\" d=\"M%d %dh1v1h-1z" END_PATH, colour, at.x, at.y);
}

// A wait is a line of no length, of which the round ends show.
static void draw_moves(Point at, const Answer *answer, bool waits, FILE *out) {
  fprintf(out, ROUTE_PATH "M%d %d", waits ? wait_width : step_width, at.x, at.y);
  for (int32_t i = 0; i < answer->count; i++) {
    at = route_step(answer->at[i], at);
    if ((answer->at[i] == MOVE_WAIT) == waits) {
      fprintf(out, waits ? "M%d %dh0\n" : "L%d %d\n", at.x, at.y);
    }
  }
  fputs(END_PATH, out);
}

static void make_legend(const Route *route, const Answer *answer, Drawing *drawing) {
  drawing_list_colour(drawing, START_COLOUR, text_format("start"));
  drawing_list_colour(drawing, GOAL_COLOUR, text_format("goal"));
  drawing_list_colour(drawing, WALL_COLOUR, text_format("wall"));
  if (route->mover_count > 0) {
    FILE *out = drawing_begin_entry(drawing);
    fputs(MOVERS_PATH, out);
    add_arrow((Point){0, 0}, route_heading('>'), out);
    fputs(END_PATH, out);
    drawing_end_entry(drawing, text_format("mover, before the first move"));
  }
  if (answer != NULL) {
    fprintf(drawing_begin_entry(drawing), ROUTE_PATH "M-.4 0h.8" END_PATH, step_width);
    drawing_end_entry(drawing,
                      text_format("route of %d move%s", answer->count, PLURAL(answer->count)));
    fprintf(drawing_begin_entry(drawing), ROUTE_PATH "M0 0h0" END_PATH, wait_width);
    drawing_end_entry(drawing, text_format("wait"));
  }
}

bool route_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
                Error *error) {
  if (format != PICTURE_SVG) {
    return FAIL(error, ERROR_INPUT, "a route is drawn as .svg only");
  }
  const Route *route = route_of(puzzle);
  const Board *board = &route->board;
  Capture title;
  capture_open(&title);
  route_frontend.describe(puzzle, title.stream);
  capture_close(&title);
  Drawing drawing;
  drawing_open(&drawing, board->width, board->height, out);
  make_legend(route, answer, &drawing);
  drawing_begin(&drawing, title.text);
  memory_free(title.text);
  drawing_begin_cells(&drawing);
  drawing_fill(&drawing, (const uint8_t *)board->cells, BOARD_WALL, WALL_COLOUR);
  for (int32_t i = 0; i < route->goals.count; i++) {
    fill_cell(board_point(board, route->goals.at[i]), GOAL_COLOUR, out);
  }
  fill_cell(route->start, START_COLOUR, out);
  if (answer != NULL) {
    draw_moves(route->start, answer, false, out);
    draw_moves(route->start, answer, true, out);
  }
  draw_movers(board, out);
  drawing_end(&drawing);
  return true;
}
