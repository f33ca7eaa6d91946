// Finds the sets of literals of which a program's rows allow at most one.
#pragma once

#include "core/cnf.h"
#include "core/program.h"

// Column c is variable c + 1. Zeroed if there are none. They rest only on rows that become clauses
// or at-most-one constraints, so the encoding of any sum may use them.
Exclusions exclusions_of_program(const Program *program);
