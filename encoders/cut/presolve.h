// Presolve for graph cuts: contraction.
#pragma once

#include "base/deadline.h"
#include "core/problem.h"

// Merges vertices that no small cut needs to part. Every cut of the kernel is one of the problem,
// and the optimum is kept if it is within the bound. Claims no lower bound and forces no edge.
Presolve cut_presolve;
