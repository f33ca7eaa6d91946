#include "core/problem.h"

Cost problem_cost(const Problem *problem, const IntVec *items) {
  if (!problem->type->item_cost) {
    return items->count;
  }
  Cost sum = 0;
  for (int32_t i = 0; i < items->count; i++) {
    sum += problem->type->item_cost(problem, items->at[i]);
  }
  return sum;
}

bool problem_interpret(const Problem *problem, const IntVec *true_items, IntVec *solution) {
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

int32_t postsolve_item(const Presolved *presolved, int32_t kernel_item) {
  return presolved->origin ? presolved->origin[kernel_item] : kernel_item;
}

IntVec postsolve(const Presolved *presolved, const IntVec *kernel_items) {
  IntVec items = vec_clone(&presolved->forced.items);
  vec_append(&items, kernel_items->at, kernel_items->count);
  for (int32_t i = presolved->forced.items.count; i < items.count; i++) {
    items.at[i] = postsolve_item(presolved, items.at[i]);
  }
  return items;
}

void presolved_free(Presolved *presolved) {
  problem_free(&presolved->kernel);
  vec_free(&presolved->forced.items);
  memory_free(presolved->origin);
  *presolved = (Presolved){0};
}
