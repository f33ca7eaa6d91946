#include "frontends/moves/move.h"

#include <string.h>
#include <strings.h>

static const struct {
  const char *name;
  Point step;
} moves[MOVE_COUNT] = {
    [MOVE_WAIT] = {"WAIT", {0, 0}},   [MOVE_UP] = {"UP", {0, 1}},
    [MOVE_DOWN] = {"DOWN", {0, -1}},  [MOVE_LEFT] = {"LEFT", {-1, 0}},
    [MOVE_RIGHT] = {"RIGHT", {1, 0}},
};

const char *move_name(Move move) {
  return moves[move].name;
}

bool move_named(Span name, Move *move) {
  for (Move each = 0; each < MOVE_COUNT; each++) {
    if (span_size(name) == strlen(moves[each].name) &&
        strncasecmp(name.begin, moves[each].name, span_size(name)) == 0) {
      *move = each;
      return true;
    }
  }
  return false;
}

Point move_apply(Move move, Point from) {
  return (Point){from.x + moves[move].step.x, from.y + moves[move].step.y};
}

Move move_between(Point from, Point to) {
  Move move = 0;
  while (move < MOVE_COUNT &&
         (moves[move].step.x != to.x - from.x || moves[move].step.y != to.y - from.y)) {
    move++;
  }
  return move;
}
