#include "backends/mip/glpk.h"
#include "driver/task.h"

extern const ProblemDriver cover_driver, side_cover_driver, cut_driver, vertex_cut_driver,
    reach_driver, program_driver;

const ProblemDriver *driver_at(size_t index) {
  static const ProblemDriver *const drivers[] = {&cover_driver, &side_cover_driver,
                                                 &cut_driver,   &vertex_cut_driver,
                                                 &reach_driver, &program_driver};
  return index < COUNT_OF(drivers) ? drivers[index] : NULL;
}

const ProblemDriver *driver_for(const ProblemType *type) {
  size_t index = 0;
  while (driver_at(index) && driver_at(index)->type != type) {
    index++;
  }
  return driver_at(index);
}

Cost driver_first_cost(const Problem *problem) {
  const ProblemDriver *driver = driver_for(problem->type);
  IntVec first = {0};
  const bool found = driver->first_solution && driver->first_solution(problem, &first);
  const Cost cost = found ? problem_cost(problem, &first) : COST_INFINITE;
  vec_free(&first);
  return cost;
}

static bool solve_auto(const Task *task, Error *error) {
  return task->plan->driver->solve_auto(task, error);
}

static bool solve_native(const Task *task, Error *error) {
  return task->plan->driver->solve_native(task, error);
}

const Backend *backend_at(size_t index) {
  static const Backend backends[] = {
      {"auto", "whichever methods suit the puzzle best", MODEL_NONE, .is_auto = true,
       .solve = solve_auto},
      {"picosat", "the SAT solver PicoSAT, used incrementally", MODEL_CNF, .sat = &picosat_library,
       .solve = solve_with_sat},
      {"glpk", "the integer programming solver GLPK", MODEL_PROGRAM, .mip = &glpk_library,
       .solve = solve_with_mip},
      {"native", "gridc's own searches, without a model", MODEL_NONE, .solve = solve_native},
#ifdef GRIDC_CADICAL
      {"cadical", "the SAT solver CaDiCaL, used incrementally; takes no --memory-limit", MODEL_CNF,
       .sat = &cadical_library, .solve = solve_with_sat},
#endif
  };
  return index < COUNT_OF(backends) ? &backends[index] : NULL;
}

const Backend *backend_for(ModelKind model) {
  size_t index = 0;
  while (backend_at(index)->model != model) {
    index++;
  }
  return backend_at(index);
}

const Backend external_backend = {"external", "another program", MODEL_NONE, .is_external = true,
                                  .solve = solve_with_external};
