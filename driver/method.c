#include "driver/method.h"

extern const Method cover_method, cut_method, reach_method;

const Method *method_at(size_t index) {
  static const Method *const methods[] = {&cover_method, &cut_method, &reach_method};
  return index < COUNT_OF(methods) ? methods[index] : NULL;
}

const Method *method_for(const ProblemType *type) {
  size_t index = 0;
  while (method_at(index) && method_at(index)->type != type) {
    index++;
  }
  return method_at(index);
}

static bool solve_auto(const Task *task, Error *error) {
  return task->plan->method->solve_auto(task, error);
}

static bool solve_native(const Task *task, Error *error) {
  return task->plan->method->solve_native(task, error);
}

const Backend *backend_at(size_t index) {
  static const Backend backends[] = {
      {"auto", "whichever methods suit the puzzle best", MODEL_NONE, solve_auto},
      {"picosat", "the SAT solver PicoSAT, used incrementally", MODEL_CNF, solve_with_picosat},
      {"glpk", "the integer programming solver GLPK", MODEL_PROGRAM, solve_with_glpk},
      {"native", "gridc's own searches, without a model", MODEL_NONE, solve_native},
  };
  return index < COUNT_OF(backends) ? &backends[index] : NULL;
}

const Backend external_backend = {"external", "another program", MODEL_NONE, solve_with_external};
