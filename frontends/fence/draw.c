// A board as SVG. Where there is an answer, the ground that intruders reach is tinted.
#include "frontends/fence/fence.h"
#include "frontends/table/drawing.h"

#include <string.h>

#define INTRUDED 'i'

static const struct {
  char cell;
  const char *colour, *label;
} kinds[] = {
    {INTRUDED, "rgba(220,38,38,.15)", "open to intruders"},
    {BOARD_WALL, "#475569", "wall"},
    {FENCE_PROTECTED, "#16a34a", "protected"},
    {FENCE_INTRUDER, "#dc2626", "intruder"},
    {FENCE_BLOCKED, "#0284c7", "fence"},
};

static void shade_costs(const Fence *fence, Drawing *drawing) {
  const int32_t size = board_size(&fence->board);
  Decimal *costs = NEW(Decimal, size);
  bool *is_floor = NEW(bool, size);
  for (int32_t cell = 0; cell < size; cell++) {
    costs[cell] = scale_objective(&fence->puzzle.scale, fence->costs[cell]);
    is_floor[cell] = fence->board.cells[cell] == BOARD_FLOOR;
  }
  drawing_shade_costs(drawing, costs, is_floor);
  memory_free(is_floor);
  memory_free(costs);
}

static void mark_intruded(const Fence *fence, Board *board) {
  bool *intruded = fence_intruded(fence, board);
  for (int32_t cell = 0; cell < board_size(board); cell++) {
    if (intruded[cell] && board->cells[cell] == BOARD_FLOOR) {
      board->cells[cell] = INTRUDED;
    }
  }
  memory_free(intruded);
}

static void begin(const Puzzle *puzzle, const Answer *answer, Drawing *drawing) {
  Capture title;
  capture_open(&title);
  fence_describe(puzzle, title.stream);
  if (answer) {
    fprintf(title.stream, "; the fence costs %s",
            scale_text(&puzzle->scale, fence_objective(puzzle, answer)).text);
  }
  capture_close(&title);
  drawing_begin(drawing, title.text);
  memory_free(title.text);
}

bool fence_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
                Error *error) {
  if (format != PICTURE_SVG) {
    return FAIL(error, ERROR_INPUT, "a fence is drawn as .svg only");
  }
  const Fence *fence = fence_of(puzzle);
  Board board = fence_board_with(fence, answer);
  if (answer) {
    mark_intruded(fence, &board);
  }
  Drawing drawing;
  drawing_open(&drawing, board.width, board.height, out);
  if (fence->costs) {
    shade_costs(fence, &drawing);
  }
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    if (memchr(board.cells, kinds[i].cell, (size_t)board_size(&board))) {
      drawing_list_colour(&drawing, kinds[i].colour, text_format("%s", kinds[i].label));
    }
  }
  drawing_list_shades(&drawing);
  begin(puzzle, answer, &drawing);
  drawing_begin_cells(&drawing);
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    drawing_fill(&drawing, (const uint8_t *)board.cells, (uint8_t)kinds[i].cell, kinds[i].colour);
  }
  drawing_end(&drawing);
  memory_free(board.cells);
  return true;
}
