// Set cover presolve: forced columns, dominated columns and dominated rows, to a fixed point.
#pragma once

#include "base/deadline.h"
#include "core/problem.h"

// As ProblemDriver.presolve. The kernel keeps the order, positions, prefixes and row numbers of the
// problem, and its limit less the forced cost. If a row has no column, the kernel is just that
// row and the lower bound is COST_INFINITE. The same problem always gives the same kernel, unless
// the deadline passes.
Presolve cover_presolve;
