// The middle layer: what a puzzle is lowered to, and what encoders and searches work on.
// Every problem asks for a cheapest list of items, which are columns, edges or states.
#pragma once

#include "base/deadline.h"
#include "core/cost.h"
#include "core/graph_cut.h"
#include "core/program.h"
#include "core/reach.h"
#include "core/set_cover.h"

#include <stdio.h>

#define NO_ITEM (-1)

typedef struct {
  IntVec items;
  Cost cost;
} Solution;

typedef struct Problem Problem;

typedef struct {
  const char *name;
  int32_t (*item_count)(const Problem *problem);
  // Unique, and the same in every release: emitted models are decoded by these names.
  Name (*item_name)(const Problem *problem, int32_t item);
  // Never negative. NULL where each item costs 1.
  Cost (*item_cost)(const Problem *problem, int32_t item);
  // Draws a solution's items from those that a model's values make true; false if they hold none.
  // NULL where those items are the solution.
  bool (*interpret)(const Problem *problem, const IntVec *true_items, IntVec *solution);
  // Makes a rolled problem one whose items serve for a model of this bound. Fails with ERROR_INPUT.
  bool (*unroll)(Problem *problem, Cost bound, Error *error);
  void (*release)(Problem *problem);
} ProblemType;

extern const ProblemType set_cover_type, side_cover_type, graph_cut_type, vertex_cut_type,
    reach_type, program_type;

struct Problem {
  const ProblemType *type; // NULL in a zeroed problem
  Cost limit;              // the puzzle's own: a dearer solution is none
  bool any_will_do;        // any solution within the limit answers the puzzle
  union {
    SetCover cover;
    GraphCut cut;
    Reach reach;
    Program program;
  };
  // Its solutions are sequences, in which items may repeat, and it has no model until unrolled.
  bool is_rolled;
};

// The problem of a cover, whose type depends on its side rules. They share the cover's memory.
Problem cover_as_problem(const SetCover *cover);

// Whether the item's name stands for leaving it out, as does that of a user's variable whose 1 is
// rewarded.
static inline bool problem_is_complement(const Problem *problem, int32_t item) {
  return problem->type == &program_type && problem->program.columns[item].is_complement;
}

Cost problem_cost(const Problem *problem, const IntVec *items);
bool problem_interpret(const Problem *problem, const IntVec *true_items, IntVec *solution);
void problem_free(Problem *problem);

// Readies any problem for a model of this bound. Fails with ERROR_INPUT.
static inline bool problem_unroll(Problem *problem, Cost bound, Error *error) {
  return !problem->is_rolled || problem->type->unroll(problem, bound, error);
}

// What presolve leaves, and the way back. A solution of the kernel, renumbered and joined with the
// forced items, solves the original, and the optimum is kept if it is within presolve's bound.
// The kernel is always a real problem: where nothing solves the original, nothing solves it.
typedef struct {
  Problem kernel;
  Solution forced;  // original items; their cost is the objective's offset
  int32_t *origin;  // kernel item to original item; NULL if they are numbered alike
  Cost lower_bound; // on the kernel: 0, or above the bound where presolve refuted it
} Presolved;

typedef struct {
  Cost bound;               // an optimum above it may be lost
  int32_t threads;          // the kernel does not depend on them
  const Deadline *deadline; // may be NULL; a presolve that it cuts short is still sound
  // Or NULL. Gets each step as a line of a proof's manifest (docs/internals/proofs.md). Presolve
  // then takes only steps that a proof can state, so the kernel may differ.
  FILE *log;
} PresolveOptions;

typedef void Presolve(const Problem *problem, const PresolveOptions *options, Presolved *presolved);

// From the kernel's terms to the original's.
IntVec postsolve(const Presolved *presolved, const IntVec *kernel_items);
int32_t postsolve_item(const Presolved *presolved, int32_t kernel_item);
void presolved_free(Presolved *presolved);
