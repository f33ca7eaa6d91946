// Presolve for graph cuts: contraction.
#pragma once

#include "base/deadline.h"
#include "core/problem.h"

// Merges vertices that no small cut needs to part. Every cut of the kernel is one of the problem,
// and the optimum is kept if it is at most `bound`. Claims no lower bound and forces no edge.
void cut_presolve(const Problem *problem, int32_t bound, const Deadline *deadline,
                  Reduction *reduction);
