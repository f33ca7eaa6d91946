#include "backends/count/layer.h"

#include "base/random.h"

#include <string.h>

static void shape(CountLayer *layer, int32_t key_words, mp_size_t limbs, int64_t room) {
  layer->count = 0;
  layer->limbs = limbs;
  layer->stride = sizeof(CountState) + (size_t)(key_words + limbs) * sizeof(uint64_t);
  RESERVE(char, layer->bytes, layer->capacity, (size_t)room * layer->stride);
}

static const mp_limb_t *limbs_of(const CountLayers *layers, const CountState *state) {
  return (const mp_limb_t *)state->words + layers->key_words;
}

void layers_start(CountLayers *layers, int32_t key_words, double bound) {
  layers->key_words = key_words;
  shape(&layers->now, key_words, 1, 1);
  CountState *state = layer_state(&layers->now, layers->now.count++);
  memset(state, 0, layers->now.stride);
  state->bound = bound;
  state->ways = layers->earlier_ways;
  state->words[key_words] = 1;
}

void layers_free(CountLayers *layers) {
  memory_free(layers->now.bytes);
  memory_free(layers->next.bytes);
  vec_free(&layers->table);
  memory_free(layers->diagram.nodes);
}

// A count is a sum of fewer than 2^31 others, so it fits if they leave so many bits free.
static mp_size_t limbs_needed(const CountLayers *layers) {
  const CountLayer *now = &layers->now;
  mp_limb_t top = 0;
  for (int32_t i = 0; i < now->count; i++) {
    top |= limbs_of(layers, layer_state(now, i))[now->limbs - 1];
  }
  return now->limbs + (top >> 32 != 0);
}

void layers_open(CountLayers *layers, int64_t most_steps) {
  if (most_steps > INT32_MAX / 4) {
    memory_exhausted();
  }
  shape(&layers->next, layers->key_words, limbs_needed(layers), most_steps + 1);
  IntVec *table = &layers->table;
  for (table->count = 4; table->count < 3 * most_steps / 2 + 1;) {
    table->count *= 2;
  }
  RESERVE(int32_t, table->at, table->capacity, table->count);
  memset(table->at, 0, (size_t)table->count * sizeof *table->at);
}

// The next layer's state for the key, which is new if its cost is infinite.
static CountState *find(CountLayers *layers, const uint64_t *key) {
  const int32_t words = layers->key_words;
  uint64_t hash = 0;
  for (int32_t i = 0; i < words; i++) {
    hash = random_mix(hash ^ key[i]);
  }
  for (;; hash++) {
    int32_t *slot = &layers->table.at[hash & (uint64_t)(layers->table.count - 1)];
    const bool is_new = *slot == 0;
    *slot = is_new ? ++layers->next.count : *slot;
    CountState *state = layer_state(&layers->next, *slot - 1);
    uint64_t difference = 0;
    for (int32_t i = 0; i < words; i++) {
      state->words[i] = is_new ? key[i] : state->words[i];
      difference |= state->words[i] ^ key[i];
    }
    state->cost = is_new ? COST_INFINITE : state->cost;
    if (difference == 0) {
      return state;
    }
  }
}

void layers_step(CountLayers *layers, const CountState *from, const uint64_t *key, Cost cost,
                 double bound, int32_t item) {
  CountState *state = find(layers, key);
  if (cost > state->cost) {
    return;
  }
  mp_limb_t *count = (mp_limb_t *)state->words + layers->key_words;
  const mp_size_t limbs = layers->next.limbs;
  const bool is_better = cost < state->cost;
  if (layers->wanted <= 1) {
    state->ways = DIAGRAM_EMPTY_SET;
  } else if (is_better || natural_saturated(count, limbs) <= layers->wanted) {
    Diagram *diagram = &layers->diagram;
    const int32_t ways = item == NO_ITEM ? from->ways : diagram_add_item(diagram, from->ways, item);
    state->ways = is_better ? ways : diagram_unite(diagram, state->ways, ways);
  }
  const mp_limb_t *more = limbs_of(layers, from);
  if (is_better) {
    state->cost = cost;
    state->bound = bound;
    for (mp_size_t i = 0; i < limbs; i++) {
      count[i] = i < layers->now.limbs ? more[i] : 0;
    }
  } else {
    mpn_add(count, count, limbs, more, layers->now.limbs);
  }
}

void layers_close(CountLayers *layers) {
  const CountLayer filled = layers->next;
  layers->next = layers->now;
  layers->now = filled;
  if (diagram_is_cluttered(&layers->diagram)) {
    IntVec roots = {0};
    for (int32_t i = 0; i < filled.count; i++) {
      vec_push(&roots, layer_state(&filled, i)->ways);
    }
    vec_push(&roots, layers->earlier_ways);
    diagram_keep(&layers->diagram, &roots);
    layers->earlier_ways = roots.at[filled.count];
    for (int32_t i = 0; i < filled.count; i++) {
      layer_state(&filled, i)->ways = roots.at[i];
    }
    vec_free(&roots);
  }
}

Natural layers_count(const CountLayers *layers, const CountState *state) {
  return natural_of(limbs_of(layers, state), layers->now.limbs);
}
