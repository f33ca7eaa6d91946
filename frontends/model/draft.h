// A model while it is being read. Bounds come last in a file, so until then it is not known which
// variables are binary, and limits and costs stay decimal.
#pragma once

#include "frontends/model/model.h"

typedef struct {
  Decimal lower, upper;
  int32_t places; // by which the row's coefficients were scaled
} RowLimits;

typedef struct {
  RowSink sink;
  Model *model;
  int32_t rounding;                             // the value of --decimals
  const char *first_rounded_row, *objective_at; // may be NULL
  RowLimits *limits;                            // by row
  Decimal *costs;                               // by variable
  int32_t *last_term;  // by variable: 1 + where it last stood in the matrix
  int32_t known_count; // of variables that have their entries
  Decimal constant;    // of the objective
  Decimal *weights;    // of the soft rows, in their order
  int32_t weight_count;
  int64_t read_count; // of constraints and soft clauses
  Cost *wholes;       // the current row's coefficients
  size_t row_capacity, limit_capacity, variable_capacity, weight_capacity, whole_capacity;
} Draft;

// Sorts the variables into their kinds, moves all but the binaries out of the rows and the
// objective, and scales that. What does not fit is a fault of the model's reader.
void draft_settle(Draft *draft);

// Adds a * b to a limit or a constant, which stays as it is if it is infinite.
void draft_add_product(Draft *draft, const char *at, Decimal *sum, Decimal a, Decimal b);
