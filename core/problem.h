// The middle layer: what a puzzle is lowered to, and what encoders and searches work on.
// Every problem asks for a shortest list of items (columns, edges or states), so a solution's
// objective is its length.
#pragma once

#include "core/graph_cut.h"
#include "core/reach.h"
#include "core/set_cover.h"

// As a limit, none; as an objective, no solution; as a lower bound, that none exists.
#define UNBOUNDED INT32_MAX
#define NO_ITEM (-1)

typedef IntVec Solution;
typedef struct Problem Problem;

typedef struct {
  const char *name;
  int32_t (*item_count)(const Problem *problem);
  // Unique, and the same in every release: emitted models are decoded by these names.
  Name (*item_name)(const Problem *problem, int32_t item);
  // Draws a solution from the items that a model's values make true; false if they hold none.
  // NULL where those items are the solution.
  bool (*interpret)(const Problem *problem, const IntVec *true_items, Solution *solution);
  void (*release)(Problem *problem);
} ProblemType;

extern const ProblemType set_cover_type, graph_cut_type, reach_type;

struct Problem {
  const ProblemType *type; // NULL in a zeroed problem
  int32_t limit;           // the puzzle's own: a longer solution is none. Or UNBOUNDED
  bool any_will_do;        // any solution within the limit answers the puzzle
  union {
    SetCover cover;
    GraphCut cut;
    Reach reach;
  };
};

bool problem_interpret(const Problem *problem, const IntVec *true_items, Solution *solution);
void problem_free(Problem *problem);

// What presolve leaves, and the way back. A solution of the kernel, renumbered and joined with the
// forced items, solves the original, and the optimum is kept if it is within presolve's bound.
// The kernel is always a real problem: where nothing solves the original, nothing solves it.
typedef struct {
  Problem kernel;
  IntVec forced;       // original items; their number is the objective's offset
  int32_t *origin;     // kernel item to original item; NULL if they are numbered alike
  int32_t lower_bound; // on the kernel: 0, or above the bound where presolve refuted it
} Reduction;

int32_t reduction_origin(const Reduction *reduction, int32_t kernel_item);
Solution reduction_lift(const Reduction *reduction, const Solution *kernel_solution);
void reduction_free(Reduction *reduction);

// `bound` less `offset`, where UNBOUNDED stays UNBOUNDED.
static inline int32_t bound_less(int32_t bound, int32_t offset) {
  return bound == UNBOUNDED ? UNBOUNDED : bound - offset;
}
