// Recognises a 0-1 program that is a set cover.
#pragma once

#include "core/problem.h"

// If each row just asks for one of its columns, however it is scaled or turned round, gives the set
// cover with the same columns, costs and limit. Presolve takes off further disguises.
bool program_as_cover(const Problem *problem, Problem *cover);
