// Presolve of a 0-1 program: fixed columns, rows that always hold, and smaller coefficients.
#pragma once

#include "core/problem.h"

// As ProblemDriver.presolve, but it keeps no log. The kernel keeps the order and the names of the
// problem. If presolve finds no solution, the kernel is one empty row and the bound is infinite.
Presolve program_presolve;
