#include "tests/support/reach_cases.h"

Problem reach_case(Random *random, int32_t width, int32_t height, int32_t horizon) {
  Problem problem;
  reach_problem_init(&problem, width, height, horizon);
  Reach *reach = &problem.reach;
  const int32_t tiles = width * height, percent_blocked = random_below(random, 50);
  reach->start = random_below(random, tiles);
  for (int32_t tile = 0; tile < tiles; tile++) {
    reach->floor[tile] = random_below(random, 8) > 0;
  }
  for (int32_t state = 0; state < tiles * (horizon + 1); state++) {
    reach->states[state] = random_below(random, 100) < percent_blocked ? REACH_BLOCKED : 0;
  }
  for (int32_t goals = random_below(random, 4); goals > 0; goals--) {
    const int32_t tile = random_below(random, tiles), rarity = 1 + random_below(random, 3);
    for (int32_t tick = 0; tick <= horizon; tick++) {
      if (random_below(random, rarity) == 0) {
        reach->states[tick * tiles + tile] |= REACH_GOAL;
      }
    }
  }
  return problem;
}

static bool may_step(const Reach *reach, int32_t from, int32_t to, int32_t tick) {
  const int32_t width = reach->width;
  return abs(from % width - to % width) + abs(from / width - to / width) <= 1 && reach->floor[to] &&
         !(reach->states[tick * width * reach->height + to] & REACH_BLOCKED);
}

Cost reach_case_optimum(const Reach *reach) {
  const int32_t tiles = reach->width * reach->height, states = tiles * (reach->horizon + 1);
  const int32_t offsets[] = {0, 1, -1, reach->width, -reach->width};
  bool *reached = NEW(bool, states);
  reached[reach->start] = true;
  int32_t state = 0;
  for (; state < states && !(reached[state] && (reach->states[state] & REACH_GOAL)); state++) {
    const int32_t tick = state / tiles + 1;
    for (size_t i = 0; reached[state] && tick <= reach->horizon && i < COUNT_OF(offsets); i++) {
      const int32_t to = state % tiles + offsets[i];
      if (to >= 0 && to < tiles && may_step(reach, state % tiles, to, tick)) {
        reached[tick * tiles + to] = true;
      }
    }
  }
  memory_free(reached);
  return state < states ? state / tiles : COST_INFINITE;
}

bool reach_case_is_route(const Reach *reach, const IntVec *solution) {
  const int32_t tiles = reach->width * reach->height;
  int32_t state = reach->start;
  for (int32_t i = 0; i < solution->count; i++) {
    if (solution->at[i] / tiles != i + 1 ||
        !may_step(reach, state % tiles, solution->at[i] % tiles, i + 1)) {
      return false;
    }
    state = solution->at[i];
  }
  return reach->states[state] & REACH_GOAL;
}
