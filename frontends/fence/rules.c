// The rules, by flooding the board, and what the summary says of them.
#include "frontends/fence/fence.h"

enum { MOST_NAMED = 5 };

// The four straight ones come first.
static const Point steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

Board fence_board_with(const Fence *fence, const Answer *answer) {
  Board board = fence->board;
  board.cells = CLONE(char, board.cells, board_size(&board));
  for (int32_t i = 0; answer && i < answer->count; i++) {
    board.cells[answer->at[i]] = FENCE_BLOCKED;
  }
  return board;
}

static bool is_open(char cell) {
  return cell != BOARD_WALL && cell != FENCE_BLOCKED;
}

static bool is_entrance(const Fence *fence, const Board *board, Point at) {
  const char cell = board->cells[at.y * board->width + at.x];
  if (fence->intruder_count > 0) {
    return cell == FENCE_INTRUDER;
  }
  return (at.x == 0 || at.y == 0 || at.x == board->width - 1 || at.y == board->height - 1) &&
         is_open(cell);
}

// Marks the open cells that can be reached from this one, which is not yet marked.
static void flood(const Fence *fence, const Board *board, int32_t start, bool *reached) {
  IntVec stack = {0};
  reached[start] = true;
  vec_push(&stack, start);
  while (stack.count > 0) {
    const Point at = board_point(board, stack.at[--stack.count]);
    for (int32_t i = fence->neighbours - 1; i >= 0; i--) {
      const Point to = {at.x + steps[i].x, at.y + steps[i].y};
      const int32_t cell = to.y * board->width + to.x;
      if (board_holds(board, to) && !reached[cell] && is_open(board->cells[cell])) {
        reached[cell] = true;
        vec_push(&stack, cell);
      }
    }
  }
  vec_free(&stack);
}

bool *fence_intruded(const Fence *fence, const Board *board) {
  bool *reached = NEW(bool, board_size(board));
  for (Point at = {0, 0}; at.y < board->height; at.y++) {
    for (at.x = 0; at.x < board->width; at.x++) {
      if (is_entrance(fence, board, at) && !reached[at.y * board->width + at.x]) {
        flood(fence, board, at.y * board->width + at.x, reached);
      }
    }
  }
  return reached;
}

static bool refuse_breach(const Fence *fence, const Board *board, int32_t cell, Error *error) {
  bool *joined = NEW(bool, board_size(board));
  flood(fence, board, cell, joined);
  int32_t entrance = 0;
  while (!joined[entrance] || !is_entrance(fence, board, board_point(board, entrance))) {
    entrance++;
  }
  memory_free(joined);
  const Point from = board_point(board, entrance), to = board_point(board, cell);
  return FAIL(
      error, ERROR_INVALID,
      "an intruder gets from the %s at (%d, %d) to the A at (%d, %d) (column and row, from 0)",
      fence->intruder_count > 0 ? "B" : "border", from.x, from.y, to.x, to.y);
}

bool fence_check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Fence *fence = fence_of(puzzle);
  const Board board = fence_board_with(fence, NULL);
  const int32_t size = board_size(&board);
  bool holds = true;
  for (int32_t i = 0; holds && i < answer->count; i++) {
    const int32_t cell = answer->at[i];
    holds = (cell >= 0 && cell < size && board.cells[cell] == BOARD_FLOOR) ||
            FAIL(error, ERROR_INVALID, "(%d, %d) is blocked twice, or is not floor",
                 cell % board.width, cell / board.width);
    if (holds) {
      board.cells[cell] = FENCE_BLOCKED;
    }
  }
  bool *intruded = fence_intruded(fence, &board);
  for (int32_t cell = 0; holds && cell < size; cell++) {
    if (board.cells[cell] == FENCE_PROTECTED && intruded[cell]) {
      holds = refuse_breach(fence, &board, cell, error);
    }
  }
  memory_free(intruded);
  memory_free(board.cells);
  return holds;
}

Cost fence_objective(const Puzzle *puzzle, const Answer *answer) {
  const Cost *costs = fence_of(puzzle)->costs;
  Cost sum = 0;
  for (int32_t i = 0; i < answer->count; i++) {
    sum += costs ? costs[answer->at[i]] : 1;
  }
  return sum;
}

void fence_describe(const Puzzle *puzzle, FILE *out) {
  const Fence *fence = fence_of(puzzle);
  fprintf(out, "%dx%d board, %d cell%s to protect from ", fence->board.width, fence->board.height,
          fence->protected_count, PLURAL(fence->protected_count));
  if (fence->intruder_count > 0) {
    fprintf(out, "%d intruder%s", fence->intruder_count, PLURAL(fence->intruder_count));
  } else {
    fputs("the outside", out);
  }
  fputs(fence->neighbours == 8 ? ", 8 neighbours" : "", out);
}

// Whether intruders step straight onto this cell, and from where, which may be off the board.
static bool is_exposed(const Fence *fence, Point at, Point *from) {
  const Board *board = &fence->board;
  for (int32_t i = 0; i < fence->neighbours; i++) {
    *from = (Point){at.x + steps[i].x, at.y + steps[i].y};
    if (board_holds(board, *from) ? board->cells[from->y * board->width + from->x] == FENCE_INTRUDER
                                  : fence->intruder_count == 0) {
      return true;
    }
  }
  return false;
}

static void name_exposed_cells(const Fence *fence, FILE *out) {
  const Board *board = &fence->board;
  int32_t count = 0;
  for (int32_t cell = 0; cell < board_size(board); cell++) {
    const Point at = board_point(board, cell);
    Point from;
    if (board->cells[cell] != FENCE_PROTECTED || !is_exposed(fence, at, &from) ||
        count++ >= MOST_NAMED) {
      continue;
    }
    fprintf(out, "No fence can protect the A at (%d, %d): ", at.x, at.y);
    if (board_holds(board, from)) {
      fprintf(out, "the B at (%d, %d) is one step away.\n", from.x, from.y);
    } else {
      fputs("it is on the border, and without a B intruders come from beyond that.\n", out);
    }
  }
  if (count > MOST_NAMED) {
    fprintf(out, "The same goes for %d more.\n", count - MOST_NAMED);
  }
}

void fence_explain(const Puzzle *puzzle, const Answer *answer, FILE *out) {
  const Fence *fence = fence_of(puzzle);
  if (!answer) {
    name_exposed_cells(fence, out);
  } else if (answer->count == 0) {
    fputs("The walls keep all intruders out already.\n", out);
  } else if (fence->costs) {
    fprintf(out, "The fence blocks %d cell%s.\n", answer->count, PLURAL(answer->count));
  }
}
