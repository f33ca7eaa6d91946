// The table of counters, the choice among them, and the bounds that need none.
#include "encoders/card/cards.h"
#include "encoders/card/totals.h"

#include <math.h>

static const Card *const cards[] = {&sequential_card, &totalizer_card, &geometric_card,
                                    &modulo_card,     &kmodulo_card,   &radix_card,
                                    &network_card,    &bdd_card,       &adder_card};

// From the fastest to solve to the smallest. Without weights, `radix` is passed over. Where the
// mean weight is not light, a counter gives way once it is so many times as large as the next.
static const struct {
  const Card *card;
  double worthwhile_growth;
} preferred[] = {
    {&geometric_card, 4}, {&kmodulo_card, 10}, {&radix_card, INFINITY}, {&adder_card, INFINITY}};

enum { LIGHT_WEIGHT = 6 };

const Card *card_at(size_t index) {
  return index < COUNT_OF(cards) ? cards[index] : NULL;
}

double shape_totals(const SumShape *shape, double inputs) {
  const double choices = shape->literals / shape->inputs, kinds = shape->distinct_weights;
  const double ways = MIN(pow(choices + 1, inputs), pow(inputs * choices / kinds + 1, kinds));
  return MIN(ways, MIN(shape->total * inputs / shape->inputs, shape->k) + 1);
}

static SumShape shape_of(const CardInput *input, Cost k) {
  const int32_t count = card_start(input, input->count);
  Cost *weights = CLONE(Cost, input->weights, count);
  qsort(weights, (size_t)count, sizeof *weights, compare_costs);
  SumShape shape = {input->count, count, 1, (double)card_total(input), (double)k};
  for (int32_t i = 1; i < count; i++) {
    shape.distinct_weights += weights[i] != weights[i - 1];
  }
  memory_free(weights);
  return shape;
}

double card_estimate(const Card *card, const CardInput *input, Cost k) {
  if (k <= 0 || k >= card_total(input)) {
    return input->count + 1.0;
  }
  if (!input->weights) {
    return card->estimate(input->count, (int32_t)k);
  }
  const SumShape shape = shape_of(input, k);
  return card->estimate_weighted(&shape);
}

static bool gives_way(size_t choice, const CardInput *input, Cost k, double most_clauses) {
  const double clauses = card_estimate(preferred[choice].card, input, k);
  if (!input->weights) {
    return clauses > most_clauses || preferred[choice].card == &radix_card;
  }
  const bool is_light = card_total(input) <= (Cost)LIGHT_WEIGHT * input->count;
  return clauses > most_clauses ||
         (!is_light && clauses > preferred[choice].worthwhile_growth *
                                     card_estimate(preferred[choice + 1].card, input, k));
}

const Card *card_choose(const CardInput *input, Cost k, double most_clauses) {
  size_t choice = 0;
  while (choice + 1 < COUNT_OF(preferred) && gives_way(choice, input, k, most_clauses)) {
    choice++;
  }
  return preferred[choice].card;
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
      CLAUSE(sink, -input->literals[i]);
    }
    return NULL;
  }
  return (card ? card : card_choose(input, k, INFINITY))->encode(sink, input, k);
}
