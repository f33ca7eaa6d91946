// Makes a solution of a set cover with side rules out of any columns, or out of none, greedily.
#pragma once

#include "core/problem.h"

// Keeps what it can of the columns among `start`. False if it leaves a row short that may not be
// missed, which does not show that there is no solution. Either way `solution` is the caller's to
// free, and keeps the rules of sites and the budget.
bool side_repair(const SetCover *cover, const IntVec *start, IntVec *solution);
