// The binary trees along which totalizers add up their inputs.
#pragma once

#include "encoders/card/card.h"

typedef struct {
  int32_t first, count; // its inputs, as a span of the tree's order; a leaf has one
  int32_t left, right;  // nodes, unless it is a leaf
} TreeNode;

typedef struct {
  TreeNode *nodes; // in postorder, and so the root last
  int32_t node_count;
  int32_t *order; // the inputs' indices, from the leftmost leaf to the rightmost
} CountTree;

// Each is for one input or more.
CountTree tree_chain(int32_t count);
CountTree tree_balanced(int32_t count);

// Keeps neighbours together, so that each node counts a compact region.
CountTree tree_geometric(const CardInput *input);

// Tells a sink that listens to roles what each node counts. Node i is then part i + the result.
int32_t tree_describe(const CountTree *tree, ClauseSink *sink, const CardInput *input);

void tree_free(CountTree *tree);

// A tree is built as a forest that starts with one leaf for each input, numbered alike. Its nodes
// may be joined in any order; once one root is left, tree_finish() makes the forest a tree.
CountTree tree_start(int32_t count);
int32_t tree_join(CountTree *forest, int32_t left, int32_t right);
void tree_finish(CountTree *forest);
