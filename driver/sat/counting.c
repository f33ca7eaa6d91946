// A counter is estimated before it is built. The limit is on what a solver would need to hold it,
// also where it is only written to a file.
#include "driver/sat/counting.h"

#include "driver/model.h"
#include "driver/task.h"

#include <inttypes.h>

// What PicoSAT takes for a counter's clause and its share of the variables.
#define BYTES_PER_CLAUSE 100.0
// Variables are 32-bit numbers, and a counter has fewer of them than clauses.
#define MOST_CLAUSES 2e9

static double room_for_clauses(const Plan *plan, const Formula *formula) {
  const double limit = (double)plan->settings.memory_limit / BYTES_PER_CLAUSE;
  return (limit > 0 ? MIN(limit, MOST_CLAUSES) : MOST_CLAUSES) -
         (double)formula->sink->clause_count;
}

static const Card *choose_card(const Plan *plan, const Formula *formula, Cost bound) {
  return plan->card ? plan->card
                    : card_choose(formula->costs.count, cost_as_count(bound),
                                  room_for_clauses(plan, formula));
}

bool counting_fits(const Plan *plan, const Formula *formula, Cost bound) {
  const int32_t count = formula->costs.count;
  return formula->weights || bound <= 0 || bound >= count ||
         card_estimate(choose_card(plan, formula, bound), count, cost_as_count(bound)) <=
             room_for_clauses(plan, formula);
}

static bool has_oracle(const Plan *plan) {
  return plan->assist == ASSIST_BOUNDS && plan->driver->region_oracle;
}

bool counting_uses_regions(const Plan *plan, const Formula *formula, Cost bound) {
  return has_oracle(plan) && !formula->weights && choose_card(plan, formula, bound)->uses_regions;
}

CardInput counting_input(const Problem *problem, const Plan *plan, const Formula *formula) {
  return (CardInput){
      .literals = formula->costs.at,
      .weights = formula->weights,
      .count = formula->costs.count,
      .at = formula->cost_at,
      .oracle = has_oracle(plan) && !formula->weights
                    ? plan->driver->region_oracle(problem, formula->sink->deadline)
                    : NULL,
      .groups = formula->cost_groups,
  };
}

void counting_input_free(CardInput *input) {
  if (input->oracle) {
    input->oracle->destroy(input->oracle);
  }
  *input = (CardInput){0};
}

bool counting_start(const Problem *problem, const Plan *plan, const Formula *formula, Cost bound,
                    Bounder **counter, Error *error) {
  const Card *card = choose_card(plan, formula, bound);
  if (!counting_fits(plan, formula, bound)) {
    const double clauses = card_estimate(card, formula->costs.count, cost_as_count(bound));
    return FAIL(error, ERROR_MEMORY,
                "the %s encoding of at most %" PRI_COST
                " of %d would take about %.0f clauses and %.0f MB, "
                "and the memory limit is %" PRId64 " MB; %s",
                card->name, bound, formula->costs.count, clauses,
                clauses * BYTES_PER_CLAUSE / (1 << 20), plan->settings.memory_limit >> 20,
                plan->card ? "leave out --card, or raise --memory-limit" : "raise --memory-limit");
  }
  CardInput input = counting_input(problem, plan, formula);
  input.smallest_cover = plan->settings.presolve && problem->type == &set_cover_type;
  *counter = card_counter(card, formula->sink, &input, bound);
  counting_input_free(&input);
  return true;
}

bool model_build_cnf(const Problem *problem, const Plan *plan, Cost bound, Formula *formula,
                     Error *error) {
  plan->encoding->to_cnf(problem, &(EncodeOptions){bound, plan->amo, plan->card}, formula);
  if (plan->encoding->deepen) {
    return true;
  }
  Bounder *counter = NULL;
  if (!counting_start(problem, plan, formula, bound, &counter, error)) {
    return false;
  }
  if (counter) {
    counter->destroy(counter);
  }
  return true;
}
