// One layer of a counting dynamic program: for each key, the least cost of reaching it, the number
// of ways at that cost, and some of those ways.
#pragma once

#include "backends/count/diagram.h"

#define LAYER_MOST_KEY_WORDS 16

typedef struct {
  Cost cost;
  double bound;     // the caller's, which depends only on the key and the cost
  int32_t ways;     // a node of the diagram, which holds them all or more than are wanted
  uint64_t words[]; // the key, then the limbs of the number of ways
} CountState;

typedef struct {
  char *bytes;
  size_t capacity, stride;
  int32_t count;
  mp_size_t limbs;
} CountLayer;

// The layer that is read, and the next, which is being filled. Zeroed but for the first two
// members.
typedef struct {
  int64_t wanted;       // ways to list; with at most 1, none are kept
  int32_t earlier_ways; // the node with which all ways begin
  int32_t key_words;
  CountLayer now, next;
  IntVec table; // hashes the next layer's keys to their indices plus 1
  Diagram diagram;
} CountLayers;

// Starts with one state, whose key is 0 and whose ways count as one.
void layers_start(CountLayers *layers, int32_t key_words, double bound);
void layers_free(CountLayers *layers);

static inline CountState *layer_state(const CountLayer *layer, int32_t index) {
  return (CountState *)(layer->bytes + (size_t)index * layer->stride);
}

// Makes room for so many steps into the next layer.
void layers_open(CountLayers *layers, int64_t most_steps);

// A step from a state of this layer to a key of the next. `item` may be NO_ITEM.
void layers_step(CountLayers *layers, const CountState *from, const uint64_t *key, Cost cost,
                 double bound, int32_t item);

// Makes the next layer the one that is read.
void layers_close(CountLayers *layers);

Natural layers_count(const CountLayers *layers, const CountState *state);
