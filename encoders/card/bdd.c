// The constraint's reduced decision diagram, in two clauses a node (Abio, Nieuwenhuis, Oliveras and
// Rodriguez-Carbonell). Node n[i][b] says that at most b of the inputs from x[i] on are true:
//
//   n[i][b] implies n[i + 1][b];   n[i][b] and x[i] imply n[i + 1][b - 1].
//
// A bound is a root n[0][b]. The nodes with the same i + b form a diagonal, and root b reaches the
// diagonals from b to the last, so a lower bound only adds those before the first so far.
#include "encoders/card/bdd_weighted.h"
#include "encoders/card/cards.h"

typedef struct {
  Bounder bounder;
  ClauseSink *sink;
  Literal *inputs;
  int32_t count, k;
  int32_t first;      // diagonal
  Literal *diagonals; // each one's node for b = 0; the others are the next variables
} CountingBdd;

static Literal node(const CountingBdd *diagram, int32_t level, int32_t budget) {
  if (budget < 0) {
    return LITERAL_FALSE;
  }
  const int32_t diagonal = level + budget;
  return diagonal >= diagram->count ? LITERAL_TRUE : diagram->diagonals[diagonal] + budget;
}

static Literal at_most(Bounder *bounder, Cost bound) {
  CountingBdd *diagram = CONTAINER_OF(bounder, CountingBdd, bounder);
  ClauseSink *sink = diagram->sink;
  while (diagram->first > bound && !sink->stopped) {
    const int32_t diagonal = --diagram->first;
    diagram->diagonals[diagonal] = sink->variable_count + 1;
    for (int32_t budget = 0; budget <= MIN(diagonal, diagram->k); budget++) {
      const int32_t level = diagonal - budget;
      const Literal here = sink_variable(sink);
      ROLE(sink, here, "from {%d} on, at most %d are true", diagram->inputs[level], budget);
      CLAUSE(sink, -here, node(diagram, level + 1, budget));
      CLAUSE(sink, -here, -diagram->inputs[level], node(diagram, level + 1, budget - 1));
    }
  }
  return sink->stopped ? LITERAL_TRUE : node(diagram, 0, (int32_t)bound);
}

static void destroy(Bounder *bounder) {
  CountingBdd *diagram = CONTAINER_OF(bounder, CountingBdd, bounder);
  memory_free(diagram->inputs);
  memory_free(diagram->diagonals);
  memory_free(diagram);
}

static Bounder *encode(ClauseSink *sink, const CardInput *input, Cost k) {
  if (input->weights) {
    return bdd_weighted(sink, input, k);
  }
  sink_family(sink, "a decision diagram: each true input takes one from the budget for the rest");
  CountingBdd *diagram = NEW(CountingBdd, 1);
  *diagram = (CountingBdd){.bounder = {at_most, destroy},
                           .sink = sink,
                           .inputs = CLONE(Literal, input->literals, input->count),
                           .count = input->count,
                           .k = (int32_t)k,
                           .first = input->count,
                           .diagonals = NEW(Literal, input->count)};
  CLAUSE(sink, at_most(&diagram->bounder, k));
  return &diagram->bounder;
}

// With the diagonals that lower bounds add.
static double estimate(int32_t count, int32_t k) {
  return (2.0 * count - k) * (k + 1);
}

const Card bdd_card = {
    .name = "bdd",
    .description = "a binary decision diagram of the budget left (Abio and others)",
    .growth = "n k",
    .propagates = true,
    .encode = encode,
    .estimate = estimate,
    .estimate_weighted = bdd_weighted_estimate,
};
