// From a puzzle to a whole model: the stages that solving, emitting and proving share.
#pragma once

#include "driver/plan.h"
#include "frontends/frontend.h"

// A puzzle lowered and, if the plan says so, presolved. Must stay in place.
typedef struct {
  Problem problem;
  Reduction reduction;   // zeroed without presolve, which makes it the identity
  const Problem *kernel; // &reduction.kernel, or &problem
  int32_t limit;         // the lesser of --at-most and the problem's own, before the offset
} Lowered;

// The plan's question must be ASK_BEST or ASK_AT_MOST.
void lowered_init(Lowered *lowered, const Puzzle *puzzle, const Plan *plan);
void lowered_presolve(Lowered *lowered, const Plan *plan, const Deadline *deadline);
void lowered_free(Lowered *lowered);

// The models of "a solution of at most `bound`", which may be UNBOUNDED or negative. The same
// arguments give the same model. A CNF that would pass the memory limit is refused.
bool model_build_cnf(const Problem *problem, const Plan *plan, int32_t bound, Formula *formula,
                     Error *error);
void model_build_program(const Problem *problem, const Plan *plan, int32_t bound,
                         const Deadline *deadline, Program *program);
