// Trees that take their inputs as they come.
#include "encoders/card/tree.h"

CountTree tree_start(int32_t count) {
  const CountTree tree = {.nodes = NEW(TreeNode, 2 * (size_t)count), .order = NEW(int32_t, count)};
  for (int32_t i = 0; i < count; i++) {
    tree.order[i] = i;
  }
  return tree;
}

int32_t tree_leaf(CountTree *tree, int32_t place) {
  tree->nodes[tree->node_count] = (TreeNode){.first = place, .count = 1};
  return tree->node_count++;
}

int32_t tree_join(CountTree *tree, int32_t left, int32_t right) {
  TreeNode *nodes = tree->nodes;
  nodes[tree->node_count] =
      (TreeNode){nodes[left].first, nodes[left].count + nodes[right].count, left, right};
  return tree->node_count++;
}

CountTree tree_chain(int32_t count) {
  CountTree tree = tree_start(count);
  int32_t root = tree_leaf(&tree, 0);
  for (int32_t i = 1; i < count; i++) {
    root = tree_join(&tree, root, tree_leaf(&tree, i));
  }
  return tree;
}

static int32_t halve(CountTree *tree, int32_t first, int32_t count) {
  if (count == 1) {
    return tree_leaf(tree, first);
  }
  const int32_t left = halve(tree, first, count / 2);
  return tree_join(tree, left, halve(tree, first + count / 2, count - count / 2));
}

CountTree tree_balanced(int32_t count) {
  CountTree tree = tree_start(count);
  halve(&tree, 0, count);
  return tree;
}

void tree_free(CountTree *tree) {
  free(tree->nodes);
  free(tree->order);
  *tree = (CountTree){0};
}
