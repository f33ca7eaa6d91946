// The geometry of timed reachability, its items' names, and the way back from a model. A model may
// make many states true at once, so a route is searched for among them.
#include "core/problem.h"

#include <string.h>

static int32_t state_count(const Reach *reach) {
  return reach_state(reach, 0, reach->horizon + 1);
}

void reach_problem_init(Problem *problem, int32_t width, int32_t height, int32_t horizon) {
  *problem = (Problem){.type = &reach_type, .limit = horizon};
  Reach *reach = &problem->reach;
  *reach = (Reach){.width = width, .height = height, .horizon = horizon};
  reach->floor = NEW(bool, reach_tile_count(reach));
  reach->states = NEW(uint8_t, state_count(reach));
}

int32_t reach_coordinate_item(const Reach *reach, Axis axis, int32_t value, int32_t tick) {
  return state_count(reach) + tick * (reach->width + reach->height) +
         (axis == AXIS_X ? value : reach->width + value);
}

Steps reach_steps(const Reach *reach, int32_t tile) {
  const Point at = reach_point(reach, tile);
  Steps steps = {1, {tile}};
  if (at.y + 1 < reach->height) {
    steps.tiles[steps.count++] = tile + reach->width;
  }
  if (at.y > 0) {
    steps.tiles[steps.count++] = tile - reach->width;
  }
  if (at.x > 0) {
    steps.tiles[steps.count++] = tile - 1;
  }
  if (at.x + 1 < reach->width) {
    steps.tiles[steps.count++] = tile + 1;
  }
  return steps;
}

// Breadth first from the tiles in the queue, which it frees.
static int32_t *distances_from(const Reach *reach, IntVec *queue) {
  int32_t *distance = NEW(int32_t, reach_tile_count(reach));
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    distance[tile] = REACH_FAR;
  }
  for (int32_t i = 0; i < queue->count; i++) {
    distance[queue->at[i]] = 0;
  }
  for (int32_t i = 0; i < queue->count; i++) {
    const Steps steps = reach_steps(reach, queue->at[i]);
    for (int32_t step = 1; step < steps.count; step++) {
      const int32_t next = steps.tiles[step];
      if ((reach->floor[next] || next == reach->start) && distance[next] == REACH_FAR) {
        distance[next] = distance[queue->at[i]] + 1;
        vec_push(queue, next);
      }
    }
  }
  vec_free(queue);
  return distance;
}

int32_t *reach_distances_from_start(const Reach *reach) {
  IntVec queue = {0};
  vec_push(&queue, reach->start);
  return distances_from(reach, &queue);
}

// Eight bytes at a time: a planner does this for every tick of every plan.
static void merge_flags(uint8_t *merged, const uint8_t *flags, int32_t count) {
  int32_t done = 0;
  for (; done + 8 <= count; done += 8) {
    uint64_t left, right;
    memcpy(&left, merged + done, 8);
    memcpy(&right, flags + done, 8);
    left |= right;
    memcpy(merged + done, &left, 8);
  }
  for (; done < count; done++) {
    merged[done] |= flags[done];
  }
}

int32_t *reach_distances_to_goal(const Reach *reach) {
  const int32_t tiles = reach_tile_count(reach);
  uint8_t *ever = NEW(uint8_t, tiles);
  for (int32_t tick = 0; tick <= reach->horizon; tick++) {
    merge_flags(ever, reach->states + reach_state(reach, 0, tick), tiles);
  }
  IntVec queue = {0};
  for (int32_t tile = 0; tile < tiles; tile++) {
    if ((ever[tile] & REACH_GOAL) && (reach->floor[tile] || tile == reach->start)) {
      vec_push(&queue, tile);
    }
  }
  memory_free(ever);
  return distances_from(reach, &queue);
}

static int32_t item_count(const Problem *problem) {
  return reach_coordinate_item(&problem->reach, AXIS_X, 0, problem->reach.horizon + 1);
}

static Name item_name(const Problem *problem, int32_t item) {
  const Reach *reach = &problem->reach;
  if (item < state_count(reach)) {
    const Point at = reach_point(reach, item % reach_tile_count(reach));
    return NAME("at", at.x, at.y, item / reach_tile_count(reach));
  }
  const int32_t tick = (item - state_count(reach)) / (reach->width + reach->height);
  const int32_t value = (item - state_count(reach)) % (reach->width + reach->height);
  return value < reach->width ? NAME("x", value, tick) : NAME("y", value - reach->width, tick);
}

// A state is chosen by its own item or by both of its coordinates.
static bool is_chosen(const Reach *reach, const bool *chosen, int32_t tile, int32_t tick) {
  const Point at = reach_point(reach, tile);
  return chosen[reach_state(reach, tile, tick)] ||
         (chosen[reach_coordinate_item(reach, AXIS_X, at.x, tick)] &&
          chosen[reach_coordinate_item(reach, AXIS_Y, at.y, tick)]);
}

// Fills `visited` with states in the order of their ticks, and `parent` with the index there of
// the state before each. Stops at the first goal and returns its index, or -1.
static int32_t search_chosen(const Reach *reach, const bool *chosen, IntVec *visited,
                             IntVec *parent) {
  const int32_t tiles = reach_tile_count(reach);
  int32_t *seen_in_tick = NEW(int32_t, tiles);
  vec_push(visited, reach->start);
  vec_push(parent, -1);
  int32_t index = 0;
  for (; index < visited->count && !(reach->states[visited->at[index]] & REACH_GOAL); index++) {
    const int32_t tick = visited->at[index] / tiles + 1;
    const Steps steps = reach_steps(reach, visited->at[index] % tiles);
    for (int32_t step = 0; tick <= reach->horizon && step < steps.count; step++) {
      const int32_t tile = steps.tiles[step];
      if (seen_in_tick[tile] != tick && reach_is_free(reach, tile, tick) &&
          is_chosen(reach, chosen, tile, tick)) {
        vec_push(visited, reach_state(reach, tile, tick));
        vec_push(parent, index);
      }
      seen_in_tick[tile] = tick;
    }
  }
  memory_free(seen_in_tick);
  return index < visited->count ? index : -1;
}

static bool interpret(const Problem *problem, const IntVec *true_items, IntVec *solution) {
  bool *chosen = NEW(bool, item_count(problem));
  for (int32_t i = 0; i < true_items->count; i++) {
    chosen[true_items->at[i]] = true;
  }
  IntVec visited = {0}, parent = {0};
  const int32_t goal = search_chosen(&problem->reach, chosen, &visited, &parent);
  *solution = (IntVec){0};
  for (int32_t index = goal; index > 0; index = parent.at[index]) {
    vec_push(solution, visited.at[index]);
  }
  ints_sort(solution->at, solution->count);
  vec_free(&visited);
  vec_free(&parent);
  memory_free(chosen);
  return goal >= 0;
}

static void release(Problem *problem) {
  memory_free(problem->reach.floor);
  memory_free(problem->reach.states);
}

const ProblemType reach_type = {
    .name = "timed reachability",
    .item_count = item_count,
    .item_name = item_name,
    .interpret = interpret,
    .release = release,
};
