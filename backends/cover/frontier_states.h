// The states of a frontier search, and the trail that remembers their columns.
#pragma once

#include "backends/cover/duals.h"
#include "backends/cover/frontier_mask.h"
#include "core/problem.h"

#define NO_LINK (-1)

// A list of columns, newest first. Lists share their older parts, which lie in a Trail.
typedef struct {
  int32_t column; // NO_ITEM in the empty list
  int32_t before;
} Link;

// Columns that cover all the rows that are done.
typedef struct {
  Mask covered;         // the frontier's rows that they also cover
  int64_t reduced_cost; // what they cost beyond the duals of all the rows that they cover
  Cost cost;
  Link columns;
} State;

typedef struct {
  State *at;
  int32_t count;
  size_t capacity;
} States;

typedef struct {
  Link *at;
  int32_t count, alive;
  size_t capacity;
} Trail;

typedef struct {
  uint64_t key;
  int32_t index;
} Rank;

// Working memory; zeroed is ready for use.
typedef struct {
  Rank *at;
  size_t capacity;
} StateRanking;

// One state or more by rising cost and then falling size, so that each comes after all that
// dominate it. Ties keep their order.
const Rank *states_rank(const States *states, StateRanking *ranking);

// Keeps the cheapest of the states that cover the same rows. `table` is working memory.
void states_merge_equals(States *states, IntVec *table);

// Keeps the `count` states of least reduced cost, of more than that. Returns the least reduced cost
// of the others.
int64_t states_keep_best(States *states, int32_t count);

// REDUCED_COST_INFINITE if there is no state.
int64_t states_least_reduced_cost(const States *states);

static inline int32_t trail_add(Trail *trail, Link link) {
  RESERVE(Link, trail->at, trail->capacity, trail->count + 1);
  trail->at[trail->count] = link;
  return trail->count++;
}

// Forgets the links that no state needs, if enough have gathered.
void trail_collect(Trail *trail, States *states);

IntVec trail_columns(const Trail *trail, Link link);
