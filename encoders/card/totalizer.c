// The totalizer (Bailleux and Boufkhad) counts in unary along a binary tree. A node's output o[s]
// is implied once s of its inputs are true: for children l and r, and all i + j = s,
//
//   l[i] and r[j] imply o[s].
//
// Each node's count lies between a floor, which is 0 unless an oracle knows better, and a ceiling:
// its parent's less its sibling's floor, or what a smallest cover can hold there. Outputs above the
// ceiling are false, and the rest are made only when a bound needs them. On a chain this is Sinz's
// sequential counter.
#include "encoders/card/totalizer.h"

#include "encoders/card/cards.h"
#include "encoders/card/ceiling.h"

typedef struct {
  int32_t from, to; // empty if from > to
} Range;

typedef struct {
  int32_t floor, ceiling;
  Literal *outputs; // from the floor to the ceiling; 0 until made
  Range wanted;
} Sum;

typedef struct {
  Bounder bounder;
  ClauseSink *sink;
  CountTree tree;
  Sum *sums; // beside the tree's nodes
} Totalizer;

static Literal output(const Sum *sum, int32_t count) {
  return count > sum->ceiling ? LITERAL_FALSE : sum->outputs[count - sum->floor];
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

static void pass_wants_down(Totalizer *totalizer, bool with_ceilings) {
  for (int32_t index = totalizer->tree.node_count - 1; index >= 0; index--) {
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
    left->wanted = any ? share(sum->wanted, left, right) : (Range){INT32_MAX, 0};
    right->wanted = any ? share(sum->wanted, right, left) : (Range){INT32_MAX, 0};
  }
}

// Makes the root's outputs in `wanted`, and all that they rest on.
static void extend(Totalizer *totalizer, Range wanted, bool with_ceilings) {
  totalizer->sums[totalizer->tree.node_count - 1].wanted = wanted;
  pass_wants_down(totalizer, with_ceilings);
  for (int32_t index = 0; index < totalizer->tree.node_count; index++) {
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
        sum->outputs[total - sum->floor] = -sink_variable(totalizer->sink);
        imply_total(totalizer, node, total, output(sum, total));
      }
    }
  }
}

static Literal at_most(Bounder *bounder, int32_t bound) {
  Totalizer *totalizer = CONTAINER_OF(bounder, Totalizer, bounder);
  const Sum *root = &totalizer->sums[totalizer->tree.node_count - 1];
  if (bound < root->floor) {
    return LITERAL_FALSE;
  }
  if (bound >= root->ceiling) {
    return LITERAL_TRUE;
  }
  extend(totalizer, (Range){bound + 1, bound + 1}, false);
  return totalizer->sink->stopped ? LITERAL_TRUE : -output(root, bound + 1);
}

static void destroy(Bounder *bounder) {
  Totalizer *totalizer = CONTAINER_OF(bounder, Totalizer, bounder);
  for (int32_t index = 0; index < totalizer->tree.node_count; index++) {
    free(totalizer->sums[index].outputs);
  }
  free(totalizer->sums);
  tree_free(&totalizer->tree);
  free(totalizer);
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
  free(known);
}

static void start_outputs(Totalizer *totalizer, const Literal *literals) {
  const CountTree *tree = &totalizer->tree;
  for (int32_t index = 0; index < tree->node_count; index++) {
    const TreeNode *node = &tree->nodes[index];
    Sum *sum = &totalizer->sums[index];
    sum->outputs = NEW(Literal, sum->ceiling - sum->floor + 1);
    sum->outputs[0] = LITERAL_TRUE;
    if (sum->floor > 0) {
      sum->outputs[0] = sink_variable(totalizer->sink);
      CLAUSE(totalizer->sink, sum->outputs[0]);
    } else if (node->count == 1 && sum->ceiling == 0) {
      CLAUSE(totalizer->sink, -literals[tree->order[node->first]]);
    } else if (node->count == 1) {
      sum->outputs[1] = literals[tree->order[node->first]];
    }
  }
}

// Takes the tree.
static Bounder *encode_along(CountTree tree, ClauseSink *sink, const CardInput *input, int32_t k) {
  Totalizer *totalizer = NEW(Totalizer, 1);
  *totalizer = (Totalizer){{at_most, destroy}, sink, tree, NEW(Sum, tree.node_count)};
  set_floors(totalizer, input->oracle);
  set_ceilings(totalizer, input, k);
  const int32_t least = totalizer->sums[tree.node_count - 1].floor;
  if (least > 0) {
    sink_family(sink, "each region holds at least its optimum");
  }
  start_outputs(totalizer, input->literals);
  if (least > k) {
    CLAUSE(sink, -output(&totalizer->sums[tree.node_count - 1], least));
  }
  sink_family(sink, "unary counters: i true in one part and j in the other imply i + j in both, "
                    "and none passes the bound");
  extend(totalizer, (Range){INT32_MAX, 0}, true);
  return &totalizer->bounder;
}

Bounder *totalizer_open(ClauseSink *sink, const Literal *literals, int32_t count) {
  const CardInput input = {.literals = literals, .count = count};
  return encode_along(tree_balanced(count), sink, &input, count);
}

static Bounder *encode_sequential(ClauseSink *sink, const CardInput *input, int32_t k) {
  const CardInput without_regions = {.literals = input->literals, .count = input->count};
  return encode_along(tree_chain(input->count), sink, &without_regions, k);
}

static Bounder *encode_balanced(ClauseSink *sink, const CardInput *input, int32_t k) {
  const CardInput plain = {.literals = input->literals, .count = input->count, .oracle = input->oracle};
  return encode_along(tree_balanced(input->count), sink, &plain, k);
}

static Bounder *encode_geometric(ClauseSink *sink, const CardInput *input, int32_t k) {
  return encode_along(tree_geometric(input), sink, input, k);
}

static double estimate_sequential(int32_t count, int32_t k) {
  return (2.0 * k + 1) * count;
}

static double estimate_balanced(int32_t count, int32_t k) {
  double clauses = k + 2;
  for (int64_t nodes = 2; nodes < count; nodes *= 2) {
    const double child = MIN((double)count / (double)nodes / 2, k);
    const double excess = MAX(2 * child - k - 1, 0);
    clauses += (double)nodes * (child * (child + 2) - excess * (excess + 1) / 2);
  }
  return clauses;
}

const Card sequential_card = {
    .name = "sequential",
    .description = "a unary count after each input (Sinz)",
    .growth = "n k",
    .propagates = true,
    .encode = encode_sequential,
    .estimate = estimate_sequential,
};

const Card totalizer_card = {
    .name = "totalizer",
    .description = "unary counts along a balanced tree (Bailleux and Boufkhad)",
    .growth = "n k",
    .propagates = true,
    .encode = encode_balanced,
    .estimate = estimate_balanced,
};

const Card geometric_card = {
    .name = "geometric",
    .description = "a totalizer whose nodes count compact regions of the puzzle",
    .growth = "n k",
    .propagates = true,
    .encode = encode_geometric,
    .estimate = estimate_balanced,
};
