// Cardinality encodings: "at most k of these literals are true".
#pragma once

#include "core/cnf.h"

typedef struct {
  const Literal *literals;
  int32_t count;
  const Point *at;      // their positions; may be NULL
  RegionOracle *oracle; // may be NULL
} CardInput;

typedef struct Card {
  const char *name, *description;
  const char *growth; // of the number of clauses, such as "n k"
  bool propagates;    // with k inputs true, unit propagation sets the rest false
  // For 0 < k < count; card_at_most() handles the rest.
  void (*encode)(ClauseSink *sink, const CardInput *input, int32_t k);
} Card;

// The table of encodings; NULL past its end.
const Card *card_at(size_t index);

// For any k. A NULL card is chosen by size.
void card_at_most(const Card *card, ClauseSink *sink, const CardInput *input, int32_t k);
