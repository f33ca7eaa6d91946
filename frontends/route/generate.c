// A valley: walls all round, the start in a gap of the top wall, and the goal in a gap of the
// bottom one. No mover goes up or down the column of a gap, so it is safe to wait at the start.
#include "base/random.h"
#include "frontends/route/route.h"

#define DEFAULT_WIDTH 20
#define DEFAULT_HEIGHT 10
#define DEFAULT_DENSITY 0.5

bool route_generate(const GenerateOptions *options, FILE *out, Error *error) {
  if (options->tick >= 0 || options->crossing >= 0) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply to a route puzzle",
                options->tick >= 0 ? "tick" : "crossing");
  }
  const int32_t width = options->width < 0 ? DEFAULT_WIDTH : options->width;
  const int32_t height = options->height < 0 ? DEFAULT_HEIGHT : options->height;
  if (MIN(width, height) < 3 || MAX(width, height) > ROUTE_MOST_SIDE) {
    return FAIL(error, ERROR_INPUT, "--size: a valley has 3 to %d cells a side, with its walls",
                ROUTE_MOST_SIDE);
  }
  const double density = options->density < 0 ? DEFAULT_DENSITY : options->density;
  Random random = {random_mix(options->seed)};
  const Board board = {width, height, NEW(char, width *height)};
  for (int32_t cell = 0; cell < board_size(&board); cell++) {
    const Point at = board_point(&board, cell);
    const int32_t headings = at.x == 1 || at.x == width - 2 ? 2 : 4;
    if (at.x == 0 || at.x == width - 1 || at.y == 0 || at.y == height - 1) {
      board.cells[cell] = BOARD_WALL;
    } else if (random_unit(&random) < density) {
      board.cells[cell] = "<>^v"[random_below(&random, headings)];
    } else {
      board.cells[cell] = BOARD_FLOOR;
    }
  }
  board.cells[1] = ROUTE_START;
  board.cells[board_size(&board) - 2] = ROUTE_GOAL;
  board_print(&board, ROUTE_TITLE, NULL, out);
  memory_free(board.cells);
  return true;
}
