// The terms of one variable, or of one set of literals that exclude each other, become one input.
// It adds the weight of its true literal, or another if none is true. The least of these goes into
// the offset, so that no weight is negative and one case is free. "None is true" gets a literal if
// it is not that case. Literals that would pass the bound alone are false, and the weights of the
// others are divided by their common factor.
#include "encoders/pb/normal_form.h"

#include "encoders/card/totals.h"

enum { NO_INPUT = -1 };

typedef struct {
  Literal literal; // as its set has it
  int32_t set;     // by its first variable
  int32_t origin;  // an index into the sum's terms
  Cost weight;
} Term;

typedef struct {
  Term *at;
  int32_t count;
} Terms;

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int by_set_and_literal(const void *first, const void *second) {
  const Term *a = first, *b = second;
  return 4 * ORDER(a->set, b->set) + 2 * ORDER(a->literal, b->literal) +
         ORDER(a->origin, b->origin);
}

static int by_set_and_weight(const void *first, const void *second) {
  const Term *a = first, *b = second;
  return 4 * ORDER(a->set, b->set) + 2 * ORDER(a->weight, b->weight) +
         ORDER(a->literal, b->literal);
}

// The set of a variable, negated if its negation is the member. Alone, it is its own set.
static int32_t set_of(const Sum *sum, Literal variable) {
  const Exclusions *known = sum->exclusions;
  const int32_t set = known && variable < known->end ? known->set_of[variable] : 0;
  return set ? set : variable;
}

// One term for each variable, in order of their sets, and with room for one more in each set.
static Terms gather(const Sum *sum, Cost *offset) {
  Terms terms = {NEW(Term, 2 * (size_t)sum->terms.count), 0};
  for (int32_t i = 0; i < sum->terms.count; i++) {
    const Literal literal = sum->terms.literals[i], variable = abs(literal);
    const Cost weight = card_weight(&sum->terms, i);
    const int32_t set = set_of(sum, variable);
    const bool negated = (literal < 0) != (set < 0);
    *offset += (variable == LITERAL_TRUE) != negated ? weight : 0;
    if (variable != LITERAL_TRUE) {
      terms.at[terms.count++] =
          (Term){negated ? -literal : literal, abs(set), i, negated ? -weight : weight};
    }
  }
  qsort(terms.at, (size_t)terms.count, sizeof(Term), by_set_and_literal);
  int32_t kept = 0;
  for (int32_t i = 0; i < terms.count; i++) {
    if (kept > 0 && terms.at[kept - 1].literal == terms.at[i].literal) {
      terms.at[kept - 1].weight += terms.at[i].weight;
    } else {
      terms.at[kept++] = terms.at[i];
    }
  }
  terms.count = kept;
  return terms;
}

// A literal that is true if none of the members is.
static Literal none_of(ClauseSink *sink, const Term *members, int32_t count) {
  if (count == 1) {
    return -members->literal;
  }
  sink_family(sink, "a variable stands for none of some literals that exclude each other");
  const Literal none = sink_variable(sink);
  ROLE(sink, none, "none is true of %d alternatives, from {%d} to {%d}", count, members->literal,
       members[count - 1].literal);
  IntVec clause = {0};
  for (int32_t i = 0; i < count; i++) {
    vec_push(&clause, members[i].literal);
  }
  vec_push(&clause, none);
  sink_clause(sink, clause.at, clause.count);
  vec_free(&clause);
  return none;
}

// Returns what it took from the weights.
static Cost take_least_of_each_set(ClauseSink *sink, const Sum *sum, Terms *terms) {
  const Exclusions *known = sum->exclusions;
  const int32_t count = terms->count;
  Cost taken = 0;
  for (int32_t first = 0, end = 0; first < count; first = end) {
    Term none = terms->at[first];
    Cost least = COST_INFINITE;
    for (; end < count && terms->at[end].set == none.set; end++) {
      least = MIN(least, terms->at[end].weight);
    }
    if (!known || none.set >= known->end || known->exact_size[none.set] != end - first) {
      least = MIN(least, 0);
      none.weight = -least;
      none.literal = least < 0 ? none_of(sink, terms->at + first, end - first) : LITERAL_FALSE;
      terms->at[terms->count++] = none;
    }
    for (int32_t i = first; i < end; i++) {
      terms->at[i].weight -= least;
    }
    taken += least;
  }
  return taken;
}

// Leaves the terms that are neither free nor too dear, and returns the unit to count them in.
static Cost keep_open_terms(ClauseSink *sink, Terms *terms, Cost room, int32_t resolution) {
  const Cost step = resolution > 0 ? MAX(room / resolution, 1) : 1;
  Cost unit = 0;
  int32_t kept = 0;
  for (int32_t i = 0; i < terms->count && room >= 0; i++) {
    if (terms->at[i].weight > room) {
      sink_family(sink, "what would pass a bound alone is false");
      CLAUSE(sink, -terms->at[i].literal);
    } else if (terms->at[i].weight >= step) {
      terms->at[i].weight -= terms->at[i].weight % step;
      unit = cost_common_factor(unit, terms->at[i].weight);
      terms->at[kept++] = terms->at[i];
    }
  }
  terms->count = kept;
  return MAX(unit, 1);
}

static void keep_groups(NormalForm *form, const Sum *sum, const int32_t *input_of_set) {
  const Lists *groups = sum->terms.groups;
  for (int32_t group = 0; group < groups->count; group++) {
    for (const int32_t *at = lists_begin(groups, group); at < lists_end(groups, group); at++) {
      if (input_of_set[*at] != NO_INPUT) {
        vec_push(&form->groups.items, input_of_set[*at]);
      }
    }
    lists_close(&form->groups);
  }
  form->input.groups = &form->groups;
}

static int compare_sets(const void *a, const void *b) {
  return ORDER(*(const int32_t *)a, *(const int32_t *)b);
}

// `sets` has the set of each input.
static void regroup(NormalForm *form, const Sum *sum, const IntVec *sets) {
  int32_t *input_of = NEW(int32_t, sum->terms.count);
  for (int32_t i = 0; i < sum->terms.count; i++) {
    const int32_t set = abs(set_of(sum, abs(sum->terms.literals[i])));
    const int32_t *found = bsearch(&set, sets->at, (size_t)sets->count, sizeof set, compare_sets);
    input_of[i] = found ? (int32_t)(found - sets->at) : NO_INPUT;
  }
  keep_groups(form, sum, input_of);
  memory_free(input_of);
}

static void make_inputs(NormalForm *form, const Sum *sum, Terms terms) {
  qsort(terms.at, (size_t)terms.count, sizeof(Term), by_set_and_weight);
  form->weights = NEW(Cost, terms.count);
  form->at = sum->terms.at ? NEW(Point, terms.count) : NULL;
  IntVec sets = {0};
  bool weighted = false;
  for (int32_t i = 0; i < terms.count; i++) {
    if (i == 0 || terms.at[i].set != terms.at[i - 1].set) {
      if (form->at) {
        form->at[sets.count] = sum->terms.at[terms.at[i].origin];
      }
      vec_push(&sets, terms.at[i].set);
      vec_push(&form->starts, i);
    }
    vec_push(&form->literals, terms.at[i].literal);
    form->weights[i] = terms.at[i].weight / form->unit;
    weighted |= form->weights[i] > 1 || sets.count <= i;
  }
  vec_push(&form->starts, terms.count);
  form->input = (CardInput){.literals = form->literals.at,
                            .count = sets.count,
                            .at = form->at,
                            .weights = weighted ? form->weights : NULL,
                            .starts = sets.count < terms.count ? form->starts.at : NULL};
  if (sum->terms.groups && sets.count > 0) {
    regroup(form, sum, &sets);
  }
  vec_free(&sets);
}

Cost normal_form_bound(Cost offset, Cost unit, Cost bound) {
  return bound < offset ? -1 : (MIN(bound, 2 * COST_MOST) - offset) / unit;
}

void normal_form_init(NormalForm *form, ClauseSink *sink, const Sum *sum) {
  *form = (NormalForm){.input = sum->terms, .k = sum->bound, .unit = 1};
  if (!sum->terms.weights && !sum->exclusions) {
    return;
  }
  Terms terms = gather(sum, &form->offset);
  form->offset += take_least_of_each_set(sink, sum, &terms);
  form->unit = keep_open_terms(sink, &terms, normal_form_bound(form->offset, 1, sum->bound),
                               sum->resolution);
  form->k = normal_form_bound(form->offset, form->unit, sum->bound);
  make_inputs(form, sum, terms);
  memory_free(terms.at);
}

void normal_form_free(NormalForm *form) {
  vec_free(&form->literals);
  vec_free(&form->starts);
  memory_free(form->weights);
  memory_free(form->at);
  lists_free(&form->groups);
}
