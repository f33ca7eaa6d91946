// A board with a start, goals and movers, and the parts of its frontend. An answer lists Moves.
#pragma once

#include "frontends/moves/notation.h"
#include "frontends/table/board.h"

#define ROUTE_TITLE "route"
#define ROUTE_START 'S'
#define ROUTE_GOAL 'G'

enum { ROUTE_MOST_SIDE = 4096 };

typedef struct {
  Puzzle puzzle;
  Board board; // as written, so --from and --to leave no mark on it
  Point start;
  IntVec goals; // cells
  int32_t mover_count;
  bool bounces; // else movers wrap
  Cost horizon; // infinite without one
} Route;

extern const Frontend route_frontend;
extern const Option option_from, option_to, option_movers;

static inline const Route *route_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Route, puzzle);
}

// Beyond the border all is wall.
static inline char route_cell(const Route *route, Point at) {
  const Board *board = &route->board;
  return (char)(board_holds(board, at) ? board->cells[at.y * board->width + at.x] : BOARD_WALL);
}

// The step of the mover that a symbol stands for; (0, 0) if it is none.
static inline Point route_heading(char symbol) {
  return (Point){(symbol == '>') - (symbol == '<'), (symbol == 'v') - (symbol == '^')};
}

static inline bool route_is_mover(char symbol) {
  return route_heading(symbol).x != 0 || route_heading(symbol).y != 0;
}

// Between a board's coordinates and those of a Move, whose y grows upwards.
static inline Point route_flip(Point at) {
  return (Point){at.x, -at.y};
}

static inline Point route_step(int32_t move, Point from) {
  return route_flip(move_apply((Move)move, route_flip(from)));
}

// Members of route_frontend, as in struct Frontend.

bool route_recognise_with(const Source *source, const PuzzleOptions *options);
Puzzle *route_parse(const Source *source, const PuzzleOptions *options, Error *error);
void route_destroy(Puzzle *puzzle);
void route_lower(const Puzzle *puzzle, Problem *problem);
bool route_check(const Puzzle *puzzle, const Answer *answer, Error *error);
bool route_generate(const GenerateOptions *options, FILE *out, Error *error);
bool route_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
                Error *error);
