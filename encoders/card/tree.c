// Building trees, and the two that take their inputs as they come.
#include "encoders/card/tree.h"

CountTree tree_start(int32_t count) {
  const CountTree forest = {NEW(TreeNode, 2 * (size_t)count), count, NEW(int32_t, count)};
  for (int32_t input = 0; input < count; input++) {
    forest.nodes[input].count = 1;
  }
  return forest;
}

int32_t tree_join(CountTree *forest, int32_t left, int32_t right) {
  TreeNode *nodes = forest->nodes;
  nodes[forest->node_count] =
      (TreeNode){.count = nodes[left].count + nodes[right].count, .left = left, .right = right};
  return forest->node_count++;
}

// A subtree of n leaves takes 2n - 1 places, so each node's place follows from its parent's.
void tree_finish(CountTree *forest) {
  TreeNode *built = forest->nodes;
  TreeNode *placed = NEW(TreeNode, forest->node_count);
  int32_t *places = NEW(int32_t, forest->node_count);
  places[forest->node_count - 1] = forest->node_count - 1;
  for (int32_t index = forest->node_count - 1; index >= 0; index--) {
    TreeNode node = built[index];
    if (node.count == 1) {
      forest->order[node.first] = index;
    } else {
      built[node.left].first = node.first;
      built[node.right].first = node.first + built[node.left].count;
      node.left = places[node.left] = places[index] - 2 * built[node.right].count;
      node.right = places[node.right] = places[index] - 1;
    }
    placed[places[index]] = node;
  }
  memory_free(places);
  memory_free(built);
  forest->nodes = placed;
}

CountTree tree_chain(int32_t count) {
  CountTree tree = tree_start(count);
  int32_t root = 0;
  for (int32_t input = 1; input < count; input++) {
    root = tree_join(&tree, root, input);
  }
  tree_finish(&tree);
  return tree;
}

static int32_t halve(CountTree *forest, int32_t first, int32_t count) {
  if (count == 1) {
    return first;
  }
  const int32_t left = halve(forest, first, count / 2);
  return tree_join(forest, left, halve(forest, first + count / 2, count - count / 2));
}

CountTree tree_balanced(int32_t count) {
  CountTree tree = tree_start(count);
  halve(&tree, 0, count);
  tree_finish(&tree);
  return tree;
}

int32_t tree_describe(const CountTree *tree, ClauseSink *sink, const CardInput *input) {
  const int32_t first = sink->part_count + 1;
  for (int32_t index = 0; sink->role && index < tree->node_count; index++) {
    const TreeNode *node = &tree->nodes[index];
    const int32_t part = ++sink->part_count, leaf = tree->order[node->first];
    if (node->count > 1) {
      ROLE(sink, 0, "part %d joins parts %d and %d", part, first + node->left, first + node->right);
    }
    for (int32_t i = card_start(input, leaf); node->count == 1 && i < card_start(input, leaf + 1);
         i++) {
      ROLE(sink, 0, "part %d counts %" PRI_COST " for {%d}", part,
           input->weights ? input->weights[i] : 1, input->literals[i]);
    }
  }
  return first;
}

void tree_free(CountTree *tree) {
  memory_free(tree->nodes);
  memory_free(tree->order);
  *tree = (CountTree){0};
}
