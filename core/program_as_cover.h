// Recognises a 0-1 program that is a set cover. Its proofs are then the cover's, so what is
// recognised here is frozen with them; presolve is the place to take off further disguises.
#pragma once

#include "core/problem.h"

// If each row just asks for one of its columns, however it is scaled or turned round, gives the set
// cover with the same columns, costs and limit.
bool program_as_cover(const Problem *problem, Problem *cover);
