// `--solver`: writes the model, runs the solver, holds its answer against the file and publishes
// it, once for each bound that is tried.
#include "backends/external/external.h"
#include "base/output.h"
#include "driver/emit/built.h"
#include "driver/method.h"

#include <math.h>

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
  ExternalRun run;
  Source file;
  Scan scan;
  double *values;
} Session;

static void end_run(Session *session) {
  external_run_free(&session->run);
  built_model_free(&session->model);
  scan_free(&session->scan);
  source_free(&session->file);
  memory_free(session->values);
  session->values = NULL;
}

static bool write_model(Session *session, int32_t bound, Error *error) {
  const Task *task = session->task;
  BuiltModel *const model = &session->model;
  *model = (BuiltModel){task->problem, task->plan, bound, .deadline = task->deadline,
                        .room = HOLD_IF_SMALL};
  if (!built_model_make(model, error) || model->stopped) {
    return model->stopped;
  }
  incumbent_model(task->incumbent, built_model_size(model));
  Output output;
  if (!output_open(&output, session->workspace.paths[FILE_MODEL], error)) {
    return false;
  }
  const WriteOptions options = {.stream = output.stream, .deadline = task->deadline};
  model->stopped = !format_write(task->plan->format, &model->file, &options, NULL);
  return output_close(&output, true, error);
}

// Leaves the scan stopped if there is no time for it.
static bool fit_answer(Session *session, Error *error) {
  const Task *task = session->task;
  const bool quick = session->model.file.literal_count < QUICK_LITERALS;
  session->scan.stopped = !quick && deadline_passed(task->deadline);
  if (session->scan.stopped) {
    return true;
  }
  if (!source_read(&session->file, session->workspace.paths[FILE_MODEL], error)) {
    return false;
  }
  session->file.name = "the model";
  return scan_start(&session->scan, task->plan->format, &session->file,
                    quick ? NULL : task->deadline, error) &&
         (session->scan.stopped ||
          answer_fit(&session->run.answer, &session->scan, false, &session->values, error));
}

static bool publish_solution(Session *session, Error *error) {
  const Task *task = session->task;
  const int32_t item_count = task->problem->type->item_count(task->problem);
  bool *listed = NEW(bool, item_count);
  IntVec items = {0};
  for (int32_t variable = 0; variable < session->scan.variable_count; variable++) {
    const int32_t item = built_model_item(&session->model, variable);
    if (item != NO_ITEM && session->values[variable] == 1 && !listed[item]) {
      listed[item] = true;
      vec_push(&items, item);
    }
  }
  Solution solution = {0};
  const bool found =
      problem_interpret(task->problem, &items, &solution) && solution.count <= session->model.bound;
  if (found) {
    incumbent_offer(task->incumbent, &solution, session->name);
  }
  vec_free(&solution);
  vec_free(&items);
  memory_free(listed);
  return found || FAIL(error, ERROR_INVALID, "the values hold no solution");
}

static int32_t claimed_bound(const Session *session) {
  const ExternalRun *run = &session->run;
  const int32_t beyond = bound_less(session->model.bound, -1);
  if (run->answer.verdict == VERDICT_NO_SOLUTION) {
    return beyond;
  }
  if (!run->format->optimises) {
    return 0;
  }
  // Solvers round the bounds that they print.
  const int32_t printed = (int32_t)ceil(run->bound - 0.01 - 1e-6 * run->bound);
  const int32_t claimed = MAX(printed, answer_claimed_bound(&run->answer, session->scan.objective));
  return MIN(claimed + session->model.constant_cost, beyond);
}

static bool publish_bound(Session *session, Error *error) {
  Incumbent *const incumbent = session->task->incumbent;
  const int32_t bound = claimed_bound(session), best = incumbent->upper;
  if (bound > best) {
    return FAIL(error, ERROR_INVALID, "it claims that there is no solution %s, but there is one",
                answer_has_solution(&session->run.answer) ? "better than its own" : "to the model");
  }
  if (bound > incumbent->lower) {
    incumbent_trust_outside(incumbent);
    incumbent_raise_bound(incumbent, bound, session->name);
  }
  return true;
}

static bool publish(Session *session, Error *error) {
  const bool has_solution = answer_has_solution(&session->run.answer);
  if (has_solution && !fit_answer(session, error)) {
    // A solver that is killed while it writes leaves half an answer, and is not at fault.
    return session->run.stopped && session->run.process.signal != 0;
  }
  if (has_solution && session->scan.stopped) {
    return true;
  }
  return (!has_solution || publish_solution(session, error)) && publish_bound(session, error);
}

// Asks for a solution of at most `bound`.
static bool ask(Session *session, int32_t bound, Error *error) {
  const Task *task = session->task;
  const Settings *settings = &task->plan->settings;
  const double start = clock_seconds();
  end_run(session);
  if (!write_model(session, bound, error)) {
    return false;
  }
  const double written = clock_seconds();
  incumbent_stage(task->incumbent, "encode", written - start);
  session->run = (ExternalRun){.solver = &session->solver,
                               .format = task->plan->format,
                               .workspace = &session->workspace,
                               .deadline = task->deadline,
                               .reserve = 5 * (written - start),
                               .seed = settings->seed,
                               .threads = MAX(settings->threads, 1),
                               .gap = settings->gap};
  if (session->model.stopped) {
    return true;
  }
  incumbent_credit(task->incumbent, session->name);
  if (!external_run(&session->run, error)) {
    return false;
  }
  incumbent_stage(task->incumbent, "solve", clock_seconds() - written);
  incumbent_counter(task->incumbent, "solver runs", 1);
  if (!publish(session, error)) {
    error->kind = error->kind == ERROR_INPUT ? ERROR_FAILURE : error->kind; // not the user's input
    error_prefix(error, "%s answered wrongly", session->solver.line.words[0]);
    return false;
  }
  return true;
}

// Where the model grows with its bound, as one over time does, the bound is doubled until there is
// a solution. From a solution, a solver that optimises needs one more run. Any other is led down
// ever faster, as a start is usually near the optimum, but never below the middle of what is open.
static int32_t next_bound(const Task *task, int32_t runs) {
  const Incumbent *incumbent = task->incumbent;
  const int32_t lower = incumbent->lower, wanted = incumbent_cutoff(incumbent);
  const bool grows = task->plan->method->encodings[0]->deepen;
  if (incumbent->upper == UNBOUNDED) {
    return grows ? (int32_t)MIN(wanted, 2 * (int64_t)lower + 8) : wanted;
  }
  if (task->plan->format->optimises) {
    return grows ? wanted : incumbent->goal.limit; // which adds no dense row
  }
  const int32_t stride = runs < 2 ? 0 : 1 << MIN(runs - 2, 29);
  return MAX(wanted - stride, lower + (wanted - lower) / 2);
}

static bool run_session(Work *work, Error *error) {
  Session *session = CONTAINER_OF(work, Session, work);
  const Task *task = session->task;
  const Format *format = task->plan->format;
  if (!external_parse(&session->solver, task->plan->settings.solver, error) ||
      !workspace_open(&session->workspace, format, error)) {
    return false;
  }
  session->name = session->solver.family ? session->solver.family->name : "external";
  for (int32_t runs = 0; !task_should_stop(task); runs++) {
    if (!ask(session, next_bound(task, runs), error)) {
      return false;
    }
    const Verdict verdict = session->run.answer.verdict;
    if (verdict == VERDICT_UNKNOWN || (format->optimises && verdict != VERDICT_NO_SOLUTION)) {
      break;
    }
  }
  return true;
}

bool solve_with_external(const Task *task, Error *error) {
  Session session = {{run_session}, .task = task};
  const bool solved = memory_guard(&session.work, error);
  end_run(&session);
  workspace_close(&session.workspace);
  external_free(&session.solver);
  return solved;
}

bool external_choose_format(const char *solver, const Format **format, Error *error) {
  ExternalSolver parsed;
  const bool chosen =
      external_parse(&parsed, solver, error) && external_format(&parsed, format, error);
  external_free(&parsed);
  return chosen;
}
