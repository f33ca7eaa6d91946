// The five moves of a unit on a grid whose y grows upwards.
#pragma once

#include "base/span.h"
#include "core/name.h"

typedef enum { MOVE_WAIT, MOVE_UP, MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT, MOVE_COUNT } Move;

// "WAIT", "UP", "DOWN", "LEFT" or "RIGHT".
const char *move_name(Move move);

// The move of that name, in either case; false if there is none.
bool move_named(Span name, Move *move);

// Where the move leads, which may be off the board.
Point move_apply(Move move, Point from);

// The move from one tile to the other; MOVE_COUNT if no single move does that.
Move move_between(Point from, Point to);
