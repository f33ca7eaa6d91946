// `--solver`: writes the model, runs the solver, holds its answer against the file and publishes
// it, once for each bound that is tried.
#include "backends/external/external.h"
#include "base/output.h"
#include "driver/emit/built.h"
#include "driver/emit/trust.h"
#include "driver/task.h"

// Reading this many back takes a few hundredths of a second, which even a late answer is worth.
enum { QUICK_LITERALS = 200000 };

typedef struct {
  Work work;
  const Task *task;
  const char *name; // static, for credits
  ExternalSolver solver;
  Workspace workspace;
  // Of the current run.
  BuiltModel model;
  Output output; // open while the model is being written
  ExternalRun run;
  Source file;
  Scan scan;
  double *values;
} ExternalSolve;

static void end_run(ExternalSolve *solve) {
  output_close(&solve->output, false, NULL);
  external_run_free(&solve->run);
  built_model_free(&solve->model);
  scan_free(&solve->scan);
  source_free(&solve->file);
  memory_free(solve->values);
  solve->values = NULL;
}

static bool write_model(ExternalSolve *solve, Cost bound, Error *error) {
  const Task *task = solve->task;
  BuiltModel *const model = &solve->model;
  *model = (BuiltModel){task->problem, task->plan, bound, .deadline = task->deadline,
                        .room = HOLD_IF_SMALL};
  if (!built_model_make(model, error) || model->stopped) {
    return model->stopped;
  }
  incumbent_model(task->incumbent, built_model_size(model));
  if (!output_open(&solve->output, solve->workspace.paths[FILE_MODEL], error)) {
    return false;
  }
  const WriteOptions options = {.stream = solve->output.stream, .deadline = task->deadline};
  model->stopped = !format_write(task->plan->format, &model->file, &options, NULL);
  return output_close(&solve->output, true, error);
}

// Leaves the scan stopped if there is no time for it.
static bool fit_answer(ExternalSolve *solve, Error *error) {
  const Task *task = solve->task;
  const bool quick = solve->model.file.literal_count < QUICK_LITERALS;
  solve->scan.reader.stopped = !quick && deadline_passed(task->deadline);
  if (solve->scan.reader.stopped) {
    return true;
  }
  if (!source_read(&solve->file, solve->workspace.paths[FILE_MODEL], error)) {
    return false;
  }
  solve->file.name = "the model";
  return scan_start(&solve->scan, task->plan->format, &solve->file, quick ? NULL : task->deadline,
                    error) &&
         (solve->scan.reader.stopped ||
          answer_fit(&solve->run.answer, &solve->scan, false, &solve->values, error));
}

static bool publish_solution(ExternalSolve *solve, Error *error) {
  const Task *task = solve->task;
  const int32_t item_count = task->problem->type->item_count(task->problem);
  bool *listed = NEW(bool, item_count);
  IntVec items = {0};
  for (int32_t variable = 0; variable < solve->scan.reader.variable_count; variable++) {
    const int32_t item = built_model_item(&solve->model, variable);
    if (item != NO_ITEM && solve->values[variable] == 1 && !listed[item]) {
      listed[item] = true;
      vec_push(&items, item);
    }
  }
  IntVec solution = {0};
  const bool found = problem_interpret(task->problem, &items, &solution) &&
                     problem_cost(task->problem, &solution) <= solve->model.bound;
  if (found) {
    incumbent_offer(task->incumbent, &solution, solve->name);
  }
  vec_free(&solution);
  vec_free(&items);
  memory_free(listed);
  return found || FAIL(error, ERROR_INVALID, "the values hold no solution");
}

static bool publish_bound(ExternalSolve *solve, Error *error) {
  const ExternalRun *run = &solve->run;
  const Testimony testimony = {solve->task->problem,
                               &run->answer,
                               &solve->scan,
                               solve->name,
                               run->format->optimises,
                               solve->model.bound,
                               solve->model.constant_cost,
                               run->bound};
  return trust_testimony(&testimony, COST_INFINITE, solve->task->incumbent, error);
}

static bool publish(ExternalSolve *solve, Error *error) {
  const bool has_solution = answer_has_solution(&solve->run.answer);
  if (has_solution && !fit_answer(solve, error)) {
    // A solver that is killed while it writes leaves half an answer, and is not at fault.
    return solve->run.stopped && solve->run.process.signal != 0;
  }
  if (has_solution && solve->scan.reader.stopped) {
    return true;
  }
  return (!has_solution || publish_solution(solve, error)) && publish_bound(solve, error);
}

// Asks for a solution of at most `bound`.
static bool ask(ExternalSolve *solve, Cost bound, Error *error) {
  const Task *task = solve->task;
  const Settings *settings = &task->plan->settings;
  const double start = clock_seconds();
  end_run(solve);
  if (!write_model(solve, bound, error)) {
    return false;
  }
  const double written = clock_seconds();
  incumbent_stage(task->incumbent, "encode", written - start);
  solve->run = (ExternalRun){.solver = &solve->solver,
                             .format = task->plan->format,
                             .workspace = &solve->workspace,
                             .deadline = task->deadline,
                             .reserve = 5 * (written - start),
                             .seed = settings->seed,
                             .threads = MAX(settings->threads, 1),
                             .gap = task->incumbent->root->goal.zero > 0 ? 0 : settings->gap,
                             .memory_limit = settings->caps_memory ? settings->memory_limit : 0};
  if (solve->model.stopped) {
    return true;
  }
  incumbent_credit(task->incumbent, solve->name);
  if (!external_run(&solve->run, error)) {
    return false;
  }
  incumbent_stage(task->incumbent, "solve", clock_seconds() - written);
  incumbent_counter(task->incumbent, "solver runs", 1);
  if (!publish(solve, error)) {
    if (error->kind == ERROR_MEMORY) {
      return false;
    }
    error->kind = error->kind == ERROR_INPUT ? ERROR_FAILURE : error->kind; // not the user's input
    error_prefix(error, "%s answered wrongly", solve->solver.line.words[0]);
    return false;
  }
  return true;
}

// Where the model grows with its bound, as one over time does, the bound is doubled until there is
// a solution. From a solution, a solver that optimises needs one more run. Any other is led down
// ever faster, as a start is usually near the optimum, but never below the middle of what is open.
static Cost next_bound(const Task *task, int32_t runs) {
  const Incumbent *incumbent = task->incumbent;
  const Cost lower = incumbent->lower, wanted = incumbent_cutoff(incumbent);
  const bool grows = task->plan->driver->encodings[0]->deepen;
  if (incumbent->upper == COST_INFINITE) {
    return grows ? MIN(wanted, 2 * lower + 8) : wanted;
  }
  if (task->plan->format->optimises) {
    return grows ? wanted : incumbent->goal.limit; // which adds no dense row
  }
  const Cost stride = runs < 2 ? 0 : (Cost)1 << MIN(runs - 2, 53);
  return MAX(wanted - stride, lower + (wanted - lower) / 2);
}

static bool solve_by_bounds(Work *work, Error *error) {
  ExternalSolve *solve = CONTAINER_OF(work, ExternalSolve, work);
  const Task *task = solve->task;
  const Format *format = task->plan->format;
  if (!external_parse(&solve->solver, task->plan->settings.solver, error) ||
      !workspace_open(&solve->workspace, format, error)) {
    return false;
  }
  solve->name = solve->solver.family ? solve->solver.family->name : "external";
  for (int32_t runs = 0; !task_should_stop(task); runs++) {
    if (!ask(solve, next_bound(task, runs), error)) {
      return false;
    }
    const SolverVerdict verdict = solve->run.answer.verdict;
    if (verdict == VERDICT_UNKNOWN || (format->optimises && verdict != VERDICT_NO_SOLUTION)) {
      break;
    }
  }
  return true;
}

bool solve_with_external(const Task *task, Error *error) {
  ExternalSolve solve = {{solve_by_bounds}, .task = task};
  const bool solved = memory_guard(&solve.work, error);
  end_run(&solve);
  workspace_close(&solve.workspace);
  external_free(&solve.solver);
  return solved;
}

bool external_choose_format(const char *solver, const Format **format, Error *error) {
  ExternalSolver parsed;
  const bool chosen =
      external_parse(&parsed, solver, error) && external_format(&parsed, format, error);
  external_free(&parsed);
  return chosen;
}
