#include "core/problem.h"

bool problem_interpret(const Problem *problem, const IntVec *true_items, Solution *solution) {
  if (problem->type->interpret) {
    return problem->type->interpret(problem, true_items, solution);
  }
  *solution = vec_clone(true_items);
  return true;
}

void problem_free(Problem *problem) {
  if (problem->type) {
    problem->type->release(problem);
  }
  *problem = (Problem){0};
}

int32_t reduction_origin(const Reduction *reduction, int32_t kernel_item) {
  return reduction->origin ? reduction->origin[kernel_item] : kernel_item;
}

Solution reduction_lift(const Reduction *reduction, const Solution *kernel_solution) {
  Solution solution = vec_clone(&reduction->forced);
  vec_append(&solution, kernel_solution->at, kernel_solution->count);
  for (int32_t i = reduction->forced.count; i < solution.count; i++) {
    solution.at[i] = reduction_origin(reduction, solution.at[i]);
  }
  return solution;
}

void reduction_free(Reduction *reduction) {
  problem_free(&reduction->kernel);
  vec_free(&reduction->forced);
  memory_free(reduction->origin);
  *reduction = (Reduction){0};
}
