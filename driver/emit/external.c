// `--solver` and `--encode-with`: makes the model, runs the solver, holds its answer against the
// model and publishes it, once for each bound that is tried.
#include "backends/external/external.h"
#include "base/output.h"
#include "driver/emit/outside_cnf.h"
#include "driver/emit/trust.h"
#include "driver/task.h"

// Reading this many back takes a few hundredths of a second, which even a late answer is worth.
enum { QUICK_LITERALS = 200000 };

typedef struct {
  Work work;
  const Task *task;
  const char *name;      // for credits
  ExternalSolver solver; // zeroed for a linked one
  ExternalEncoder encoder;
  Plan model_plan; // for an encoder, that of its OPB
  Workspace workspace;
  // Of the current run.
  BuiltModel model;
  OutsideCnf cnf; // what the encoder made of it
  double encoder_seconds;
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
  outside_cnf_free(&solve->cnf);
  scan_free(&solve->scan);
  source_free(&solve->file);
  memory_free(solve->values);
  solve->values = NULL;
}

static bool solver_optimises(const Task *task) {
  return task->plan->format && task->plan->format->optimises;
}

static const FileModel *solver_model(const ExternalSolve *solve) {
  return solve->task->plan->encoder ? &solve->cnf.file : &solve->model.file;
}

static int64_t hard_memory_limit(const Settings *settings) {
  return settings->caps_memory ? settings->memory_limit : 0;
}

static bool write_file(ExternalSolve *solve, WorkFile file, const Format *format,
                       const FileModel *model, Error *error) {
  if (!output_open(&solve->output, solve->workspace.paths[file], error)) {
    return false;
  }
  const WriteOptions options = {.stream = solve->output.stream, .deadline = solve->task->deadline};
  solve->model.stopped = !format_write(format, model, &options, NULL);
  return output_close(&solve->output, true, error);
}

// The bound is a row, so the OPB needs no objective.
static bool run_encoder(ExternalSolve *solve, Error *error) {
  const Task *task = solve->task;
  const Settings *settings = &task->plan->settings;
  BuiltModel *const opb = &solve->model;
  for (int32_t column = 0; column < opb->file.program.column_count; column++) {
    opb->file.program.columns[column].cost = 0;
  }
  if (!write_file(solve, FILE_ENCODER_OPB, opb->plan->format, &opb->file, error)) {
    return false;
  }
  const double start = clock_seconds();
  EncoderRun run = {&solve->workspace, task->deadline, MAX(settings->threads, 1),
                    hard_memory_limit(settings), opb->stopped};
  const bool encoded =
      (run.stopped || encoder_run(&solve->encoder, &run, error)) &&
      (run.stopped ||
       outside_cnf_read(&solve->cnf, solve->workspace.paths[FILE_ENCODER_CNF], opb, error));
  opb->stopped |= run.stopped;
  solve->encoder_seconds = clock_seconds() - start;
  if (!encoded) {
    error_prefix(error, "the encoder %s failed", solve->encoder.name.text);
  }
  return encoded;
}

// Leaves the model stopped if time runs out.
static bool make_model(ExternalSolve *solve, Cost bound, Error *error) {
  const Task *task = solve->task;
  BuiltModel *const model = &solve->model;
  *model = (BuiltModel){task->problem, &solve->model_plan, bound, .deadline = task->deadline,
                        .room = HOLD_IF_SMALL};
  if (!built_model_make(model, error) || model->stopped) {
    return model->stopped;
  }
  if (task->plan->encoder && !run_encoder(solve, error)) {
    return false;
  }
  if (!model->stopped) {
    incumbent_model(task->incumbent,
                    task->plan->encoder ? solve->cnf.size : built_model_size(model));
  }
  return true;
}

// Leaves the scan stopped if there is no time for it.
static bool fit_answer(ExternalSolve *solve, Error *error) {
  const Task *task = solve->task;
  const bool quick = solver_model(solve)->literal_count < QUICK_LITERALS;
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
  if (task->plan->encoder && !outside_cnf_check(&solve->model, solve->values, error)) {
    return false;
  }
  const int32_t item_count = task->problem->type->item_count(task->problem);
  bool *listed = NEW(bool, item_count);
  IntVec items = {0};
  for (int32_t variable = 0; variable < solve->model.file.variable_count; variable++) {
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
                               solver_optimises(solve->task),
                               solve->model.bound,
                               solve->model.constant_cost,
                               run->bound};
  return trust_testimony(&testimony, COST_INFINITE, solve->task->incumbent, error);
}

static bool publish(ExternalSolve *solve, Error *error) {
  const bool has_solution = answer_has_solution(&solve->run.answer);
  if (has_solution && !solve->values && !fit_answer(solve, error)) {
    // A solver that is killed while it writes leaves half an answer, and is not at fault.
    return solve->run.stopped && solve->run.process.signal != 0;
  }
  if (has_solution && solve->scan.reader.stopped) {
    return true;
  }
  return (!has_solution || publish_solution(solve, error)) && publish_bound(solve, error);
}

// False only with an error. The solver goes with its scope if memory runs out.
static bool run_library(ExternalSolve *solve, double start, Error *error) {
  const Task *task = solve->task;
  const FileModel *cnf = solver_model(solve);
  SatSolver *solver = sat_new(&(SatOptions){.library = task->plan->backend->sat,
                                            .deadline = task->deadline,
                                            .incumbent = task->incumbent,
                                            .memory_limit = task->plan->settings.memory_limit,
                                            .seed = task->plan->settings.seed});
  sat_sink(solver)->variable_count = cnf->variable_count;
  cnf->play(cnf, sat_sink(solver));
  const double loaded = clock_seconds();
  incumbent_stage(task->incumbent, "encode", loaded - start);
  incumbent_credit(task->incumbent, solve->name);
  const SatOutcome outcome = sat_solve(solver, NULL, 0, error);
  if (outcome == SAT_SATISFIABLE) {
    solve->values = NEW(double, cnf->variable_count);
    for (Literal variable = 1; variable <= cnf->variable_count; variable++) {
      solve->values[variable - 1] = sat_value(solver, variable);
    }
  }
  solve->run.answer.verdict = outcome == SAT_SATISFIABLE     ? VERDICT_SOLUTION
                              : outcome == SAT_UNSATISFIABLE ? VERDICT_NO_SOLUTION
                                                             : VERDICT_UNKNOWN;
  sat_record(solver, task->incumbent);
  incumbent_stage(task->incumbent, "solve", clock_seconds() - loaded);
  sat_free(solver);
  return outcome != SAT_FAILED;
}

static bool run_program(ExternalSolve *solve, double start, Error *error) {
  const Task *task = solve->task;
  const Settings *settings = &task->plan->settings;
  if (!write_file(solve, FILE_MODEL, task->plan->format, solver_model(solve), error)) {
    return false;
  }
  const double written = clock_seconds();
  incumbent_stage(task->incumbent, "encode", written - start);
  if (solve->model.stopped) {
    return true;
  }
  solve->run = (ExternalRun){.solver = &solve->solver,
                             .format = task->plan->format,
                             .workspace = &solve->workspace,
                             .deadline = task->deadline,
                             .reserve = 5 * (written - start - solve->encoder_seconds),
                             .seed = settings->seed,
                             .threads = MAX(settings->threads, 1),
                             .gap = task->incumbent->root->goal.zero > 0 ? 0 : settings->gap,
                             .memory_limit = hard_memory_limit(settings)};
  incumbent_credit(task->incumbent, solve->name);
  if (!external_run(&solve->run, error)) {
    return false;
  }
  incumbent_stage(task->incumbent, "solve", clock_seconds() - written);
  incumbent_counter(task->incumbent, "solver runs", 1);
  return true;
}

// Asks for a solution of at most `bound`.
static bool ask(ExternalSolve *solve, Cost bound, Error *error) {
  const Plan *plan = solve->task->plan;
  const double start = clock_seconds();
  end_run(solve);
  solve->run = (ExternalRun){0};
  if (!make_model(solve, bound, error)) {
    return false;
  }
  if (solve->model.stopped) {
    incumbent_stage(solve->task->incumbent, "encode", clock_seconds() - start);
    return true;
  }
  if (!(plan->format ? run_program : run_library)(solve, start, error)) {
    return false;
  }
  if (solve->model.stopped || publish(solve, error)) {
    return true;
  }
  if (error->kind != ERROR_MEMORY) {
    error->kind = error->kind == ERROR_INPUT ? ERROR_FAILURE : error->kind; // not the user's input
    error_prefix(error, "%s%s%s answered wrongly",
                 plan->format ? solve->solver.line.words[0] : solve->name,
                 plan->encoder ? " with the encoder " : "", solve->encoder.name.text);
  }
  return false;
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
  if (solver_optimises(task)) {
    return grows ? wanted : incumbent->goal.limit; // which adds no dense row
  }
  const Cost stride = runs < 2 ? 0 : (Cost)1 << MIN(runs - 2, 53);
  return MAX(wanted - stride, lower + (wanted - lower) / 2);
}

static bool solve_by_bounds(Work *work, Error *error) {
  ExternalSolve *solve = CONTAINER_OF(work, ExternalSolve, work);
  const Task *task = solve->task;
  const Plan *plan = task->plan;
  solve->model_plan = *plan;
  if (plan->encoder) {
    solve->model_plan.format = format_named("opb");
    solve->model_plan.model = MODEL_PROGRAM;
  }
  if ((plan->format && !external_parse(&solve->solver, plan->settings.solver, error)) ||
      (plan->encoder && !encoder_parse(&solve->encoder, plan->encoder, error)) ||
      !workspace_open(&solve->workspace, plan->format ? plan->format : format_named("cnf"),
                      error)) {
    return false;
  }
  if (plan->backend->only_builds) {
    return make_model(solve, task->incumbent->goal.limit, error);
  }
  solve->name = plan->format ? solve->solver.name.text : plan->backend->name;
  for (int32_t runs = 0; !task_should_stop(task); runs++) {
    if (!ask(solve, next_bound(task, runs), error)) {
      return false;
    }
    const SolverVerdict verdict = solve->run.answer.verdict;
    if (verdict == VERDICT_UNKNOWN || (solver_optimises(task) && verdict != VERDICT_NO_SOLUTION)) {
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
  encoder_free(&solve.encoder);
  return solved;
}

bool external_choose_format(const char *solver, const Format **format, Error *error) {
  ExternalSolver parsed;
  const bool chosen =
      external_parse(&parsed, solver, error) && external_format(&parsed, format, error);
  external_free(&parsed);
  return chosen;
}

bool external_check_encoder(const char *encoder, Error *error) {
  ExternalEncoder parsed;
  const bool sound = encoder_parse(&parsed, encoder, error);
  encoder_free(&parsed);
  return sound;
}
