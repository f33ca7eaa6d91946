// Cardinality encodings: "at most k of these literals are true".
#pragma once

#include "core/cnf.h"

typedef struct {
  const Literal *literals; // may repeat or oppose each other
  int32_t count;
  const Point *at;      // their positions; may be NULL
  RegionOracle *oracle; // may be NULL
  const Lists *groups;  // indices of literals that share a constraint; may be NULL
  // The only other constraints are that each group has a true literal, and solutions that are not
  // smallest may be lost.
  bool smallest_cover;
  const Cost *weights; // none negative; NULL where each is 1
} CardInput;

static inline Cost card_weight(const CardInput *input, int32_t index) {
  return input->weights ? input->weights[index] : 1;
}

Cost card_total(const CardInput *input);

typedef struct Card {
  const char *name, *description;
  const char *growth; // of the number of clauses, such as "n k"
  bool propagates;    // with k inputs true, unit propagation sets the rest false
  bool uses_regions;  // asks the input's oracle
  // Both are for 0 < k < count; the functions below handle the rest.
  Bounder *(*encode)(ClauseSink *sink, const CardInput *input, Cost k);
  double (*estimate)(int32_t count, int32_t k);
} Card;

// The table of encodings; NULL past its end.
const Card *card_at(size_t index);

// About how many clauses the encoding takes, in no time to speak of.
double card_estimate(const Card *card, int32_t count, int32_t k);

// The best encoding within `most_clauses`, or else the smallest.
const Card *card_choose(int32_t count, int32_t k, double most_clauses);

// The same, and returns a counter that takes the bounds from 0 to k - 1. It keeps the sink but not
// the input. NULL unless 0 < k < count.
Bounder *card_counter(const Card *card, ClauseSink *sink, const CardInput *input, Cost k);
