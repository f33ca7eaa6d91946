// The fence puzzle: block the cheapest floor cells so that no intruder reaches a protected cell.
// docs/reference/fence.md has the rules. An answer lists the blocked cells.
#pragma once

#include "frontends/frontend.h"
#include "frontends/table/board.h"

#define FENCE_PROTECTED 'A'
#define FENCE_INTRUDER 'B'
#define FENCE_BLOCKED 'x'

typedef struct {
  Puzzle puzzle;
  Board board;
  bool has_title;
  int32_t neighbours; // 4 or 8
  int32_t floor_count, protected_count;
  int32_t intruder_count; // without any, they come from beyond the border
  Cost *costs;            // by cell; NULL where each is 1
} Fence;

static inline const Fence *fence_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Fence, puzzle);
}

// The board with the answer's cells blocked; release its cells with memory_free().
Board fence_board_with(const Fence *fence, const Answer *answer);

// The cells that intruders reach on such a board. Release with memory_free().
bool *fence_intruded(const Fence *fence, const Board *board);

// The frontend's functions.

void fence_lower(const Puzzle *puzzle, Problem *problem);
void fence_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                 Answer *answer);
bool fence_check(const Puzzle *puzzle, const Answer *answer, Error *error);
Cost fence_objective(const Puzzle *puzzle, const Answer *answer);
void fence_describe(const Puzzle *puzzle, FILE *out);
void fence_explain(const Puzzle *puzzle, const Answer *answer, FILE *out);
bool fence_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
                Error *error);
