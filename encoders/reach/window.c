// The window is given by two breadth-first searches. Presolve only turns pruning on, because which
// states are needed depends on the bound, and that grows while a model is deepened.
#include "encoders/reach/window.h"

static int32_t *no_distances(const Reach *reach) {
  int32_t *distance = NEW(int32_t, reach_tile_count(reach));
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    distance[tile] = reach->floor[tile] || tile == reach->start ? 0 : REACH_FAR;
  }
  return distance;
}

Window window_open(const Reach *reach, Cost bound) {
  Window window = {
      .reach = reach,
      .last_tick = cost_as_count(MIN(bound, reach->horizon)),
      .from_start = reach->prune ? reach_distances_from_start(reach) : no_distances(reach),
      .to_goal = reach->prune ? reach_distances_to_goal(reach) : no_distances(reach),
      .steps = NEW(Steps, reach_tile_count(reach)),
  };
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    window.steps[tile] = reach_steps(reach, tile);
  }
  return window;
}

void window_close(Window *window) {
  memory_free(window->from_start);
  memory_free(window->to_goal);
  memory_free(window->steps);
}

void reach_presolve(const Problem *problem, const PresolveOptions *options, Presolved *presolved) {
  *presolved = (Presolved){.kernel = reach_problem_clone(problem)};
  presolved->kernel.reach.prune = true;
  const int32_t distance = reach_bare_distance(&problem->reach);
  if (distance == REACH_FAR || distance > problem->limit) {
    presolved->lower_bound = COST_INFINITE;
  } else if (distance > options->bound) {
    presolved->lower_bound = distance;
  }
}
