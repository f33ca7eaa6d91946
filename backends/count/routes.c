// A layer for each tick, and a key for each tile. No route is shorter than the optimum, so none of
// that length meets a goal on its way.
#include "backends/count/count.h"

#include "backends/count/layer.h"

#include <string.h>

typedef struct {
  const Reach *reach;
  int32_t tick, last_tick;
  int32_t *to_goal;
  uint64_t *open; // of a rolled problem: the tiles without a mover in this tick
} RouteCount;

// A rolled problem's goals are the same in every tick, so distance says all about them.
static bool may_enter(const RouteCount *count, int32_t tile) {
  const Reach *reach = count->reach;
  if (count->tick + count->to_goal[tile] > count->last_tick) {
    return false;
  }
  if (reach->states == NULL) {
    return tile_set_has(count->open, tile);
  }
  return reach_is_free(reach, tile, count->tick) &&
         (count->tick < count->last_tick || reach_is_goal(reach, tile, count->tick));
}

// All routes end in one state, whose key is 0.
static void step_from(CountLayers *layers, const RouteCount *count, const CountState *state) {
  const Reach *reach = count->reach;
  const int32_t tick = count->tick;
  const Steps steps = reach_steps(reach, tick == 1 ? reach->start : (int32_t)state->words[0]);
  for (int32_t i = 0; i < steps.count; i++) {
    const int32_t tile = steps.tiles[i];
    if (may_enter(count, tile)) {
      const uint64_t key = tick < count->last_tick ? (uint64_t)tile : 0;
      layers_step(layers, state, &key, tick, 0, reach_route_item(reach, tile, tick));
    }
  }
}

void count_routes(const Reach *reach, Optima *optima) {
  const size_t words = (size_t)reach_set_words(reach);
  RouteCount count = {reach, 1, cost_as_count(optima->known.cost), reach_distances_to_goal(reach),
                      NEW(uint64_t, words)};
  CountLayers layers = {.wanted = optima->wanted, .earlier_ways = DIAGRAM_EMPTY_SET};
  layers_start(&layers, 1, 0);
  for (; count.tick <= count.last_tick && !deadline_passed(optima->deadline); count.tick++) {
    if (count.tick == 1 || reach->schedule.tracks.count > 0) {
      memset(count.open, UINT8_MAX, words * sizeof *count.open);
      reach_remove_movers(&reach->schedule, count.tick, count.open);
    }
    layers_open(&layers, (int64_t)layers.now.count * (int64_t)COUNT_OF((Steps){0}.tiles));
    for (int32_t i = 0; i < layers.now.count; i++) {
      step_from(&layers, &count, layer_state(&layers.now, i));
    }
    layers_close(&layers);
  }
  if (count.tick > count.last_tick) {
    const CountState *end = layer_state(&layers.now, 0);
    if (optima->wanted > 1) {
      diagram_list(&layers.diagram, end->ways, optima);
    }
    optima_set_count(optima, layers_count(&layers, end));
  }
  layers_free(&layers);
  memory_free(count.to_goal);
  memory_free(count.open);
}
