// Counters: encodings of "these inputs add up to at most k". Callers go through encoders/pb/sum.h,
// which brings any sum into the form that is asked for here.
#pragma once

#include "core/cnf.h"

typedef struct {
  const Literal *literals; // may repeat or oppose each other
  int32_t count;           // of inputs
  const Point *at;         // their positions; may be NULL
  RegionOracle *oracle;    // may be NULL, and is with weights
  const Lists *groups;     // indices of inputs that share a constraint; may be NULL
  // There are no weights, the only other constraints are that each group has a true literal, and
  // solutions that are not smallest may be lost.
  bool smallest_cover;
  const Cost *weights; // beside the literals, from 1 to k; NULL where each is 1
  // NULL where each input is one literal. Else input i is the literals from starts[i] up to
  // starts[i + 1], by rising weight. No solution needs more than one of them to be true.
  const int32_t *starts;
} CardInput;

// The index of an input's first literal, or for `count`, the number of literals.
static inline int32_t card_start(const CardInput *input, int32_t index) {
  return input->starts ? input->starts[index] : index;
}

// The most that an input adds.
static inline Cost card_weight(const CardInput *input, int32_t index) {
  return input->weights ? input->weights[card_start(input, index + 1) - 1] : 1;
}

Cost card_total(const CardInput *input);

// What a weighted counter's size is estimated from.
typedef struct {
  double inputs, literals, distinct_weights, total, k;
} SumShape;

// About how many totals within the bound so many of the inputs can make.
double shape_totals(const SumShape *shape, double inputs);

typedef struct Card {
  const char *name, *description;
  const char *growth; // of the number of clauses, such as "n k"
  bool propagates;    // unit propagation sets every literal false that would pass the bound
  bool uses_regions;  // asks the input's oracle
  // These are for 0 < k < total; the functions below handle the rest.
  Bounder *(*encode)(ClauseSink *sink, const CardInput *input, Cost k);
  double (*estimate)(int32_t count, int32_t k);
  double (*estimate_weighted)(const SumShape *shape); // NULL if it takes no weights
} Card;

// The table of encodings; NULL past its end.
const Card *card_at(size_t index);

// About how many clauses the encoding takes, in no time to speak of.
double card_estimate(const Card *card, const CardInput *input, Cost k);

// The best encoding within `most_clauses`, or else the smallest.
const Card *card_choose(const CardInput *input, Cost k, double most_clauses);

// Asserts the bound, and returns a counter that takes the bounds from 0 to k - 1. It keeps the sink
// but not the input. NULL unless 0 < k < total. A NULL card is chosen.
Bounder *card_counter(const Card *card, ClauseSink *sink, const CardInput *input, Cost k);
