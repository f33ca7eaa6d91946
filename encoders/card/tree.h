// The binary trees along which totalizers add up their inputs.
#pragma once

#include "encoders/card/card.h"

typedef struct {
  int32_t first, count; // its inputs, as a span of the tree's order; a leaf has one
  int32_t left, right;  // nodes, unless it is a leaf
} TreeNode;

typedef struct {
  TreeNode *nodes; // children before their parent, and so the root last
  int32_t node_count;
  int32_t *order; // the inputs' indices, from the leftmost leaf to the rightmost
} CountTree;

// Each is for one input or more.
CountTree tree_chain(int32_t count);
CountTree tree_balanced(int32_t count);

// Keeps neighbours together, so that each node counts a compact region.
CountTree tree_geometric(const CardInput *input);

void tree_free(CountTree *tree);

// For those who build trees: room for `count` inputs in their own order, and the two kinds of node.
CountTree tree_start(int32_t count);
int32_t tree_leaf(CountTree *tree, int32_t place);
int32_t tree_join(CountTree *tree, int32_t left, int32_t right);
