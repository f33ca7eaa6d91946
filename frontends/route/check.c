// Plays an answer from the rules. After each move, it works out where every mover of the unit's
// row and column has got to, and knows nothing of the tracks that lowering makes.
#include "frontends/route/route.h"

// Of a mover that began at `place` in a run of this length, where `way` is 1 or -1.
static int32_t place_after(const Route *route, int32_t place, int32_t way, int32_t length,
                           int32_t ticks) {
  const int32_t last = length - 1, cycle = route->bounces ? MAX(2 * last, 1) : length;
  const int32_t unfolded = (place + cycle + way * (ticks % cycle)) % cycle;
  return unfolded <= last ? unfolded : cycle - unfolded;
}

static int32_t steps_to_wall(const Route *route, Point at, Point step) {
  int32_t count = 0;
  while (route_cell(route, (Point){at.x += step.x, at.y += step.y}) != BOARD_WALL) {
    count++;
  }
  return count;
}

// Sets *origin to where a mover began that goes along this axis and is here after the tick.
static bool finds_mover(const Route *route, Point at, Point axis, int32_t tick, Point *origin) {
  const int32_t own = steps_to_wall(route, at, (Point){-axis.x, -axis.y});
  const int32_t length = own + 1 + steps_to_wall(route, at, axis);
  for (int32_t place = 0; place < length; place++) {
    *origin = (Point){at.x + (place - own) * axis.x, at.y + (place - own) * axis.y};
    const Point heading = route_heading(route_cell(route, *origin));
    const int32_t way = heading.x * axis.x + heading.y * axis.y;
    if (way != 0 && place_after(route, place, way, length, tick) == own) {
      return true;
    }
  }
  return false;
}

static bool check_move(const Route *route, Move move, int32_t tick, Point at, Error *error) {
  Point origin;
  if (route_cell(route, at) == BOARD_WALL) {
    return FAIL(error, ERROR_INVALID, "move %d (%s) %s at (%d,%d)", tick, move_name(move),
                board_holds(&route->board, at) ? "runs into the wall" : "leaves the board", at.x,
                at.y);
  }
  if (route->mover_count > 0 && (finds_mover(route, at, (Point){1, 0}, tick, &origin) ||
                                 finds_mover(route, at, (Point){0, 1}, tick, &origin))) {
    return FAIL(error, ERROR_INVALID,
                "after move %d (%s) the unit shares (%d,%d) with the '%c' that began at (%d,%d)",
                tick, move_name(move), at.x, at.y, route_cell(route, origin), origin.x, origin.y);
  }
  return true;
}

bool route_check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Route *route = route_of(puzzle);
  if (answer->count > route->horizon) {
    return FAIL(error, ERROR_INVALID, "%d moves are more than the horizon of %" PRI_COST,
                answer->count, route->horizon);
  }
  Point at = route->start;
  for (int32_t i = 0; i < answer->count; i++) {
    if (answer->at[i] < 0 || answer->at[i] >= MOVE_COUNT) {
      return FAIL(error, ERROR_INVALID, "move %d is not a step to a neighbouring cell", i + 1);
    }
    at = route_step(answer->at[i], at);
    if (!check_move(route, (Move)answer->at[i], i + 1, at, error)) {
      return false;
    }
  }
  for (int32_t i = 0; i < route->goals.count; i++) {
    if (route->goals.at[i] == at.y * route->board.width + at.x) {
      return true;
    }
  }
  return FAIL(error, ERROR_INVALID, "the route ends at (%d,%d), which is not a goal", at.x, at.y);
}
