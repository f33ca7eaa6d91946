// The totalizer (Bailleux and Boufkhad) counts in unary along a binary tree. A node's output o[s]
// is implied once s of its inputs are true: for children l and r, and all i + j = s,
//
//   l[i] and r[j] imply o[s].
//
// Each node's count lies between a floor, which an oracle or a search may raise from 0, and a
// ceiling: its parent's less its sibling's floor, or what a smallest cover can hold there. Outputs
// above the ceiling are false, and the rest are made only when a bound needs them.
#include "encoders/card/totalizer.h"

#include "encoders/card/ceiling.h"

typedef struct {
  int32_t from, to; // empty if from > to
} Range;

#define NOTHING ((Range){INT32_MAX, 0})

typedef struct {
  int32_t floor, ceiling;
  Literal *outputs; // by count, up to the ceiling; 0 until made
  Range wanted;
} Sum;

struct Totalizer {
  Bounder bounder;
  ClauseSink *sink;
  CountTree tree;
  Sum *sums; // beside the tree's nodes
};

static Literal output(const Sum *sum, int32_t count) {
  return count > sum->ceiling ? LITERAL_FALSE : sum->outputs[count];
}

// The counts of one child that can make up the parent's `totals` with some count of the other.
static Range share(Range totals, const Sum *child, const Sum *other) {
  return (Range){MAX(totals.from - other->ceiling, child->floor),
                 MIN(totals.to - other->floor, child->ceiling)};
}

static void imply_total(const Totalizer *totalizer, const TreeNode *node, int32_t total,
                        Literal implied) {
  const Sum *left = &totalizer->sums[node->left];
  const Sum *right = &totalizer->sums[node->right];
  const Range counts = share((Range){total, total}, left, right);
  for (int32_t i = counts.from; i <= counts.to; i++) {
    CLAUSE(totalizer->sink, -output(left, i), -output(right, total - i), implied);
  }
}

static int32_t first_below(const Totalizer *totalizer, int32_t top) {
  return top - 2 * (totalizer->tree.nodes[top].count - 1);
}

static void pass_wants_down(Totalizer *totalizer, int32_t top, bool with_ceilings) {
  for (int32_t index = top; index >= first_below(totalizer, top); index--) {
    const TreeNode *node = &totalizer->tree.nodes[index];
    if (node->count == 1) {
      continue;
    }
    Sum *sum = &totalizer->sums[index];
    Sum *left = &totalizer->sums[node->left];
    Sum *right = &totalizer->sums[node->right];
    if (with_ceilings && sum->ceiling < left->ceiling + right->ceiling) {
      sum->wanted = (Range){MIN(sum->wanted.from, sum->ceiling + 1), sum->ceiling + 1};
    }
    const bool any = sum->wanted.from <= sum->wanted.to;
    left->wanted = any ? share(sum->wanted, left, right) : NOTHING;
    right->wanted = any ? share(sum->wanted, right, left) : NOTHING;
  }
}

// Makes a node's outputs in `wanted`, and all that they rest on.
static void extend(Totalizer *totalizer, int32_t top, Range wanted, bool with_ceilings) {
  totalizer->sums[top].wanted = wanted;
  pass_wants_down(totalizer, top, with_ceilings);
  for (int32_t index = first_below(totalizer, top); index <= top; index++) {
    const TreeNode *node = &totalizer->tree.nodes[index];
    const Sum *sum = &totalizer->sums[index];
    for (int32_t total = sum->wanted.from; node->count > 1 && total <= sum->wanted.to; total++) {
      if (totalizer->sink->stopped) {
        return;
      }
      if (total > sum->ceiling) {
        imply_total(totalizer, node, total, LITERAL_FALSE);
      } else if (!output(sum, total)) {
        // Negative, as solvers that try "true" first then try low counts first.
        sum->outputs[total] = -sink_variable(totalizer->sink);
        imply_total(totalizer, node, total, output(sum, total));
      }
    }
  }
}

static Literal node_at_most(Totalizer *totalizer, int32_t index, int32_t bound) {
  const Sum *sum = &totalizer->sums[index];
  if (bound < sum->floor) {
    return LITERAL_FALSE;
  }
  if (bound >= sum->ceiling) {
    return LITERAL_TRUE;
  }
  extend(totalizer, index, (Range){bound + 1, bound + 1}, false);
  return totalizer->sink->stopped ? LITERAL_TRUE : -output(sum, bound + 1);
}

static Literal at_most(Bounder *bounder, Cost bound) {
  Totalizer *totalizer = CONTAINER_OF(bounder, Totalizer, bounder);
  return node_at_most(totalizer, totalizer->tree.node_count - 1, cost_as_count(bound));
}

static void destroy(Bounder *bounder) {
  Totalizer *totalizer = CONTAINER_OF(bounder, Totalizer, bounder);
  for (int32_t index = 0; index < totalizer->tree.node_count; index++) {
    memory_free(totalizer->sums[index].outputs);
  }
  memory_free(totalizer->sums);
  tree_free(&totalizer->tree);
  memory_free(totalizer);
}

static void set_floors(Totalizer *totalizer, RegionOracle *oracle) {
  const CountTree *tree = &totalizer->tree;
  for (int32_t index = 0; oracle && index < tree->node_count; index++) {
    const TreeNode *node = &tree->nodes[index];
    if (node->count > 1) {
      const int32_t parts = totalizer->sums[node->left].floor + totalizer->sums[node->right].floor;
      const int32_t whole = oracle->least(oracle, tree->order + node->first, node->count);
      totalizer->sums[index].floor = MIN(MAX(parts, whole), node->count);
    }
  }
}

static void set_ceilings(Totalizer *totalizer, const CardInput *input, int32_t k) {
  const CountTree *tree = &totalizer->tree;
  Sum *sums = totalizer->sums;
  int32_t *known = input->smallest_cover ? ceilings_of_cover(tree, input->groups) : NULL;
  sums[tree->node_count - 1].ceiling = k;
  for (int32_t index = tree->node_count - 1; index >= 0; index--) {
    const TreeNode *node = &tree->nodes[index];
    Sum *sum = &sums[index];
    sum->ceiling = MAX(MIN(sum->ceiling, known ? known[index] : node->count), sum->floor);
    if (node->count > 1) {
      sums[node->left].ceiling = sum->ceiling - sums[node->right].floor;
      sums[node->right].ceiling = sum->ceiling - sums[node->left].floor;
    }
  }
  memory_free(known);
}

static void start_outputs(Totalizer *totalizer, const Literal *literals) {
  const CountTree *tree = &totalizer->tree;
  for (int32_t index = 0; index < tree->node_count; index++) {
    const TreeNode *node = &tree->nodes[index];
    Sum *sum = &totalizer->sums[index];
    sum->outputs = NEW(Literal, sum->ceiling + 1);
    sum->outputs[0] = LITERAL_TRUE;
    if (sum->floor > 0) {
      sum->outputs[sum->floor] = sink_variable(totalizer->sink);
      CLAUSE(totalizer->sink, sum->outputs[sum->floor]);
    } else if (node->count == 1 && sum->ceiling == 0) {
      CLAUSE(totalizer->sink, -literals[tree->order[node->first]]);
    } else if (node->count == 1) {
      sum->outputs[1] = literals[tree->order[node->first]];
    }
  }
}

Totalizer *totalizer_new(CountTree tree, ClauseSink *sink, const CardInput *input, int32_t k) {
  Totalizer *totalizer = NEW(Totalizer, 1);
  *totalizer = (Totalizer){{at_most, destroy}, sink, tree, NEW(Sum, tree.node_count)};
  const int32_t root = tree.node_count - 1;
  set_floors(totalizer, input->oracle);
  set_ceilings(totalizer, input, k);
  const int32_t floor = totalizer_floor(totalizer);
  if (floor > 0) {
    sink_family(sink, "each region holds at least its optimum");
  }
  start_outputs(totalizer, input->literals);
  if (floor > k) {
    CLAUSE(sink, -output(&totalizer->sums[root], floor));
  }
  sink_family(sink, "unary counters: i true in one part and j in the other imply i + j in both, "
                    "and none passes its bound");
  extend(totalizer, root, NOTHING, true);
  return totalizer;
}

Bounder *totalizer_bounder(Totalizer *totalizer) {
  return &totalizer->bounder;
}

Bounder *totalizer_open(ClauseSink *sink, const Literal *literals, int32_t count) {
  const CardInput input = {.literals = literals, .count = count};
  return totalizer_bounder(totalizer_new(tree_balanced(count), sink, &input, count));
}

const CountTree *totalizer_tree(const Totalizer *totalizer) {
  return &totalizer->tree;
}

int32_t totalizer_floor(const Totalizer *totalizer) {
  return totalizer->sums[totalizer->tree.node_count - 1].floor;
}

Literal totalizer_at_floor(Totalizer *totalizer, int32_t node) {
  return node_at_most(totalizer, node, totalizer->sums[node].floor);
}

// Raises the floors from the node up to `top`.
static void raise_floors(Totalizer *totalizer, int32_t top, int32_t node) {
  const TreeNode *above = &totalizer->tree.nodes[top];
  Sum *sums = totalizer->sums;
  int32_t floor = sums[top].floor + 1;
  if (top != node) {
    raise_floors(totalizer, node <= above->left ? above->left : above->right, node);
    floor = sums[above->left].floor + sums[above->right].floor;
  }
  if (floor > sums[top].floor) {
    sums[top].floor = floor;
    sums[top].outputs[floor] = LITERAL_TRUE;
  }
}

void totalizer_raise_floor(Totalizer *totalizer, int32_t node) {
  CLAUSE(totalizer->sink, -totalizer_at_floor(totalizer, node));
  raise_floors(totalizer, totalizer->tree.node_count - 1, node);
}
