// The bound on a weighted sum, on the tree of the counter. It is a generalised totalizer (Joshi,
// Martins and Manquinho, 2015): a node has an output for each sum within the bound that its inputs
// can make, which is true if they weigh that much or more. Where that would take too many clauses,
// each node adds its halves in binary instead.
#include "driver/proof/claim.h"

enum { MOST_PAIRS_PER_INPUT = 4000, SUM_BITS = 54 };

typedef struct {
  Cost *sums; // rising, from 0
  IntVec outputs;
} SumNode;

typedef struct {
  ClauseSink *sink;
  Cost bound;
  int64_t pairs_left; // negative once it has given up
} SumTree;

static int by_cost(const void *left, const void *right) {
  const Cost a = *(const Cost *)left, b = *(const Cost *)right;
  return (a > b) - (a < b);
}

static void node_free(SumNode *node) {
  memory_free(node->sums);
  vec_free(&node->outputs);
}

// A variable for each distinct sum, each implying the one below.
static SumNode make_outputs(SumTree *tree, const SumNode *left, const SumNode *right) {
  SumNode node = {.sums = NEW(Cost, (size_t)left->outputs.count * (size_t)right->outputs.count)};
  size_t count = 0;
  for (int32_t i = 0; i < left->outputs.count; i++) {
    for (int32_t j = 0; j < right->outputs.count; j++) {
      node.sums[count] = left->sums[i] + right->sums[j];
      count += node.sums[count] <= tree->bound;
    }
  }
  qsort(node.sums, count, sizeof *node.sums, by_cost);
  vec_push(&node.outputs, LITERAL_TRUE);
  for (size_t i = 1; i < count; i++) {
    const int32_t last = node.outputs.count - 1;
    if (node.sums[i] > node.sums[last]) {
      node.sums[last + 1] = node.sums[i];
      vec_push(&node.outputs, sink_variable(tree->sink));
      CLAUSE(tree->sink, -node.outputs.at[last + 1], node.outputs.at[last]);
    }
  }
  return node;
}

// The root has no outputs, and only forbids.
static void join(SumTree *tree, const SumNode *left, const SumNode *right, const SumNode *node) {
  for (int32_t i = 0; i < left->outputs.count; i++) {
    for (int32_t j = 0, output = 0; j < right->outputs.count; j++) {
      const Cost sum = left->sums[i] + right->sums[j];
      if (sum > tree->bound) {
        CLAUSE(tree->sink, -left->outputs.at[i], -right->outputs.at[j]);
        break;
      }
      if (node->sums) {
        while (node->sums[output] < sum) {
          output++;
        }
        CLAUSE(tree->sink, -left->outputs.at[i], -right->outputs.at[j], node->outputs.at[output]);
      }
    }
  }
}

static SumNode totalize(SumTree *tree, CountInput *inputs, int32_t count, bool is_root) {
  SumNode node = {0};
  if (count == 1) {
    node.sums = CLONE(Cost, ((Cost[]){0, inputs->weight}), 2);
    vec_append(&node.outputs, (Literal[]){LITERAL_TRUE, inputs->literal}, 2);
    return node;
  }
  const int32_t half = claim_halve(inputs, count);
  SumNode left = totalize(tree, inputs, half, false);
  SumNode right = totalize(tree, inputs + half, count - half, false);
  tree->pairs_left -= (int64_t)left.outputs.count * right.outputs.count;
  if (tree->pairs_left >= 0 && !tree->sink->stopped) {
    node = is_root ? node : make_outputs(tree, &left, &right);
    join(tree, &left, &right, &node);
  }
  node_free(&left);
  node_free(&right);
  return node;
}

// Decided by a dry run on a copy, as a run reorders its inputs.
static bool totalizer_fits(const CountInput *inputs, int32_t count, Cost bound,
                           const Deadline *deadline) {
  CountInput *copy = CLONE(CountInput, inputs, count);
  SumTree tree = {&(ClauseSink){.deadline = deadline}, bound,
                  MIN((int64_t)MOST_PAIRS_PER_INPUT * count, CLAIM_MAX_LITERALS / 10)};
  totalize(&tree, copy, count, true);
  memory_free(copy);
  return tree.pairs_left >= 0;
}

// A number, from its lowest bit.
typedef struct {
  Literal bits[SUM_BITS];
} Binary;

// Returns the sum's bit, and replaces the carry, by the truth table.
static Literal add_bits(ClauseSink *sink, Literal a, Literal b, Literal *carry) {
  const Literal c = *carry;
  *carry = LITERAL_FALSE;
  if ((a == LITERAL_FALSE) + (b == LITERAL_FALSE) + (c == LITERAL_FALSE) >= 2) {
    return a != LITERAL_FALSE ? a : b != LITERAL_FALSE ? b : c;
  }
  const Literal sum = sink_variable(sink);
  *carry = sink_variable(sink);
  for (int32_t row = 0; row < 8; row++) {
    const int32_t ones = (row & 1) + (row >> 1 & 1) + (row >> 2);
    CLAUSE(sink, row & 1 ? -a : a, row & 2 ? -b : b, row & 4 ? -c : c, ones % 2 ? sum : -sum);
  }
  for (int32_t sign = -1; sign <= 1; sign += 2) {
    CLAUSE(sink, sign * a, sign * b, -sign * *carry);
    CLAUSE(sink, sign * a, sign * c, -sign * *carry);
    CLAUSE(sink, sign * b, sign * c, -sign * *carry);
  }
  return sum;
}

// No sum passes COST_MOST, so no carry is lost.
static Binary add_up(ClauseSink *sink, CountInput *inputs, int32_t count) {
  Binary sum;
  if (count == 1 || sink->stopped) {
    for (int32_t bit = 0; bit < SUM_BITS; bit++) {
      sum.bits[bit] = inputs->weight >> bit & 1 ? inputs->literal : LITERAL_FALSE;
    }
    return sum;
  }
  const int32_t half = claim_halve(inputs, count);
  const Binary left = add_up(sink, inputs, half), right = add_up(sink, inputs + half, count - half);
  Literal carry = LITERAL_FALSE;
  for (int32_t bit = 0; bit < SUM_BITS; bit++) {
    sum.bits[bit] = add_bits(sink, left.bits[bit], right.bits[bit], &carry);
  }
  return sum;
}

// The number has no 1 where the bound has a 0, unless it lacks a higher 1 of the bound.
static void compare(ClauseSink *sink, const Binary *number, Cost bound) {
  Literal clause[SUM_BITS];
  for (int32_t bit = SUM_BITS - 1, size = 0; bit >= 0; bit--) {
    clause[size] = -number->bits[bit];
    if (bound >> bit & 1) {
      size++;
    } else {
      sink_clause(sink, clause, size + 1);
    }
  }
}

// Makes false the inputs that pass the bound alone, and keeps the others that weigh anything.
static int32_t keep_weighty(ClauseSink *sink, CountInput *inputs, int32_t count, Cost bound) {
  int32_t kept = 0;
  for (int32_t i = 0; i < count; i++) {
    if (inputs[i].weight > bound) {
      CLAUSE(sink, -inputs[i].literal);
    } else if (inputs[i].weight > 0) {
      inputs[kept++] = inputs[i];
    }
  }
  return kept;
}

static void forbid_all_together(ClauseSink *sink, const CountInput *inputs, int32_t count) {
  IntVec clause = {0};
  for (int32_t i = 0; i < count; i++) {
    vec_push(&clause, -inputs[i].literal);
  }
  sink_clause(sink, clause.at, clause.count);
  vec_free(&clause);
}

void claim_sum_at_most(ProofClaim *claim, CountInput *inputs, int32_t count, Cost bound) {
  ClauseSink *sink = &claim->sink;
  if (bound < 0) {
    CLAUSE(sink, LITERAL_FALSE);
    return;
  }
  count = keep_weighty(sink, inputs, count, bound);
  Cost total = 0, lightest = COST_INFINITE, heaviest = 1;
  for (int32_t i = 0; i < count; i++) {
    total += inputs[i].weight;
    lightest = MIN(lightest, inputs[i].weight);
    heaviest = MAX(heaviest, inputs[i].weight);
  }
  if (total <= bound) {
    return;
  }
  if (total - lightest <= bound) {
    forbid_all_together(sink, inputs, count);
  } else if (lightest == heaviest) {
    claim_at_most(claim, inputs, count, (int32_t)(bound / heaviest));
  } else if (totalizer_fits(inputs, count, bound, sink->deadline)) {
    totalize(&(SumTree){sink, bound, INT64_MAX}, inputs, count, true);
  } else {
    const Binary sum = add_up(sink, inputs, count);
    compare(sink, &sum, bound);
  }
}
