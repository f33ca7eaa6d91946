// The reduced decision diagram of a weighted sum (Abio, Nieuwenhuis, Oliveras and
// Rodriguez-Carbonell), with a level for each input. Node n[i][b] says that the inputs from the
// i-th on add up to at most b. For each literal x of that input, with its weight w:
//
//   n[i][b] implies n[i + 1][b];   n[i][b] and x imply n[i + 1][b - w].
//
// Budgets that allow the same choices form an interval, and share a node.
#include "encoders/card/bdd_weighted.h"

#include <string.h>

typedef struct {
  Cost from, to;
  Literal literal;
} Node;

typedef struct {
  Node *nodes; // by rising budget, from the constant false to the constant true
  int32_t count;
  size_t capacity;
  int32_t first, end; // its literals
  Cost wanted;        // the budget whose node is being made
} Level;

typedef struct {
  Bounder bounder;
  ClauseSink *sink;
  Literal *literals;
  Cost *weights;
  Level *levels;
  int32_t level_count;
} WeightedBdd;

// Beyond every budget, with room to add a weight.
#define ENDLESS (COST_INFINITE / 2)

static int32_t place_of(const Level *level, Cost budget) {
  int32_t low = 0, high = level->count - 1;
  while (low < high) {
    const int32_t middle = low + (high - low) / 2;
    if (level->nodes[middle].to < budget) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static const Node *find(const Level *level, Cost budget) {
  const Node *node = &level->nodes[place_of(level, budget)];
  return node->from <= budget ? node : NULL;
}

static void insert(Level *level, int32_t place, Node node) {
  RESERVE(Node, level->nodes, level->capacity, level->count + 1);
  memmove(level->nodes + place + 1, level->nodes + place,
          (size_t)(level->count++ - place) * sizeof node);
  level->nodes[place] = node;
}

// Makes the level's wanted node. False if a child is missing, which the next level then wants.
static bool make_node(WeightedBdd *diagram, Level *level) {
  Level *below = level + 1;
  Node node = {-ENDLESS, ENDLESS, 0};
  Literal unspent = 0, spent = 0;
  for (int32_t i = level->first - 1; i < level->end; i++) {
    const Cost weight = i < level->first ? 0 : diagram->weights[i];
    const Node *child = find(below, below->wanted = level->wanted - weight);
    if (!child) {
      return false;
    }
    node = (Node){MAX(node.from, child->from + weight), MIN(node.to, child->to + weight), 0};
    spent = child->literal;
    unspent = unspent ? unspent : spent;
  }
  node.literal = spent == unspent ? unspent : sink_variable(diagram->sink);
  if (node.literal != unspent) {
    ROLE(diagram->sink, node.literal, "from {%d} on, the sum is at most %" PRI_COST,
         diagram->literals[level->first], node.from);
  }
  CLAUSE(diagram->sink, -node.literal, unspent);
  for (int32_t i = level->first; i < level->end; i++) {
    const Literal child = find(below, level->wanted - diagram->weights[i])->literal;
    if (child != unspent) {
      CLAUSE(diagram->sink, -node.literal, -diagram->literals[i], child);
    }
  }
  insert(level, place_of(level, level->wanted), node);
  return true;
}

// Depth first, with the levels as the stack.
static Literal at_most(Bounder *bounder, Cost bound) {
  WeightedBdd *diagram = CONTAINER_OF(bounder, WeightedBdd, bounder);
  Level *top = diagram->levels;
  top->wanted = bound;
  for (int32_t depth = find(top, bound) ? -1 : 0; depth >= 0 && !diagram->sink->stopped;) {
    depth += make_node(diagram, top + depth) ? -1 : 1;
  }
  return diagram->sink->stopped ? LITERAL_TRUE : find(top, bound)->literal;
}

static void destroy(Bounder *bounder) {
  WeightedBdd *diagram = CONTAINER_OF(bounder, WeightedBdd, bounder);
  for (int32_t i = 0; i < diagram->level_count; i++) {
    memory_free(diagram->levels[i].nodes);
  }
  memory_free(diagram->levels);
  memory_free(diagram->weights);
  memory_free(diagram->literals);
  memory_free(diagram);
}

Bounder *bdd_weighted(ClauseSink *sink, const CardInput *input, Cost k) {
  sink_family(sink,
              "a decision diagram: a true input takes its weight from the budget for the rest");
  const int32_t literal_count = card_start(input, input->count);
  WeightedBdd *diagram = NEW(WeightedBdd, 1);
  *diagram = (WeightedBdd){.bounder = {at_most, destroy},
                           .sink = sink,
                           .literals = CLONE(Literal, input->literals, literal_count),
                           .weights = CLONE(Cost, input->weights, literal_count),
                           .levels = NEW(Level, input->count + 1),
                           .level_count = input->count + 1};
  Cost rest = 0;
  for (int32_t i = input->count; i >= 0; i--) {
    Level *level = &diagram->levels[i];
    if (i < input->count) {
      level->first = card_start(input, i);
      level->end = card_start(input, i + 1);
      rest += card_weight(input, i);
    }
    insert(level, 0, (Node){-ENDLESS, -1, LITERAL_FALSE});
    insert(level, 1, (Node){rest, ENDLESS, LITERAL_TRUE});
  }
  CLAUSE(sink, at_most(&diagram->bounder, k));
  return &diagram->bounder;
}

// A level is no wider than the totals above it, or those below.
double bdd_weighted_estimate(const SumShape *shape) {
  enum { SAMPLES = 16 };
  double width = 0;
  for (int32_t i = 0; i < SAMPLES; i++) {
    width += shape_totals(shape, shape->inputs / 2 * (i + 1) / SAMPLES) / SAMPLES;
  }
  return (shape->inputs + shape->literals) * width;
}
