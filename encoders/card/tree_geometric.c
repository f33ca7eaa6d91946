// Halves the longer side of the inputs' bounding box, again and again.
#include "encoders/card/tree.h"

static int32_t split(CountTree *tree, const Point *at, int32_t first, int32_t count) {
  if (count == 1) {
    return tree_leaf(tree, first);
  }
  int32_t *order = tree->order + first;
  Point low = at[order[0]];
  Point high = low;
  for (int32_t i = 1; i < count; i++) {
    low = (Point){MIN(low.x, at[order[i]].x), MIN(low.y, at[order[i]].y)};
    high = (Point){MAX(high.x, at[order[i]].x), MAX(high.y, at[order[i]].y)};
  }
  const bool wide = high.x - low.x >= high.y - low.y;
  int32_t size = 0;
  for (int32_t i = 0; i < count; i++) {
    const int32_t input = order[i];
    if (wide ? 2 * at[input].x <= low.x + high.x : 2 * at[input].y <= low.y + high.y) {
      order[i] = order[size];
      order[size++] = input;
    }
  }
  size = size == count ? count / 2 : size;
  const int32_t left = split(tree, at, first, size);
  return tree_join(tree, left, split(tree, at, first + size, count - size));
}

CountTree tree_geometric(const CardInput *input) {
  if (!input->at) {
    return tree_balanced(input->count);
  }
  CountTree tree = tree_start(input->count);
  split(&tree, input->at, 0, input->count);
  return tree;
}
