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

void reach_problem_init_rolled(Problem *problem, int32_t width, int32_t height, Cost limit) {
  *problem = (Problem){.type = &reach_type, .limit = limit, .is_rolled = true};
  Reach *reach = &problem->reach;
  *reach = (Reach){.width = width, .height = height};
  reach->horizon = cost_as_count(MIN(limit, REACH_MOST_TICKS));
  reach->floor = NEW(bool, reach_tile_count(reach));
  reach->schedule.goals = NEW(bool, reach_tile_count(reach));
}

static Lists clone_lists(const Lists *lists) {
  return (Lists){lists->count, vec_clone(&lists->start), vec_clone(&lists->items)};
}

Problem reach_problem_clone(const Problem *problem) {
  const Reach *reach = &problem->reach;
  const ReachSchedule *schedule = &reach->schedule;
  Problem copy = *problem;
  copy.reach.floor = CLONE(bool, reach->floor, reach_tile_count(reach));
  if (problem->is_rolled) {
    copy.reach.schedule =
        (ReachSchedule){clone_lists(&schedule->tracks), clone_lists(&schedule->movers),
                        CLONE(bool, schedule->goals, reach_tile_count(reach))};
  } else {
    copy.reach.states = CLONE(uint8_t, reach->states, state_count(reach));
  }
  return copy;
}

void reach_remove_movers(const ReachSchedule *schedule, int32_t tick, uint64_t *set) {
  for (int32_t track = 0; track < schedule->tracks.count; track++) {
    const int32_t *tiles = lists_begin(&schedule->tracks, track);
    const int32_t length = lists_size(&schedule->tracks, track), gone = tick % length;
    const int32_t *const end = lists_end(&schedule->movers, track);
    for (const int32_t *mover = lists_begin(&schedule->movers, track); mover < end; mover++) {
      tile_set_remove(set, tiles[(*mover + gone) % length]);
    }
  }
}

static void free_schedule(ReachSchedule *schedule) {
  lists_free(&schedule->tracks);
  lists_free(&schedule->movers);
  memory_free(schedule->goals);
  *schedule = (ReachSchedule){0};
}

static bool unroll(Problem *problem, Cost bound, Error *error) {
  Reach *reach = &problem->reach;
  const int32_t tiles = reach_tile_count(reach), words = reach_set_words(reach);
  const int32_t most = REACH_MOST_ITEMS / (tiles + reach->width + reach->height) - 1;
  if (bound == COST_INFINITE) {
    return FAIL(error, ERROR_INPUT,
                "a model has a copy of the board for each move, so it needs a bound: add "
                "--at-most K or --at-most opt");
  }
  if (bound > MIN(most, REACH_MOST_TICKS)) {
    return FAIL(error, ERROR_INPUT,
                "a model of this %dx%d board holds at most %d moves, not %" PRI_COST, reach->width,
                reach->height, MIN(most, REACH_MOST_TICKS), bound);
  }
  reach->horizon = (int32_t)MAX(bound, 0);
  reach->states = NEW(uint8_t, state_count(reach));
  uint64_t *open = NEW(uint64_t, words);
  for (int32_t tick = 0; tick <= reach->horizon; tick++) {
    memset(open, UINT8_MAX, (size_t)words * sizeof *open);
    reach_remove_movers(&reach->schedule, tick, open);
    uint8_t *flags = reach->states + reach_state(reach, 0, tick);
    for (int32_t tile = 0; tile < tiles; tile++) {
      flags[tile] = (uint8_t)((tile_set_has(open, tile) ? 0 : REACH_BLOCKED) |
                              (reach->schedule.goals[tile] ? REACH_GOAL : 0));
    }
  }
  memory_free(open);
  free_schedule(&reach->schedule);
  problem->is_rolled = false;
  return true;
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
  for (int32_t tick = 0; reach->states != NULL && tick <= reach->horizon; tick++) {
    merge_flags(ever, reach->states + reach_state(reach, 0, tick), tiles);
  }
  IntVec queue = {0};
  for (int32_t tile = 0; tile < tiles; tile++) {
    const bool is_goal =
        reach->states != NULL ? ever[tile] & REACH_GOAL : reach->schedule.goals[tile];
    if (is_goal && (reach->floor[tile] || tile == reach->start)) {
      vec_push(&queue, tile);
    }
  }
  memory_free(ever);
  return distances_from(reach, &queue);
}

int32_t reach_bare_distance(const Reach *reach) {
  int32_t *to_goal = reach_distances_to_goal(reach);
  const int32_t distance = to_goal[reach->start];
  memory_free(to_goal);
  return distance;
}

static int32_t item_count(const Problem *problem) {
  const Reach *reach = &problem->reach;
  return problem->is_rolled ? reach_tile_count(reach)
                            : reach_coordinate_item(reach, AXIS_X, 0, reach->horizon + 1);
}

static Name item_name(const Problem *problem, int32_t item) {
  const Reach *reach = &problem->reach;
  if (problem->is_rolled || item < state_count(reach)) {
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
  free_schedule(&problem->reach.schedule);
}

const ProblemType reach_type = {
    .name = "timed reachability",
    .item_count = item_count,
    .item_name = item_name,
    .interpret = interpret,
    .unroll = unroll,
    .release = release,
};
