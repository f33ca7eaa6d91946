// A first cover and a first bound, in time linear in the size of the problem.
#pragma once

#include "core/problem.h"

// Replaces `solution` with a cover from which no column can be dropped. False if a row is empty.
bool cover_greedy(const SetCover *cover, IntVec *solution);

// The same, as a method's first_solution: `solution` need not be initialised.
bool cover_first_solution(const Problem *problem, IntVec *solution);

// From greedy duals, where columns are so long that presolve will be slow; otherwise 0. No row may
// be empty.
Cost cover_first_bound(const Problem *problem);
