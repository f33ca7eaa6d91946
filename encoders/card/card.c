// The table of cardinality encodings, the choice among them, and the bounds that need none.
#include "encoders/card/cards.h"

#include <math.h>

static const Card *const cards[] = {&sequential_card, &totalizer_card, &geometric_card,
                                    &modulo_card,     &kmodulo_card,   &network_card,
                                    &bdd_card,        &adder_card};

// From the fastest to solve to the smallest.
static const Card *const preferred[] = {&geometric_card, &kmodulo_card, &adder_card};

const Card *card_at(size_t index) {
  return index < COUNT_OF(cards) ? cards[index] : NULL;
}

double card_estimate(const Card *card, int32_t count, int32_t k) {
  return k <= 0 || k >= count ? count + 1.0 : card->estimate(count, k);
}

const Card *card_choose(int32_t count, int32_t k, double most_clauses) {
  size_t choice = 0;
  while (choice + 1 < COUNT_OF(preferred) &&
         card_estimate(preferred[choice], count, k) > most_clauses) {
    choice++;
  }
  return preferred[choice];
}

Cost card_total(const CardInput *input) {
  Cost total = 0;
  for (int32_t i = 0; i < input->count; i++) {
    total += card_weight(input, i);
  }
  return total;
}

Bounder *card_counter(const Card *card, ClauseSink *sink, const CardInput *input, Cost k) {
  if (k < 0) {
    sink_family(sink, "the bound is below zero, so nothing meets it");
    CLAUSE(sink, LITERAL_FALSE);
    return NULL;
  }
  if (k >= card_total(input)) {
    return NULL;
  }
  if (k == 0) {
    sink_family(sink, "the bound is zero, so all that is counted is false");
    for (int32_t i = 0; i < input->count; i++) {
      CLAUSE(sink, card_weight(input, i) > 0 ? -input->literals[i] : LITERAL_TRUE);
    }
    return NULL;
  }
  if (input->weights) {
    return adder_card.encode(sink, input, k);
  }
  return (card ? card : card_choose(input->count, (int32_t)k, INFINITY))->encode(sink, input, k);
}
