#include "frontends/route/route.h"

static void write_board(const Puzzle *puzzle, FILE *out) {
  board_print(&route_of(puzzle)->board, ROUTE_TITLE, NULL, out);
}

// The items are tiles, or states if the problem was unrolled.
static void raise_moves(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                        Answer *answer) {
  const Reach *reach = &problem->reach;
  *answer = (Answer){0};
  Point at = route_of(puzzle)->start;
  for (int32_t i = 0; i < solution->count; i++) {
    const Point next = reach_point(reach, solution->at[i] % reach_tile_count(reach));
    vec_push(answer, (int32_t)move_between(route_flip(at), route_flip(next)));
    at = next;
  }
}

static IntVec lower_moves(const Puzzle *puzzle, const Problem *problem, const Answer *answer) {
  const Reach *reach = &problem->reach;
  IntVec items = {0};
  Point at = route_of(puzzle)->start;
  for (int32_t i = 0; i < answer->count; i++) {
    at = route_step(answer->at[i], at);
    vec_push(&items, reach_route_item(reach, at.y * reach->width + at.x, i + 1));
  }
  return items;
}

static bool read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                        Error *error) {
  (void)puzzle;
  return moves_read(source, REACH_MOST_TICKS, answer, notes, error);
}

static void describe(const Puzzle *puzzle, FILE *out) {
  const Route *route = route_of(puzzle);
  fprintf(out, "%dx%d board, %d goal%s, %d %smover%s", route->board.width, route->board.height,
          route->goals.count, PLURAL(route->goals.count), route->mover_count,
          route->bounces ? "bouncing " : "", PLURAL(route->mover_count));
}

static void explain(const Puzzle *puzzle, const Answer *answer, FILE *out) {
  const Route *route = route_of(puzzle);
  if (answer != NULL) {
    if (answer->count == 0) {
      fputs("The start is a goal, so no move is needed.\n", out);
    }
    return;
  }
  Problem problem;
  route_lower(puzzle, &problem);
  const int32_t distance = reach_bare_distance(&problem.reach);
  problem_free(&problem);
  if (distance == REACH_FAR) {
    fprintf(out, "Walls cut the start (%d,%d) off from every goal.\n", route->start.x,
            route->start.y);
    return;
  }
  fprintf(out, "The nearest goal is %d step%s away, ", distance, PLURAL(distance));
  if (route->horizon == COST_INFINITE) {
    fputs("but movers cut every route, however long it is.\n", out);
  } else {
    fprintf(out, "%s the horizon of %" PRI_COST ".\n",
            distance > route->horizon ? "which is beyond" : "but movers cut every route within",
            route->horizon);
  }
}

const Frontend route_frontend = {
    .name = ROUTE_TITLE,
    .description = "reach a goal in the fewest moves, past walls and moving obstacles",
    .legend = "at_X_Y_T says that the unit can be on cell (X,Y), from 0 at the top left, after T "
              "moves; x_X_T and y_Y_T give one coordinate; up_X_Y_T and the like are move T, onto "
              "that cell. Presolve shifts the costs of moves, which changes no route's total. The "
              "answer is the shortest route through true variables.",
    .problem = &reach_type,
    .options = OPTIONS(&option_from, &option_to, &option_movers, &option_horizon),
    .answer_key = MOVES_KEY,

    .recognise_with = route_recognise_with,
    .parse = route_parse,
    .destroy = route_destroy,
    .write = write_board,
    .lower = route_lower,
    .raise = raise_moves,
    .lower_answer = lower_moves,
    .check = route_check,
    .read_answer = read_answer,
    .print = moves_print,
    .to_json = moves_to_json,
    .describe = describe,
    .explain = explain,
    .generate = route_generate,
    .draw = route_draw,
};
