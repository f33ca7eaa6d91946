// The native search for timed reachability: breadth first, a whole tick at a time.
#pragma once

#include "core/problem.h"

// Finds a shortest solution; false if there is none of at most `bound` moves.
bool reach_sweep(const Reach *reach, Cost bound, IntVec *solution);
