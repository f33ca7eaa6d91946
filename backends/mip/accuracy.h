// How far a solver that computes in floating point may be believed. Its solutions are checked in
// whole numbers, so what is at stake is its bounds: "optimal" and "infeasible". All that follows
// is for a program whose coefficients are small (see coarse_rows.h); its costs may be of any size.
#pragma once

#include "core/program.h"

typedef struct {
  Cost step;         // the greatest common divisor of the costs
  double cost_scale; // the solver is given the costs times this
  // For the solver: how far a value may be from 0 or 1, and by what share of the incumbent's
  // objective a subproblem must promise to improve on it.
  double integer_tolerance, objective_tolerance;
  double cost_error; // what the simplex method's tolerances may add to an objective
} Accuracy;

Accuracy accuracy_of(const Program *program);

// The bound that follows from one of the solver's search, which is scaled and may be infinite.
Cost accuracy_search_bound(const Accuracy *accuracy, double bound);

// The Lagrangian bound of scaled multipliers, one for each row, less the most that rounding can
// have added. It holds whatever the multipliers are (Neumaier and Shcherbina, 2004), and is
// infinite if it passes the sum of all costs.
Cost accuracy_dual_bound(const Accuracy *accuracy, const Program *program, const double *duals);
