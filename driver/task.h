// The tables through which the pipeline reaches problems, backends and SAT searches.
#pragma once

#include "backends/mip/mip.h"
#include "backends/sat/library.h"
#include "core/incumbent.h"
#include "core/optima.h"
#include "driver/plan.h"

// One problem to solve. Whoever takes it publishes to the incumbent as it goes, starts from the
// incumbent's best solution if there is one, and returns once task_should_stop(). Running out of
// time is no error.
typedef struct {
  const Problem *problem;
  const Plan *plan;
  Incumbent *incumbent; // its goal holds the limit, which is never above the problem's own
  const Deadline *deadline;
} Task;

typedef bool TaskSolver(const Task *task, Error *error);

static inline bool task_should_stop(const Task *task) {
  return incumbent_gap_closed(task->incumbent) || deadline_passed(task->deadline);
}

typedef bool OptimaCounter(const Problem *problem, Optima *optima, Error *error);

// All that the pipeline does with one type of problem. Members marked optional may be NULL.
struct ProblemDriver {
  const ProblemType *type;
  // Ends with NULL. The first with a CNF form, and the first with a 0-1 form, are the defaults.
  const Encoding *const *encodings;

  Presolve *presolve;
  // Optional: writes a proof's reductions to options->log, where they are not those of presolve.
  void (*log_reductions)(const Problem *problem, const PresolveOptions *options);
  // Optional: the kernel as a problem of a narrower type, with the same items, if it is one.
  bool (*specialise)(const Problem *problem, Problem *special);
  // Optional: any solution, in linear time and before presolve, so that there is one to print.
  bool (*first_solution)(const Problem *problem, IntVec *items);
  // Optional: likewise a lower bound, for a native search. Asked only if there is a solution.
  Cost (*first_bound)(const Problem *problem);
  // Optional: publishes a good solution for a library to start from, and no bound.
  void (*start)(const Task *task);
  // Optional: makes a solution of some items. False if it cannot.
  bool (*complete)(const Problem *problem, IntVec *items);
  bool (*solve_native)(const Task *task, Error *error);
  bool (*solve_auto)(const Task *task, Error *error);
  // Optional, and part of presolve: has a library solve each independent part on its own. A rolled
  // problem always comes here, to be unrolled.
  bool (*solve_in_parts)(const Task *task, TaskSolver *solve, Error *error);
  bool parts_suit_external;    // the parts are few enough to start a process for each
  OptimaCounter *count_optima; // optional

  // Optional, for `--assist bounds`; limited by work counts, so that models are repeatable.
  RegionOracle *(*region_oracle)(const Problem *problem, const Deadline *deadline);
  void (*add_region_rows)(const Problem *problem, const Deadline *deadline, Program *program);
  // Optional, for `--assist bounds` on a named backend: publishes what native methods soon find.
  bool (*assist)(const Task *task, Error *error);
};

// The table of drivers; NULL past its end.
const ProblemDriver *driver_at(size_t index);
const ProblemDriver *driver_for(const ProblemType *type);

// The cost of the first solution of the problem's driver; infinite without one.
Cost driver_first_cost(const Problem *problem);

struct Backend {
  const char *name, *description;
  ModelKind model;
  bool is_auto;     // it chooses methods and libraries itself
  bool is_external; // it runs other programs
  bool only_builds; // it counts or writes the kernel's model, however easy the problem is
  bool (*solve)(const Task *task, Error *error);
  const SatLibrary *sat; // for MODEL_CNF
  const MipLibrary *mip; // for MODEL_PROGRAM
};

// The table of backends; NULL past its end.
const Backend *backend_at(size_t index);

// The library that takes this kind of model by default, or `auto` for MODEL_NONE.
const Backend *backend_for(ModelKind model);

extern const Backend external_backend; // chosen by --solver, so not in the table

// How a SAT solver optimises.
struct Search {
  const char *name, *description;
  bool uses_card;
  bool (*run)(const Task *task, Error *error);
};

// The table of searches; NULL past its end.
const Search *search_at(size_t index);

// The backends themselves, which run on the caller's thread.
bool solve_with_sat(const Task *task, Error *error);
bool solve_with_mip(const Task *task, Error *error);
bool solve_with_external(const Task *task, Error *error); // also for a plan with an encoder

// For `auto`, on a problem of any type that has both forms: the default MIP and SAT libraries side
// by side, or in turns on one thread. One that fails, as for lack of memory, gives way.
bool solve_with_both_libraries(const Task *task, Error *error);

// The format for `--solver`: `format` if it is not NULL and the solver takes it, else the solver's
// own. Fails with ERROR_INPUT.
bool external_choose_format(const char *solver, const Format **format, Error *error);

// Fails with ERROR_INPUT unless the text is a command for `--encode-with`.
bool external_check_encoder(const char *encoder, Error *error);
