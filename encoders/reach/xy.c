// Separate coordinates: x(c,t) and y(r,t) put the unit in column c and row r in tick t. A tick
// takes width + height variables, not their product. All may be false once the unit has arrived.
//
//   single     at most one x(c,t), and at most one y(r,t)
//   support    x(c,t) -> x(c-1,t-1) or x(c,t-1) or x(c+1,t-1); likewise y
//   straight   x(c,t) and not x(c,t-1) -> sideways(t);  y(r,t) and not y(r,t-1) -> not sideways(t)
//   forbidden  not x(c,t) or not y(r,t), for each state that is not free or not in the window
#include "encoders/reach/encodings.h"
#include "encoders/reach/unrolling.h"

static const Literal *coordinates(const Unrolling *unrolling, Axis axis, int32_t tick) {
  const Reach *reach = unrolling->reach;
  return unrolling->variables.at + tick * (reach->width + reach->height) +
         (axis == AXIS_X ? 0 : reach->width);
}

static bool window_meets_line(const Window *window, Axis axis, int32_t value, int32_t tick) {
  const Reach *reach = window->reach;
  for (int32_t along = 0; along < reach_extent(reach, axis == AXIS_X ? AXIS_Y : AXIS_X); along++) {
    const Point at = axis == AXIS_X ? (Point){value, along} : (Point){along, value};
    if (window_holds(window, at.y * reach->width + at.x, tick)) {
      return true;
    }
  }
  return false;
}

static void declare(Unrolling *unrolling, int32_t tick) {
  for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
    for (int32_t value = 0; value < reach_extent(unrolling->reach, axis); value++) {
      const int32_t item = reach_coordinate_item(unrolling->reach, axis, value, tick);
      vec_push(&unrolling->variables, window_meets_line(&unrolling->window, axis, value, tick)
                                          ? formula_decision(unrolling->formula, item)
                                          : LITERAL_FALSE);
    }
  }
}

static void add_single(Unrolling *unrolling, int32_t tick) {
  for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
    unrolling_at_most_one(unrolling, coordinates(unrolling, axis, tick),
                          reach_extent(unrolling->reach, axis));
  }
}

static void add_support(Unrolling *unrolling, int32_t tick) {
  for (Axis axis = 0; tick > 0 && axis < AXIS_COUNT; axis++) {
    const Literal *now = coordinates(unrolling, axis, tick);
    const Literal *before = coordinates(unrolling, axis, tick - 1);
    const int32_t extent = reach_extent(unrolling->reach, axis);
    for (int32_t value = 0; value < extent; value++) {
      CLAUSE(unrolling->sink, -now[value], value > 0 ? before[value - 1] : LITERAL_FALSE,
             before[value], value + 1 < extent ? before[value + 1] : LITERAL_FALSE);
    }
  }
}

static void add_straight(Unrolling *unrolling, int32_t tick) {
  if (tick == 0) {
    return;
  }
  const Literal sideways = sink_variable(unrolling->sink);
  ROLE(unrolling->sink, sideways, "move %d is not up or down", tick);
  for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
    const Literal *now = coordinates(unrolling, axis, tick);
    const Literal *before = coordinates(unrolling, axis, tick - 1);
    for (int32_t value = 0; value < reach_extent(unrolling->reach, axis); value++) {
      CLAUSE(unrolling->sink, -now[value], before[value], axis == AXIS_X ? sideways : -sideways);
    }
  }
}

static void add_forbidden(Unrolling *unrolling, int32_t tick) {
  const Reach *reach = unrolling->reach;
  const Literal *x = coordinates(unrolling, AXIS_X, tick);
  const Literal *y = coordinates(unrolling, AXIS_Y, tick);
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    if (!reach_is_free(reach, tile, tick) || !window_holds(&unrolling->window, tile, tick)) {
      const Point at = reach_point(reach, tile);
      CLAUSE(unrolling->sink, -x[at.x], -y[at.y]);
    }
  }
}

static Literal on_goal(Unrolling *unrolling, int32_t tile, int32_t tick) {
  const Point at = reach_point(unrolling->reach, tile);
  const Literal there = sink_variable(unrolling->sink);
  ROLE(unrolling->sink, there, "the unit is on the goal (%d,%d) at tick %d", at.x, at.y, tick);
  CLAUSE(unrolling->sink, -there, coordinates(unrolling, AXIS_X, tick)[at.x]);
  CLAUSE(unrolling->sink, -there, coordinates(unrolling, AXIS_Y, tick)[at.y]);
  return there;
}

static const LayerFamily families[] = {
    {"the unit is in at most one column and one row in each tick", add_single},
    {"a coordinate changes by at most one in a tick", add_support},
    {"only one coordinate changes in a tick", add_straight},
    {"the unit begins on the start, and is never off the floor or in a blocked state",
     add_forbidden},
    {0},
};

static const Scheme scheme = {declare, families, on_goal};

static void to_cnf(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  unroll_whole(&scheme, problem, options, formula);
}

static Bounder *deepen(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  return unroll_on_demand(&scheme, problem, options, formula);
}

const Encoding reach_xy_encoding = {
    .name = "xy",
    .description = "a variable for each column and tick, and one for each row and tick",
    .uses_amo = true,
    .to_cnf = to_cnf,
    .deepen = deepen,
};
