// One unit of flow through space and time. A column such as up_X_Y_T is the move that enters tile
// (X,Y) in tick T.
//
//   start       the moves out of the start add up to 1
//   pass_X_Y_T  moves in - moves out = 0, or >= 0 in a goal state, where the flow may end
//   avoid_X_Y_T moves in <= 0, for a blocked state
//
// This is a network, so the linear relaxation has a 0-1 optimum. Unpruned, each move costs 1.
// Pruned, a move costs what it adds to "ticks so far + bare distance to a goal", and the first also
// the start's distance. Every route costs the same as before, but the dual simplex method, which
// here works like Dijkstra's algorithm, then works like A*.
#include "encoders/reach/encodings.h"
#include "encoders/reach/window.h"

typedef struct {
  Window window;
  Program *program;
  Lists moves_out; // by state: its columns
  Lists moves_in;
} TimeExpansion;

static const char *move_prefix(const Reach *reach, int32_t from, int32_t to) {
  const Point a = reach_point(reach, from), b = reach_point(reach, to);
  if (a.y != b.y) {
    return (b.y > a.y) != reach->y_points_down ? "up" : "down";
  }
  return a.x == b.x ? "wait" : b.x > a.x ? "right" : "left";
}

static bool may_leave(const Window *window, int32_t tile, int32_t tick) {
  const Reach *reach = window->reach;
  return window_holds(window, tile, tick) && (tick > 0 || tile == reach->start) &&
         !(reach->prune && reach_is_goal(reach, tile, tick));
}

static void add_moves_out(TimeExpansion *network, int32_t from, int32_t tick) {
  const Window *window = &network->window;
  const Reach *reach = window->reach;
  const Steps *steps = &window->steps[from];
  for (int32_t step = 0; step < steps->count; step++) {
    const int32_t to = steps->tiles[step];
    if (window_holds(window, to, tick + 1)) {
      const Point at = reach_point(reach, to);
      const Column column = {
          .name = NAME(move_prefix(reach, from, to), at.x, at.y, tick + 1),
          .item = reach_state(reach, to, tick + 1),
          .cost = 1 + window->to_goal[to] - (tick > 0 ? window->to_goal[from] : 0),
      };
      vec_push(&network->moves_out.items, program_column(network->program, column));
    }
  }
}

static void add_columns(TimeExpansion *network) {
  const Reach *reach = network->window.reach;
  const int32_t tiles = reach_tile_count(reach);
  int32_t state = 0;
  do { // tick 0 has its lists under any bound
    if (may_leave(&network->window, state % tiles, state / tiles)) {
      add_moves_out(network, state % tiles, state / tiles);
    }
    lists_close(&network->moves_out);
  } while (++state / tiles <= MAX(network->window.last_tick, 0));
  Lists entered = {0};
  for (int32_t column = 0; column < network->program->column_count; column++) {
    vec_push(&entered.items, network->program->columns[column].item);
    lists_close(&entered);
  }
  network->moves_in = lists_transpose(&entered, network->moves_out.count);
  lists_free(&entered);
}

static void add_terms(Program *program, const Lists *moves, int32_t state, int32_t coefficient) {
  for (int32_t i = 0; i < lists_size(moves, state); i++) {
    program_term(program, lists_begin(moves, state)[i], coefficient);
  }
}

static void add_start_row(TimeExpansion *network) {
  const Reach *reach = network->window.reach;
  const Point at = reach_point(reach, reach->start);
  const bool may_stay = reach_is_goal(reach, reach->start, 0);
  add_terms(network->program, &network->moves_out, reach->start, 1);
  program_row(network->program, NAME("start", at.x, at.y), may_stay ? AT_MOST : EQUAL, 1);
}

static void add_pass_row(TimeExpansion *network, int32_t tile, int32_t tick) {
  const Reach *reach = network->window.reach;
  const int32_t state = reach_state(reach, tile, tick);
  const bool is_goal = reach_is_goal(reach, tile, tick);
  if (lists_size(&network->moves_out, state) > 0 ||
      (!is_goal && lists_size(&network->moves_in, state) > 0)) {
    const Point at = reach_point(reach, tile);
    add_terms(network->program, &network->moves_in, state, 1);
    add_terms(network->program, &network->moves_out, state, -1);
    program_row(network->program, NAME("pass", at.x, at.y, tick), is_goal ? AT_LEAST : EQUAL, 0);
  }
}

static void add_avoid_row(TimeExpansion *network, int32_t tile, int32_t tick) {
  const Reach *reach = network->window.reach;
  const int32_t state = reach_state(reach, tile, tick);
  if (!reach_is_free(reach, tile, tick) && lists_size(&network->moves_in, state) > 0) {
    const Point at = reach_point(reach, tile);
    add_terms(network->program, &network->moves_in, state, 1);
    program_row(network->program, NAME("avoid", at.x, at.y, tick), AT_MOST, 0);
  }
}

static void add_rows(TimeExpansion *network,
                     void (*add_row)(TimeExpansion *, int32_t tile, int32_t tick)) {
  for (int32_t tick = 1; tick <= network->window.last_tick; tick++) {
    for (int32_t tile = 0; tile < reach_tile_count(network->window.reach); tile++) {
      add_row(network, tile, tick);
    }
  }
}

static void to_program(const Problem *problem, const EncodeOptions *options, Program *program) {
  TimeExpansion network = {.window = window_open(&problem->reach, options->bound),
                           .program = program};
  add_columns(&network);
  program_family(program, "one move leaves the start");
  add_start_row(&network);
  program_family(program, "what enters a state leaves it in the next tick, unless it is a goal");
  add_rows(&network, add_pass_row);
  if (!problem->reach.prune) {
    program_family(program, "no move enters a blocked state");
    add_rows(&network, add_avoid_row);
  }
  lists_free(&network.moves_out);
  lists_free(&network.moves_in);
  window_close(&network.window);
}

const Encoding reach_flow_encoding = {
    .name = "flow",
    .description = "a 0-1 flow through space and time, with a column for each move",
    .to_program = to_program,
};
