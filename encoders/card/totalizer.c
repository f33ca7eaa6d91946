// The totalizer (Bailleux and Boufkhad) counts in unary along a binary tree. A node's output o[s]
// is implied once s of its inputs are true: for children l and r, and all i + j = s,
//
//   l[i] and r[j] imply o[s].
//
// Each node's count lies between a floor, which an oracle or a search may raise from 0, and a
// ceiling: its parent's less its sibling's floor, or what a smallest cover can hold there. Outputs
// above the ceiling are false, and the rest are made only when a bound needs them.
//
// With weights it is the generalised totalizer (Joshi, Martins and Manquinho): a node has outputs
// only for the totals that it can take, and s - i is rounded up to one of those.
#include "encoders/card/totalizer.h"

#include "encoders/card/ceiling.h"
#include "encoders/card/totals.h"

typedef struct {
  Cost from, to; // empty if from > to
} Range;

#define NOTHING ((Range){COST_INFINITE, 0})

typedef struct {
  Cost floor, ceiling;
  Totals totals;    // up to the ceiling
  Literal *outputs; // beside the totals; 0 until made
  Range wanted;
} Count;

struct Totalizer {
  Bounder bounder;
  ClauseSink *sink;
  CountTree tree;
  Count *sums; // beside the tree's nodes
  int32_t first_part;
};

// For a total up to the ceiling.
static Literal *output_place(const Count *sum, Cost total) {
  return &sum->outputs[totals_rank(&sum->totals, total)];
}

static Literal new_output(const Totalizer *totalizer, const Count *sum, Cost total, int32_t sign) {
  const Literal literal = sign * sink_variable(totalizer->sink);
  ROLE(totalizer->sink, literal, "part %d counts at least %" PRI_COST,
       totalizer->first_part + (int32_t)(sum - totalizer->sums), total);
  return literal;
}

static Literal output(const Count *sum, Cost total) {
  return total > sum->ceiling ? LITERAL_FALSE : *output_place(sum, total);
}

// To a total that the node can take, if there is one.
static Cost round_up(const Count *sum, Cost total) {
  return total > sum->ceiling || total < 0
             ? total
             : totals_at(&sum->totals, totals_rank(&sum->totals, total));
}

// The totals of one child that can make up the parent's `totals` with some total of the other.
static Range share(Range totals, const Count *child, const Count *other) {
  return (Range){round_up(child, MAX(totals.from - other->ceiling, child->floor)),
                 round_up(child, MIN(totals.to - other->floor, child->ceiling))};
}

static void imply_total(const Totalizer *totalizer, const TreeNode *node, Cost total,
                        Literal implied) {
  const Count *left = &totalizer->sums[node->left];
  const Count *right = &totalizer->sums[node->right];
  const Range parts = share((Range){total, total}, left, right);
  Cost previous = -1;
  for (Cost part = parts.from; part <= parts.to; part = round_up(left, part + 1)) {
    const Cost rest = round_up(right, MAX(total - part, right->floor));
    if (rest != previous) { // else the clause with the smaller part says more
      CLAUSE(totalizer->sink, -output(left, part), -output(right, rest), implied);
    }
    previous = rest;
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
    Count *sum = &totalizer->sums[index];
    Count *left = &totalizer->sums[node->left];
    Count *right = &totalizer->sums[node->right];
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
    const Count *sum = &totalizer->sums[index];
    for (Cost total = round_up(sum, sum->wanted.from); node->count > 1 && total <= sum->wanted.to;
         total = round_up(sum, total + 1)) {
      if (totalizer->sink->stopped) {
        return;
      }
      if (total > sum->ceiling) {
        imply_total(totalizer, node, total, LITERAL_FALSE);
      } else if (!output(sum, total)) {
        // Negative, as solvers that try "true" first then try low counts first.
        *output_place(sum, total) = new_output(totalizer, sum, total, -1);
        imply_total(totalizer, node, total, output(sum, total));
      }
    }
  }
}

static Literal node_at_most(Totalizer *totalizer, int32_t index, Cost bound) {
  const Count *sum = &totalizer->sums[index];
  if (bound < sum->floor) {
    return LITERAL_FALSE;
  }
  if (bound >= sum->ceiling) {
    return LITERAL_TRUE;
  }
  const Cost excess = round_up(sum, bound + 1);
  extend(totalizer, index, (Range){excess, excess}, false);
  return totalizer->sink->stopped ? LITERAL_TRUE : -output(sum, excess);
}

static Literal at_most(Bounder *bounder, Cost bound) {
  Totalizer *totalizer = CONTAINER_OF(bounder, Totalizer, bounder);
  return node_at_most(totalizer, totalizer->tree.node_count - 1, bound);
}

static void destroy(Bounder *bounder) {
  Totalizer *totalizer = CONTAINER_OF(bounder, Totalizer, bounder);
  for (int32_t index = 0; index < totalizer->tree.node_count; index++) {
    memory_free(totalizer->sums[index].outputs);
    memory_free(totalizer->sums[index].totals.at);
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
      const Cost parts = totalizer->sums[node->left].floor + totalizer->sums[node->right].floor;
      const Cost whole = oracle->least(oracle, tree->order + node->first, node->count);
      totalizer->sums[index].floor = MIN(MAX(parts, whole), node->count);
    }
  }
}

static void set_ceilings(Totalizer *totalizer, const CardInput *input, Cost k) {
  const CountTree *tree = &totalizer->tree;
  Count *sums = totalizer->sums;
  int32_t *known = input->smallest_cover ? ceilings_of_cover(tree, input->groups) : NULL;
  sums[tree->node_count - 1].ceiling = k;
  for (int32_t index = tree->node_count - 1; index >= 0; index--) {
    const TreeNode *node = &tree->nodes[index];
    Count *sum = &sums[index];
    sum->ceiling = MAX(MIN(sum->ceiling, known ? known[index] : node->count), sum->floor);
    sum->totals = totals_up_to(sum->ceiling);
    if (node->count > 1) {
      sums[node->left].ceiling = sum->ceiling - sums[node->right].floor;
      sums[node->right].ceiling = sum->ceiling - sums[node->left].floor;
    }
  }
  memory_free(known);
}

static void set_weighted_totals(Totalizer *totalizer, const CardInput *input, Cost k) {
  const CountTree *tree = &totalizer->tree;
  Count *sums = totalizer->sums;
  for (int32_t index = 0; index < tree->node_count; index++) {
    const TreeNode *node = &tree->nodes[index];
    const int32_t leaf = tree->order[node->first], first = card_start(input, leaf);
    sums[index].totals =
        node->count == 1
            ? totals_of_weights(input->weights + first, card_start(input, leaf + 1) - first)
            : totals_of_sums(&sums[node->left].totals, &sums[node->right].totals, k);
    sums[index].ceiling = sums[index].totals.most;
  }
}

// An output is implied by the literals of its weight and by the output above. If that is just one
// literal, it serves as the output.
static void start_leaf(const Totalizer *totalizer, const Count *sum, const CardInput *input,
                       int32_t leaf) {
  ClauseSink *sink = totalizer->sink;
  const int32_t first = card_start(input, leaf);
  Literal above = LITERAL_FALSE;
  for (int32_t i = card_start(input, leaf + 1) - 1; i >= first; i--) {
    const Cost weight = input->weights ? input->weights[i] : 1;
    if (!output(sum, weight)) {
      const bool alone = above == LITERAL_FALSE &&
                         (i == first || !input->weights || input->weights[i - 1] < weight);
      *output_place(sum, weight) =
          alone ? input->literals[i] : new_output(totalizer, sum, weight, -1);
      CLAUSE(sink, -above, output(sum, weight));
    }
    above = output(sum, weight);
    CLAUSE(sink, -input->literals[i], above);
  }
}

static void start_outputs(Totalizer *totalizer, const CardInput *input) {
  const CountTree *tree = &totalizer->tree;
  for (int32_t index = 0; index < tree->node_count; index++) {
    const TreeNode *node = &tree->nodes[index];
    Count *sum = &totalizer->sums[index];
    sum->outputs = NEW(Literal, sum->totals.count);
    sum->outputs[0] = LITERAL_TRUE;
    if (sum->floor > 0) {
      sum->outputs[sum->floor] = new_output(totalizer, sum, sum->floor, 1);
      CLAUSE(totalizer->sink, sum->outputs[sum->floor]);
    } else if (node->count == 1) {
      start_leaf(totalizer, sum, input, tree->order[node->first]);
    }
  }
}

Totalizer *totalizer_new(CountTree tree, ClauseSink *sink, const CardInput *input, Cost k) {
  Totalizer *totalizer = NEW(Totalizer, 1);
  *totalizer = (Totalizer){{at_most, destroy},
                           sink,
                           tree,
                           NEW(Count, tree.node_count),
                           tree_describe(&tree, sink, input)};
  const int32_t root = tree.node_count - 1;
  if (input->weights) {
    set_weighted_totals(totalizer, input, k);
  } else {
    set_floors(totalizer, input->oracle);
    set_ceilings(totalizer, input, k);
  }
  const Cost floor = totalizer_floor(totalizer);
  if (floor > 0) {
    sink_family(sink, "each region holds at least its optimum");
  }
  start_outputs(totalizer, input);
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

Cost totalizer_floor(const Totalizer *totalizer) {
  return totalizer->sums[totalizer->tree.node_count - 1].floor;
}

Literal totalizer_at_floor(Totalizer *totalizer, int32_t node) {
  return node_at_most(totalizer, node, totalizer->sums[node].floor);
}

// Raises the floors from the node up to `top`.
static void raise_floors(Totalizer *totalizer, int32_t top, int32_t node) {
  const TreeNode *above = &totalizer->tree.nodes[top];
  Count *sums = totalizer->sums;
  Cost floor = round_up(&sums[top], sums[top].floor + 1);
  if (top != node) {
    raise_floors(totalizer, node <= above->left ? above->left : above->right, node);
    floor = sums[above->left].floor + sums[above->right].floor;
  }
  if (floor > sums[top].floor) {
    sums[top].floor = floor;
    *output_place(&sums[top], floor) = LITERAL_TRUE;
  }
}

void totalizer_raise_floor(Totalizer *totalizer, int32_t node) {
  CLAUSE(totalizer->sink, -totalizer_at_floor(totalizer, node));
  raise_floors(totalizer, totalizer->tree.node_count - 1, node);
}
