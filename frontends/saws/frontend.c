// A saws position lowers to timed reachability: tick 0 of the problem is the position's last tick,
// a state is blocked where a saw will be, and a coin's tile is a goal in every tick.
#include "frontends/moves/notation.h"
#include "frontends/saws/position.h"

static bool recognise(const Source *source) {
  return !source->binary && (position_text_recognise(source) || position_json_recognise(source));
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  Position *position = NEW(Position, 1);
  position->puzzle.frontend = &saws_frontend;
  position->is_json = position_json_recognise(source);
  Cost horizon = SAWS_DEFAULT_HORIZON;
  if (!moves_read_horizon(options, SAWS_MAX_HORIZON, &horizon, error) ||
      !(position->is_json ? position_json_read : position_text_read)(source, position, error)) {
    memory_free(position);
    return NULL;
  }
  position->horizon = (int32_t)horizon;
  return &position->puzzle;
}

static void destroy(Puzzle *puzzle) {
  memory_free(CONTAINER_OF(puzzle, Position, puzzle));
}

static void write_position(const Puzzle *puzzle, FILE *out) {
  const Position *position = position_of(puzzle);
  (position->is_json ? position_json_write : position_text_write)(position, out);
}

// Blocks the flight of a saw that is `saw` in the problem's tick `first`.
static void block_flight(Reach *reach, Saw saw, int32_t first) {
  for (int32_t tick = MAX(first, 1); tick <= reach->horizon; tick++) {
    const int32_t tile = saws_tile(saw_after(saw, tick - first).at);
    reach->states[reach_state(reach, tile, tick)] |= REACH_BLOCKED;
  }
}

static void lower(const Puzzle *puzzle, Problem *problem) {
  const Position *position = position_of(puzzle);
  const SawsMessage *state = &position->state;
  reach_problem_init(problem, SAWS_WIDTH, SAWS_HEIGHT, position->horizon);
  Reach *reach = &problem->reach;
  reach->start = saws_tile(state->you.at);
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    reach->floor[tile] = state->floor[tile];
  }
  for (int32_t i = 0; i < state->saw_count; i++) {
    block_flight(reach, state->saws[i], 0);
  }
  for (int32_t tick = 0; tick <= reach->horizon; tick++) {
    if (tick > 0 && (position_tick(position) + tick) % SAWS_SPAWN_PERIOD == 0) {
      block_flight(reach, saw_scheduled(0, 0), tick);
      block_flight(reach, saw_scheduled(1, 0), tick);
    }
    for (int32_t i = 0; i < state->coin_count; i++) {
      reach->states[reach_state(reach, saws_tile(state->coins[i]), tick)] |= REACH_GOAL;
    }
  }
}

static IntVec lower_route(const Puzzle *puzzle, const Problem *problem, const Answer *answer) {
  IntVec states = {0};
  Point at = position_of(puzzle)->state.you.at;
  for (int32_t i = 0; i < answer->count; i++) {
    at = move_apply((Move)answer->at[i], at);
    vec_push(&states, reach_state(&problem->reach, saws_tile(at), i + 1));
  }
  return states;
}

static void raise_route(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                        Answer *answer) {
  (void)problem;
  *answer = (Answer){0};
  Point at = position_of(puzzle)->state.you.at;
  for (int32_t i = 0; i < solution->count; i++) {
    const Point next = saws_point(solution->at[i] % SAWS_TILES);
    vec_push(answer, (int32_t)move_between(at, next));
    at = next;
  }
}

static bool read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                        Error *error) {
  (void)puzzle;
  return moves_read(source, SAWS_MAX_HORIZON, answer, notes, error);
}

static void describe(const Puzzle *puzzle, FILE *out) {
  const Position *position = position_of(puzzle);
  const int32_t tick = position_tick(position);
  const int32_t coins = position->state.coin_count;
  const int32_t saws = position->is_json ? position->state.saw_count : saw_count(tick);
  fprintf(out, "position %s tick %d, %d coin%s, %d saw%s", tick < 0 ? "before" : "after",
          MAX(tick, 0), coins, PLURAL(coins), saws, PLURAL(saws));
}

static void explain_none(const Puzzle *puzzle, FILE *out) {
  Problem problem;
  lower(puzzle, &problem);
  const int32_t distance = reach_bare_distance(&problem.reach);
  if (position_of(puzzle)->state.coin_count == 0) {
    fputs("There is no coin on the board.\n", out);
  } else if (distance == REACH_FAR) {
    fputs("Gaps cut the unit off from every coin.\n", out);
  } else if (distance > problem.limit) {
    fprintf(out, "The nearest coin, at distance %d, is beyond the horizon of %" PRI_COST ".\n",
            distance, problem.limit);
  } else {
    fprintf(out,
            "The nearest coin is at distance %d, but saws cut every route within the horizon "
            "of %" PRI_COST ".\n",
            distance, problem.limit);
  }
  problem_free(&problem);
}

// Each tile of the route shows the last move that leaves it.
static void explain(const Puzzle *puzzle, const Answer *answer, FILE *out) {
  static const char arrows[MOVE_COUNT] = {
      [MOVE_UP] = '^', [MOVE_DOWN] = 'v', [MOVE_LEFT] = '<', [MOVE_RIGHT] = '>'};
  if (answer == NULL) {
    explain_none(puzzle, out);
    return;
  }
  char cells[SAWS_TILES];
  position_cells(position_of(puzzle), cells);
  Point at = position_of(puzzle)->state.you.at;
  for (int32_t i = 0; i < answer->count && saws_on_board(at); i++) {
    char *cell = &cells[saws_tile(at)];
    if (answer->at[i] != MOVE_WAIT && *cell != 'U' && *cell != '$') {
      *cell = arrows[answer->at[i]];
    }
    at = move_apply((Move)answer->at[i], at);
  }
  position_print_cells(cells, "  ", out);
}

const Frontend saws_frontend = {
    .name = "saws",
    .description = "reach a coin in the fewest moves, past gaps and bouncing saws",
    .legend =
        "at_X_Y_T says that the unit can be on tile (X,Y), from 0 at the bottom left, after T "
        "moves; x_X_T and y_Y_T give one coordinate; up_X_Y_T and the like are move T, onto that "
        "tile. The answer is the shortest route through true variables. In the tiles encoding "
        "several may be true at one T, so a false one bars its tile but a true one forces "
        "nothing. To force a tile before the goal is reached, use --encoding path.",
    .problem = &reach_type,
    .options = OPTIONS(&option_horizon),
    .answer_key = MOVES_KEY,
    .recognise = recognise,
    .parse = parse,
    .destroy = destroy,
    .write = write_position,
    .lower = lower,
    .raise = raise_route,
    .lower_answer = lower_route,
    .check = saws_check,
    .read_answer = read_answer,
    .print = moves_print,
    .to_json = moves_to_json,
    .describe = describe,
    .explain = explain,
    .generate = saws_generate,
    .draw = saws_draw,
};
