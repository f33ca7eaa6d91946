// A sum that a program's rows and a bound on its objective imply together.
#pragma once

#include "core/cnf.h"
#include "core/program.h"

// With a weight for each column. Zeroed where the program or its numbers are too large.
Surrogate surrogate_of_program(const Program *program);

// Adds what the formula's surrogate says of the solutions within `bound`, unless it has none, or
// that is little more than it said before. The formula keeps those solutions.
void surrogate_assert(Formula *formula, Cost bound, int64_t memory_limit);
