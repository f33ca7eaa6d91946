// A sum as the counters take it: the sum is `offset` plus `unit` times that of the inputs.
#pragma once

#include "encoders/pb/sum.h"

typedef struct {
  CardInput input; // points to the rest, or to the sum's own terms
  Cost k, offset, unit;
  IntVec literals, starts;
  Cost *weights;
  Point *at;
  Lists groups;
} NormalForm;

// Adds the few clauses that this form rests on. It must stay in place.
void normal_form_init(NormalForm *form, ClauseSink *sink, const Sum *sum);
void normal_form_free(NormalForm *form);

// The bound on the inputs for this bound on the sum; negative if nothing meets it.
Cost normal_form_bound(Cost offset, Cost unit, Cost bound);
