// Three encodings that are the one totalizer along three trees. On a chain it is Sinz's sequential
// counter. Only the geometric tree makes use of what is known about a cover.
#include "encoders/card/cards.h"
#include "encoders/card/totalizer.h"

static Bounder *encode_sequential(ClauseSink *sink, const CardInput *input, Cost k) {
  CardInput plain = *input;
  plain.oracle = NULL;
  plain.smallest_cover = false;
  return totalizer_bounder(totalizer_new(tree_chain(input->count), sink, &plain, k));
}

static Bounder *encode_balanced(ClauseSink *sink, const CardInput *input, Cost k) {
  CardInput plain = *input;
  plain.smallest_cover = false;
  return totalizer_bounder(totalizer_new(tree_balanced(input->count), sink, &plain, k));
}

static Bounder *encode_geometric(ClauseSink *sink, const CardInput *input, Cost k) {
  return totalizer_bounder(totalizer_new(tree_geometric(input), sink, input, k));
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

static double estimate_weighted_chain(const SumShape *shape) {
  return (shape->inputs + shape->literals) * shape_totals(shape, shape->inputs);
}

// The root has few clauses, but its totals are listed too.
static double estimate_weighted_tree(const SumShape *shape) {
  double clauses = shape->literals + shape_totals(shape, shape->inputs);
  for (int64_t nodes = 2; (double)nodes < shape->inputs; nodes *= 2) {
    const double child = shape_totals(shape, shape->inputs / (double)nodes / 2);
    clauses += (double)nodes * child * child;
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
    .estimate_weighted = estimate_weighted_chain,
};

const Card totalizer_card = {
    .name = "totalizer",
    .description = "unary counts along a balanced tree (Bailleux and Boufkhad)",
    .growth = "n k",
    .propagates = true,
    .uses_regions = true,
    .encode = encode_balanced,
    .estimate = estimate_balanced,
    .estimate_weighted = estimate_weighted_tree,
};

const Card geometric_card = {
    .name = "geometric",
    .description = "a totalizer whose nodes count compact regions of the puzzle",
    .growth = "n k",
    .propagates = true,
    .uses_regions = true,
    .encode = encode_geometric,
    .estimate = estimate_balanced,
    .estimate_weighted = estimate_weighted_tree,
};
