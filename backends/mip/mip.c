#include "backends/mip/mip.h"

bool mip_best_values(const MipJob *job, bool *values) {
  Solution best;
  if (!incumbent_best(job->incumbent, &best)) {
    return false;
  }
  const Program *program = job->program;
  bool *in_best = vec_to_marks(&best.items, job->problem->type->item_count(job->problem));
  Cost cost = 0;
  for (int32_t i = 0; i < program->column_count; i++) {
    values[i] = program->columns[i].item != NO_ITEM && in_best[program->columns[i].item];
    cost += values[i] ? program->columns[i].cost : 0;
  }
  memory_free(in_best);
  vec_free(&best.items);
  return cost == best.cost && program_holds(program, values);
}

bool mip_offer_values(const MipJob *job, const bool *values, const char *library) {
  IntVec items = {0}, solution = {0};
  for (int32_t column = 0; column < job->program->column_count; column++) {
    if (values[column] && job->program->columns[column].item != NO_ITEM) {
      vec_push(&items, job->program->columns[column].item);
    }
  }
  const bool is_solution =
      program_holds(job->program, values) && problem_interpret(job->problem, &items, &solution);
  if (is_solution) {
    incumbent_offer(job->incumbent, &solution, library);
  }
  vec_free(&solution);
  vec_free(&items);
  return is_solution;
}

// What lies beyond the job's bound is not in the program, so no more than that can be claimed.
void mip_raise_bound(const MipJob *job, Cost bound, const char *library) {
  incumbent_raise_bound(job->incumbent, MIN(bound, cost_plus(job->bound, 1)), library);
}
