// The whole models of "a solution of at most `bound`", which may be infinite or negative. The same
// arguments give the same model.
#pragma once

#include "driver/plan.h"

// A CNF that would pass the memory limit is refused.
bool model_build_cnf(const Problem *problem, const Plan *plan, Cost bound, Formula *formula,
                     Error *error);
void model_build_program(const Problem *problem, const Plan *plan, Cost bound,
                         const Deadline *deadline, Program *program);
