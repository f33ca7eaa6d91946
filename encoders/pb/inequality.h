// One side of a program's row, as "these literals' weights add up to at most a bound".
#pragma once

#include "core/cnf.h"
#include "core/program.h"

typedef enum {
  INEQUALITY_HOLDS,       // always, once the literals that must be false are
  INEQUALITY_CLAUSE,      // not all literals are true
  INEQUALITY_AT_MOST_ONE, // of three or more
  INEQUALITY_SUM,
} InequalityKind;

// Zeroed at first, and reused from row to row.
typedef struct {
  InequalityKind kind;
  IntVec literals; // column c is variable c + 1
  Cost *weights;   // from 1 to the bound
  size_t weight_capacity;
  Cost bound;
  IntVec false_literals; // each would pass the bound alone, and is not among the others
} Inequality;

// The side of the row that says AT_MOST or AT_LEAST; it holds if the row does not say that.
void inequality_of_row(Inequality *inequality, const Program *program, int32_t row, Sense side);
void inequality_free(Inequality *inequality);
