// Rows with large coefficients, in a form that is safe in floating point. The solver gets a
// relaxation of each with small coefficients, and the row itself is enforced by lazy clauses.
#pragma once

#include "core/cnf.h"
#include "core/program.h"

// The simplex method ignores small entries of its tableau, which are products of the coefficients'
// ratios. With coefficients of 10,000, GLPK was wrong on one small test program in 5,000.
#define LARGEST_SAFE_COEFFICIENT 256

typedef struct {
  const Program *original; // must outlive this
  Program relaxed;         // the same columns; every solution of the original satisfies it
  IntVec inexact;          // the original's rows that the relaxation does not imply
} CoarseRows;

bool coarse_rows_needed(const Program *program);

// The rounding loses less than a unit for each column that differs from `centre`. So any values
// will do, and the nearer they are to the optimum the better.
CoarseRows coarse_rows_of(const Program *program, const bool *centre);

// As a Separator does, for the inexact rows.
void coarse_rows_separate(const CoarseRows *coarse, const double *values, ClauseSink *violated);
void coarse_rows_free(CoarseRows *coarse);
