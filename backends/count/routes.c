// A layer for each tick, and a key for each tile. No route is shorter than the optimum, so none of
// that length meets a goal on its way.
#include "backends/count/count.h"

#include "backends/count/layer.h"

// All routes end in one state, whose key is 0.
static void step_from(CountLayers *layers, const Reach *reach, const CountState *state,
                      int32_t tick, int32_t last_tick, const int32_t *to_goal) {
  const Steps steps = reach_steps(reach, tick == 1 ? reach->start : (int32_t)state->words[0]);
  for (int32_t i = 0; i < steps.count; i++) {
    const int32_t tile = steps.tiles[i];
    if (reach_is_free(reach, tile, tick) && tick + to_goal[tile] <= last_tick &&
        (tick < last_tick || reach_is_goal(reach, tile, tick))) {
      const uint64_t key = tick < last_tick ? (uint64_t)tile : 0;
      layers_step(layers, state, &key, tick, 0, reach_state(reach, tile, tick));
    }
  }
}

void count_routes(const Reach *reach, Optima *optima) {
  const int32_t last_tick = cost_as_count(optima->known.cost);
  int32_t *to_goal = reach_distances_to_goal(reach);
  CountLayers layers = {.wanted = optima->wanted, .earlier_ways = DIAGRAM_EMPTY_SET};
  layers_start(&layers, 1, 0);
  int32_t tick = 1;
  for (; tick <= last_tick && !deadline_passed(optima->deadline); tick++) {
    layers_open(&layers, (int64_t)layers.now.count * (int64_t)COUNT_OF((Steps){0}.tiles));
    for (int32_t i = 0; i < layers.now.count; i++) {
      step_from(&layers, reach, layer_state(&layers.now, i), tick, last_tick, to_goal);
    }
    layers_close(&layers);
  }
  if (tick > last_tick) {
    const CountState *end = layer_state(&layers.now, 0);
    if (optima->wanted > 1) {
      diagram_list(&layers.diagram, end->ways, optima);
    }
    optima_set_count(optima, layers_count(&layers, end));
  }
  layers_free(&layers);
  memory_free(to_goal);
}
