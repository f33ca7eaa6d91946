// One step of the dynamic program over a tree: the states of two parts, joined into those of one.
#pragma once

#include "backends/cover/frontier_mask.h"
#include "core/problem.h"

#define TREE_MAX_BOUNDARY MASK_SLOTS

// A choice of columns within a part.
typedef struct {
  Mask covered;     // slot i stands for row i of the part's boundary
  Cost cost;        // with the patches of the closed rows that it leaves uncovered
  int32_t trace[2]; // the columns that it has from each half; NO_ITEM for none
} TreeState;

typedef struct {
  TreeState *at; // a part's are in order of cost
  int32_t count;
  size_t capacity;
} TreeStates;

// Where the rows of one half's boundary go: a slot among the open rows, or among the closed ones.
typedef struct {
  const TreeStates *states;
  Mask open[TREE_MAX_BOUNDARY], closed[TREE_MAX_BOUNDARY];
} TreeHalf;

typedef struct {
  TreeHalf half[2];
  Mask closed; // all their slots
  // A row's patch is the cost of its cheapest column.
  Cost open_patch[TREE_MAX_BOUNDARY], closed_patch[TREE_MAX_BOUNDARY];
} TreeJoinPlan;

// Working memory, kept from one join to the next.
typedef struct TreeJoin TreeJoin;
TreeJoin *tree_join_new(void);
void tree_join_free(TreeJoin *join);

// The plan, and its states, must last until the join is over. Only trace[0] of each is read.
void tree_join_start(TreeJoin *join, const TreeJoinPlan *plan);

// Takes its work off `budget`, and returns NULL if that runs out. Otherwise returns the states that
// no other dominates, which last until the next start.
const TreeStates *tree_join_run(TreeJoin *join, int64_t *budget);
