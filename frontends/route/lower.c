// A route lowers to timed reachability with a periodic schedule. Each run of floor in a row or a
// column gives tracks: one each way for movers that wrap, or one there and back if they bounce.
#include "frontends/route/route.h"

// The cells first, first + stride, ...
typedef struct {
  int32_t first, stride, length;
  char symbol; // of the movers that go this way
} FloorRun;

// Adds the run's first `count` cells to an open track of `cycle` places, which has `offset` of them
// so far, and all the movers that go this way.
static void add_leg(const Board *board, FloorRun run, int32_t count, int32_t offset, int32_t cycle,
                    ReachSchedule *schedule) {
  for (int32_t i = 0; i < run.length; i++) {
    const int32_t cell = run.first + i * run.stride;
    if (i < count) {
      vec_push(&schedule->tracks.items, cell);
    }
    if (board->cells[cell] == run.symbol) {
      vec_push(&schedule->movers.items, (offset + i) % cycle);
    }
  }
}

static bool has_mover(const Board *board, FloorRun run) {
  int32_t i = 0;
  while (i < run.length && board->cells[run.first + i * run.stride] != run.symbol) {
    i++;
  }
  return i < run.length;
}

static void close_track(ReachSchedule *schedule) {
  lists_close(&schedule->tracks);
  lists_close(&schedule->movers);
}

static void add_tracks(const Route *route, FloorRun there, char back_symbol,
                       ReachSchedule *schedule) {
  const Board *board = &route->board;
  const int32_t last = there.length - 1;
  const FloorRun ways[] = {
      there, {there.first + last * there.stride, -there.stride, there.length, back_symbol}};
  if (route->bounces && last > 0) {
    if (has_mover(board, ways[0]) || has_mover(board, ways[1])) {
      add_leg(board, ways[0], last, 0, 2 * last, schedule);
      add_leg(board, ways[1], last, last, 2 * last, schedule);
      close_track(schedule);
    }
    return;
  }
  for (size_t way = 0; way < COUNT_OF(ways); way++) {
    if (has_mover(board, ways[way])) {
      add_leg(board, ways[way], there.length, 0, there.length, schedule);
      close_track(schedule);
    }
  }
}

static void add_line(const Route *route, FloorRun line, char back_symbol, ReachSchedule *schedule) {
  for (int32_t begin = 0, end = 0; end <= line.length; end++) {
    if (end == line.length || route->board.cells[line.first + end * line.stride] == BOARD_WALL) {
      const FloorRun run = {line.first + begin * line.stride, line.stride, end - begin,
                            line.symbol};
      add_tracks(route, run, back_symbol, schedule);
      begin = end + 1;
    }
  }
}

void route_lower(const Puzzle *puzzle, Problem *problem) {
  const Route *route = route_of(puzzle);
  const int32_t width = route->board.width, height = route->board.height;
  reach_problem_init_rolled(problem, width, height, route->horizon);
  Reach *reach = &problem->reach;
  reach->start = route->start.y * width + route->start.x;
  reach->y_points_down = true;
  for (int32_t cell = 0; cell < width * height; cell++) {
    reach->floor[cell] = route->board.cells[cell] != BOARD_WALL;
  }
  for (int32_t i = 0; i < route->goals.count; i++) {
    reach->schedule.goals[route->goals.at[i]] = true;
  }
  for (int32_t y = 0; route->mover_count > 0 && y < height; y++) {
    add_line(route, (FloorRun){y * width, 1, width, '>'}, '<', &reach->schedule);
  }
  for (int32_t x = 0; route->mover_count > 0 && x < width; x++) {
    add_line(route, (FloorRun){x, width, height, 'v'}, '^', &reach->schedule);
  }
}
