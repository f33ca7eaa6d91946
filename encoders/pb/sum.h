// "These literals, each times its weight, add up to at most a bound": the one way to the counters.
#pragma once

#include "encoders/card/card.h"

// All but the literals and the bound are optional.
typedef struct {
  // The literals may be constants. Weights may have any size and sign, as long as their magnitudes
  // add up to at most COST_MOST. `starts` must be NULL.
  CardInput terms;
  Cost bound;
  const Exclusions *exclusions; // that other clauses enforce
  const Card *card;             // NULL chooses one
  int64_t memory_limit;         // bytes that a solver may need for all of the sink's clauses
  // For a sum that other clauses imply: its weights may be rounded down, so that a counter of about
  // this many steps will do. 0 keeps it exact.
  int32_t resolution;
} Sum;

// Asserts the bound. If `counter` is not NULL, it gets a counter for tighter bounds, or NULL if
// this bound needed none. Fails with ERROR_INPUT if the card takes no weights and the sum needs
// them, and with ERROR_MEMORY if the counter would pass the limit.
bool sum_at_most(ClauseSink *sink, const Sum *sum, Bounder **counter, Error *error);

// The card that sum_at_most() would use, or NULL if it would fail.
const Card *sum_card(const ClauseSink *sink, const Sum *sum);
