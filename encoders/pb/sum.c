// A counter is estimated before it is built. The limit is on what a solver would need to hold it,
// also where it is only written to a file.
#include "encoders/pb/normal_form.h"

#include <math.h>

// What PicoSAT takes for a counter's clause and its share of the variables.
#define BYTES_PER_CLAUSE 100.0
// Variables are 32-bit numbers, and a counter has fewer of them than clauses.
#define MOST_CLAUSES 2e9

// A counter of the normal form, asked in the sum's own terms.
typedef struct {
  Bounder bounder;
  Bounder *counter;
  Cost offset, unit, k;
} Rescaled;

static Literal at_most(Bounder *bounder, Cost bound) {
  const Rescaled *rescaled = CONTAINER_OF(bounder, Rescaled, bounder);
  const Cost k = normal_form_bound(rescaled->offset, rescaled->unit, bound);
  if (k < 0) {
    return LITERAL_FALSE;
  }
  return k < rescaled->k ? rescaled->counter->at_most(rescaled->counter, k) : LITERAL_TRUE;
}

static void destroy(Bounder *bounder) {
  Rescaled *rescaled = CONTAINER_OF(bounder, Rescaled, bounder);
  rescaled->counter->destroy(rescaled->counter);
  memory_free(rescaled);
}

// A card without weights cannot make one input of several literals either.
static void normalise(NormalForm *form, ClauseSink *sink, const Sum *sum) {
  Sum usable = *sum;
  usable.exclusions = !sum->card || sum->card->estimate_weighted ? sum->exclusions : NULL;
  normal_form_init(form, sink, &usable);
}

static const Card *choose(const ClauseSink *sink, const Sum *sum, const NormalForm *form,
                          Error *error) {
  const CardInput *input = &form->input;
  const double limit = (double)sum->memory_limit / BYTES_PER_CLAUSE;
  const double room =
      (limit > 0 ? MIN(limit, MOST_CLAUSES) : MOST_CLAUSES) - (double)sink->clause_count;
  const Card *card = sum->card ? sum->card : card_choose(input, form->k, room);
  if (form->k <= 0 || form->k >= card_total(input)) {
    return card;
  }
  if (input->weights && !card->estimate_weighted) {
    error_set(
        error, ERROR_INPUT,
        "the %s encoding takes no weights, and a sum here has them; `gridc list` says which do",
        card->name);
    return NULL;
  }
  const double clauses = card_estimate(card, input, form->k);
  if (clauses > room) {
    error_set(error, ERROR_MEMORY,
              "the %s encoding of at most %" PRI_COST " of %d%s would take about %.12g clauses and "
              "%.12g MB, and the memory limit is %" PRId64 " MB; %s",
              card->name, form->k, input->count, input->weights ? " weighted terms" : "",
              round(clauses), round(clauses * BYTES_PER_CLAUSE / (1 << 20)),
              sum->memory_limit >> 20,
              sum->card ? "leave out --card, or raise --memory-limit" : "raise --memory-limit");
    return NULL;
  }
  return card;
}

const Card *sum_card(const ClauseSink *sink, const Sum *sum) {
  NormalForm form;
  normalise(&form, &(ClauseSink){.variable_count = sink->variable_count}, sum);
  const Card *card = choose(sink, sum, &form, &(Error){0});
  normal_form_free(&form);
  return card;
}

bool sum_at_most(ClauseSink *sink, const Sum *sum, Bounder **counter, Error *error) {
  NormalForm form;
  normalise(&form, sink, sum);
  const Card *card = choose(sink, sum, &form, error);
  Bounder *made = card ? card_counter(card, sink, &form.input, form.k) : NULL;
  if (made && counter) {
    Rescaled *rescaled = NEW(Rescaled, 1);
    *rescaled = (Rescaled){{at_most, destroy}, made, form.offset, form.unit, form.k};
    *counter = &rescaled->bounder;
  } else if (made) {
    made->destroy(made);
  } else if (counter) {
    *counter = NULL;
  }
  normal_form_free(&form);
  return card != NULL;
}
