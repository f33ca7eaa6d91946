// A 0-1 program's rows in one form: the weights of the literals that hold must reach a demand.
#pragma once

#include "core/problem.h"

typedef struct {
  Cost weight; // from 1 to the row's demand
  bool value;  // of the column, with which it counts
} LiteralWeight;

typedef struct {
  const Program *program;
  SetCover incidence;   // which columns each row has. Rows that always hold are left out
  LiteralWeight *terms; // beside incidence.columns_of_row.items
  Cost *demands;        // by row, above 0
} Inequalities;

Inequalities inequalities_of(const Program *program);
void inequalities_free(Inequalities *system);

// The term of a column that the row has.
LiteralWeight inequalities_term(const Inequalities *system, int32_t row, int32_t column);

// Sets `prices`, for the rows of one component, to Lagrange multipliers near the best. None is
// negative, which is all that a bound needs to be true.
void inequalities_price(const Inequalities *system, const IntVec *rows, const IntVec *columns,
                        const Deadline *deadline, double *prices);
