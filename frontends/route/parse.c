// The board's marks and the options together give the start and the goals. An option wins.
#include "base/choice.h"
#include "frontends/route/route.h"
#include "frontends/table/moving_ai.h"

#include <string.h>

#define MARKS "SG<>^v"

static const char *mover_rule_at(size_t index) {
  static const char *const rules[] = {"wrap", "bounce"};
  return index < COUNT_OF(rules) ? rules[index] : NULL;
}

const Option option_from = {.name = "from",
                            .kind = OPTION_TEXT,
                            .value_name = "X,Y",
                            .help = "route: the start, in place of 'S'; 0,0 is the top left"};
const Option option_to = {.name = "to",
                          .kind = OPTION_TEXT,
                          .value_name = "X,Y",
                          .help = "route: the goal, in place of every 'G'"};
const Option option_movers = {.name = "movers",
                              .kind = OPTION_TEXT,
                              .value_name = "RULE",
                              .choice = mover_rule_at,
                              .help = "route: what a mover does at a wall (wrap)"};

// No other puzzle has a start or a goal to name.
bool route_recognise_with(const Source *source, const PuzzleOptions *options) {
  return puzzle_options_text(options, &option_from) != NULL ||
         puzzle_options_text(options, &option_to) != NULL ||
         board_recognise(source, options, ROUTE_TITLE, MARKS);
}

static bool read_rule(Route *route, const char *text, Error *error) {
  const Choices rules = choices_of(mover_rule_at);
  size_t rule = 0;
  const bool read = text == NULL || choices_find(&rules, "rule for movers", text, &rule, error);
  route->bounces = rule == 1;
  return read;
}

// Also as the messages write a cell, in brackets.
static bool take_point(Span text, int64_t *x, int64_t *y) {
  const bool has_brackets = span_take_text(&text, "(");
  return span_take_integer(&text, x) && span_take_text(&text, ",") && span_take_integer(&text, y) &&
         (!has_brackets || span_take_text(&text, ")")) && span_size(span_trim(text)) == 0;
}

static bool read_place(const Route *route, const Option *option, const char *text, Point *at,
                       Error *error) {
  const Board *board = &route->board;
  const char *what = option == &option_from ? "start" : "goal";
  int64_t x, y;
  if (!take_point(span_of(text), &x, &y)) {
    return FAIL(error, ERROR_INPUT, "--%s takes a column and a row, such as 3,0, not %s",
                option->name, span_quote(span_of(text)).text);
  }
  if (x < 0 || x >= board->width || y < 0 || y >= board->height) {
    return FAIL(error, ERROR_INPUT,
                "--%s: the %s (%" PRId64 ",%" PRId64 ") is outside the board, which runs from "
                "(0,0) at the top left to (%d,%d); X is the column and Y the row",
                option->name, what, x, y, board->width - 1, board->height - 1);
  }
  *at = (Point){(int32_t)x, (int32_t)y};
  return route_cell(route, *at) != BOARD_WALL ||
         FAIL(error, ERROR_INPUT,
              "--%s: the %s (%d,%d) is inside a wall; X is the column and Y the row, from 0 at "
              "the top left",
              option->name, what, at->x, at->y);
}

static IntVec cells_with(const Board *board, char mark) {
  IntVec cells = {0};
  for (int32_t cell = 0; cell < board_size(board); cell++) {
    if (board->cells[cell] == mark) {
      vec_push(&cells, cell);
    }
  }
  return cells;
}

static bool refuse_missing(const Source *source, const char *what, char mark, const Option *option,
                           Error *error) {
  if (moving_ai_recognise(source)) {
    return FAIL(error, ERROR_INPUT,
                "%s: in a Moving AI map '%c' is terrain, so name the %s with --%s X,Y",
                source->name, mark, what, option->name);
  }
  return FAIL(error, ERROR_INPUT, "%s: the board has no %s; mark it '%c' or give --%s X,Y",
              source->name, what, mark, option->name);
}

static bool find_start(Route *route, const Source *source, const char *from, Error *error) {
  if (from != NULL) {
    return read_place(route, &option_from, from, &route->start, error) &&
           (!route_is_mover(route_cell(route, route->start)) ||
            FAIL(error, ERROR_INPUT, "--from: the start (%d,%d) is taken by the mover '%c'",
                 route->start.x, route->start.y, route_cell(route, route->start)));
  }
  IntVec starts = cells_with(&route->board, ROUTE_START);
  const int32_t count = starts.count;
  route->start = board_point(&route->board, count > 0 ? starts.at[0] : 0);
  const Point second = board_point(&route->board, count > 1 ? starts.at[1] : 0);
  vec_free(&starts);
  if (count == 0) {
    return refuse_missing(source, "start", ROUTE_START, &option_from, error);
  }
  return count == 1 ||
         FAIL(error, ERROR_INPUT, "%s: a route has one start, but 'S' is at (%d,%d) and (%d,%d)",
              source->name, route->start.x, route->start.y, second.x, second.y);
}

static bool find_goals(Route *route, const Source *source, const char *to, Error *error) {
  Point goal;
  if (to == NULL) {
    route->goals = cells_with(&route->board, ROUTE_GOAL);
    return route->goals.count > 0 || refuse_missing(source, "goal", ROUTE_GOAL, &option_to, error);
  }
  if (!read_place(route, &option_to, to, &goal, error)) {
    return false;
  }
  vec_push(&route->goals, goal.y * route->board.width + goal.x);
  return true;
}

static bool read_board(Route *route, const Source *source, Error *error) {
  static const BoardRules rules = {ROUTE_TITLE, MARKS,
                                   "'S' is the start, 'G' a goal, and '<', '>', '^' and 'v' move"};
  Board *const board = &route->board;
  if (!board_read(board, source, &rules, &route->puzzle.notes, error)) {
    return false;
  }
  if (MAX(board->width, board->height) > ROUTE_MOST_SIDE) {
    return FAIL(error, ERROR_INPUT, "%s: the board is %dx%d, and the limit is %d cells a side",
                source->name, board->width, board->height, ROUTE_MOST_SIDE);
  }
  for (int32_t cell = 0; cell < board_size(board); cell++) {
    route->mover_count += route_is_mover(board->cells[cell]);
  }
  return true;
}

Puzzle *route_parse(const Source *source, const PuzzleOptions *options, Error *error) {
  Route *route = NEW(Route, 1);
  route->horizon = COST_INFINITE;
  if (moves_read_horizon(options, REACH_MOST_TICKS, &route->horizon, error) &&
      read_rule(route, puzzle_options_text(options, &option_movers), error) &&
      read_board(route, source, error) &&
      find_start(route, source, puzzle_options_text(options, &option_from), error) &&
      find_goals(route, source, puzzle_options_text(options, &option_to), error)) {
    return &route->puzzle;
  }
  route_destroy(&route->puzzle);
  return NULL;
}

void route_destroy(Puzzle *puzzle) {
  Route *route = CONTAINER_OF(puzzle, Route, puzzle);
  memory_free(route->board.cells);
  vec_free(&route->goals);
  memory_free(route);
}
