#include "driver/solve.h"

#include "base/worker.h"
#include "driver/other_answers.h"
#include "driver/pipeline.h"

#include <string.h>

#define POLL_SECONDS 0.02
#define PROGRESS_SECONDS 0.2

// All that one solve owns.
typedef struct {
  Work solving, concluding;
  const Puzzle *puzzle;
  const Plan *plan;
  Cost known_bound;
  bool seeks_optimum; // only to turn `opt` into a number
  double begun;
  Deadline deadline;
  atomic_bool ready; // from then on, the problem and the incumbent may be read
  Problem problem;
  Incumbent incumbent;
  OtherAnswers others;
  atomic_bool has_others; // from then on, they may be read
  MemoryScope *callers_scope;
  Result *result;
} Job;

static bool wants_others(const Job *job) {
  return job->plan->settings.solutions > 0 || job->plan->settings.count;
}

static bool find_others(Job *job, const Task *task, Error *error) {
  const Cost best = job->incumbent.upper;
  if (!wants_others(job) || best == COST_INFINITE || best != job->incumbent.lower) {
    return true;
  }
  const double begun = clock_seconds();
  job->has_others = other_answers_find(&job->others, job->puzzle, task, error);
  incumbent_stage(&job->incumbent, "other optima", clock_seconds() - begun);
  return job->has_others;
}

static bool run_job(Work *work, Error *error) {
  Job *job = CONTAINER_OF(work, Job, solving);
  job->puzzle->frontend->lower(job->puzzle, &job->problem);
  Goal goal;
  if (!pipeline_goal(&job->problem, job->plan, &goal, error)) {
    return false;
  }
  goal.zero = scale_zero(&job->puzzle->scale);
  incumbent_init(&job->incumbent, &job->problem, goal);
  incumbent_stage(&job->incumbent, "lower", clock_seconds() - job->begun);
  if (job->plan->settings.initial) {
    IntVec items = puzzle_lower_answer(job->puzzle, &job->problem, job->plan->settings.initial);
    incumbent_offer(&job->incumbent, &items, NULL);
    vec_free(&items);
  }
  job->ready = true;
  const Task task = {&job->problem, job->plan, &job->incumbent, &job->deadline};
  return pipeline_run(&task, error) && find_others(job, &task, error);
}

// How long a job gets to wind down once it should stop.
static double grace_seconds(const Job *job) {
  if (job->plan->backend->is_external || job->plan->encoder) {
    return 5; // it takes far less, and must not leave a process or a file behind
  }
  const bool has_solution = job->ready && job->incumbent.upper != COST_INFINITE;
  return has_solution ? 0.1 : 0.22;
}

// False if the job is overdue.
static bool watch(Job *job, Worker *worker, Watcher *watcher) {
  double stopped = 0, shown = job->begun;
  while (!worker_wait(worker, POLL_SECONDS)) {
    const double now = clock_seconds();
    const bool is_done = job->ready && !wants_others(job) && incumbent_gap_closed(&job->incumbent);
    job->deadline.cancelled |= is_done;
    if (stopped == 0 && deadline_passed(&job->deadline) && !(is_done && job->seeks_optimum)) {
      stopped = now;
    }
    if (stopped != 0 && now - stopped > grace_seconds(job)) {
      return false;
    }
    if (watcher->progress && job->ready && now - shown > PROGRESS_SECONDS) {
      watcher->progress(watcher, now - job->begun, job->incumbent.lower, job->incumbent.upper);
      shown = now;
    }
  }
  return true;
}

static bool draw_conclusion(Work *work, Error *error) {
  (void)error;
  Job *job = CONTAINER_OF(work, Job, concluding);
  Result result = *job->result;
  if (job->incumbent.upper != COST_INFINITE) {
    incumbent_raise_bound(&job->incumbent, job->known_bound, NULL);
  }
  result_from_incumbent(&result, job->puzzle, &job->incumbent);
  if (result.statistics.credits.count == 0 && result.status != STATUS_UNKNOWN) {
    const bool by_presolve = result.status != STATUS_FEASIBLE && job->plan->settings.presolve;
    figures_add(&result.statistics.credits, by_presolve ? "presolve" : "start", 1);
  }
  if (job->seeks_optimum && result.cut_short) {
    // An answer would not be one to the question.
    result.status = STATUS_UNKNOWN;
    result.cut_short = false;
  }
  result.answer = vec_clone_into(job->callers_scope, &result.answer);
  *job->result = result;
  other_answers_report(job->has_others ? &job->others : NULL, &job->plan->settings,
                       job->callers_scope, job->result);
  return true;
}

// In a scope of its own, beside the solve's, so that it has room when that has none.
static void conclude(Job *job) {
  if (job->ready) {
    memory_run_apart(&job->concluding, &job->result->failure);
  }
  job->result->seconds = clock_seconds() - job->begun;
}

static bool solve_planned(Job *job, Watcher *watcher, Error *error) {
  const Settings *settings = &job->plan->settings;
  Result *const result = job->result;
  *result = (Result){.lower_bound = COST_INFINITE,
                     .at_most = settings_at_most(settings),
                     .others = {settings->solutions, .wants_count = settings->count},
                     .assist = job->plan->assist};
  job->solving.run = run_job;
  job->concluding.run = draw_conclusion;
  job->begun = clock_seconds();
  job->callers_scope = memory_scope_current();
  // What the caller holds, the puzzle above all, counts against the limit too.
  MemoryScope *scope = memory_scope_new(
      settings->caps_memory ? settings->memory_limit - memory_scope_used(job->callers_scope)
                            : MEMORY_NO_LIMIT);
  Worker worker;
  if (worker_start(&worker, scope, &job->solving, &result->failure)) {
    const bool overdue = !watch(job, &worker, watcher) && watcher->overdue;
    if (overdue) {
      conclude(job);
      watcher->overdue(watcher, result);
    }
    worker_join(&worker, overdue ? &(Error){0} : &result->failure);
    if (!overdue) {
      conclude(job);
    }
  }
  memory_scope_free(scope);
  if (result->failure.kind == ERROR_MEMORY && settings->caps_memory &&
      !strstr(result->failure.message, "limit")) {
    error_set(&result->failure, ERROR_MEMORY, "%.200s: the limit is %" PRId64 " MB",
              result->failure.message, settings->memory_limit >> 20);
  }
  if (result->failure.kind == ERROR_INPUT) {
    *error = result->failure;
    result_free(result);
    return false;
  }
  return true;
}

static bool asks_for_optimum(const Settings *settings) {
  return settings->question == ASK_OPT || settings->question == ASK_OPT_MINUS_ONE;
}

// Holds the question against the puzzle's sense, and turns a number into a cost.
static bool scale_question(const Puzzle *puzzle, Settings *settings, Error *error) {
  const Scale *scale = &puzzle->scale;
  if (settings->question == ASK_BEST || settings->question == ASK_AT_MOST) {
    return true;
  }
  if (settings->at_least != scale->maximises) {
    return FAIL(error, ERROR_INPUT, "this objective is %s, so limit it with --at-%s",
                scale->maximises ? "maximised" : "minimised", scale_limit_word(scale));
  }
  if (settings->question != ASK_NUMBER) {
    return true;
  }
  settings->question = ASK_AT_MOST;
  settings->at_most = scale_cost(scale, settings->number);
  return puzzle->frontend->signed_objective || decimal_floor(settings->number, 0) >= -1 ||
         FAIL(error, ERROR_INPUT, "--at-most takes no number below -1 for a %s puzzle, not '%s'",
              puzzle->frontend->name, decimal_text(settings->number).text);
}

// Leaves the question as it is unless `best`, whose answer is dropped, is optimal.
static bool seek_optimum(const Puzzle *puzzle, Settings *settings, const Deadline *deadline,
                         Watcher *watcher, Result *best, Error *error) {
  Settings search = settings_default();
  search.memory_limit = settings->memory_limit;
  search.caps_memory = settings->caps_memory;
  search.threads = settings->threads;
  Plan plan;
  Job job = {.puzzle = puzzle,
             .plan = &plan,
             .seeks_optimum = true,
             .deadline = {.parent = deadline},
             .result = best};
  if (!plan_for_solving(&plan, &search, puzzle->frontend->problem, error) ||
      !solve_planned(&job, watcher, error)) {
    return false;
  }
  if (best->status == STATUS_OPTIMAL) {
    settings->at_most = best->objective - (settings->question == ASK_OPT_MINUS_ONE);
    settings->question = ASK_AT_MOST;
  }
  result_free(best);
  return best->status != STATUS_FEASIBLE ||
         FAIL(error, ERROR_INPUT, "--at-most does not apply where the answer's size is fixed");
}

bool solve_resolve_question(const Puzzle *puzzle, Settings *settings, const Deadline *deadline,
                            Error *error) {
  const Deadline own = deadline_in(settings->time_limit, NULL);
  Result best = {0};
  if (!scale_question(puzzle, settings, error) ||
      (asks_for_optimum(settings) &&
       !seek_optimum(puzzle, settings, deadline ? deadline : &own, &(Watcher){0}, &best, error))) {
    return false;
  }
  if (!asks_for_optimum(settings)) {
    return true;
  }
  if (best.failure.kind != ERROR_NONE) {
    *error = best.failure;
  } else if (best.status == STATUS_INFEASIBLE) {
    error_set(error, ERROR_INPUT, "the puzzle has no answer");
  } else {
    error_set(error, ERROR_FAILURE,
              "none was proven in time; give a number, or a longer --time-limit");
  }
  error_prefix(error, "--at-%s needs the optimum", scale_limit_word(&puzzle->scale));
  return false;
}

bool solve_puzzle(const Puzzle *puzzle, const Settings *settings, const Deadline *deadline,
                  Watcher *watcher, Result *result, Error *error) {
  *result = (Result){0};
  const Deadline own = deadline_in(settings->time_limit, NULL);
  deadline = deadline ? deadline : &own;
  Watcher nobody = {0};
  watcher = watcher ? watcher : &nobody;
  Plan plan;
  if (!plan_for_solving(&plan, settings, puzzle->frontend->problem, error) ||
      !scale_question(puzzle, &plan.settings, error) ||
      (asks_for_optimum(settings) &&
       !seek_optimum(puzzle, &plan.settings, deadline, watcher, result, error))) {
    return false;
  }
  if (asks_for_optimum(&plan.settings)) {
    return true; // there is no optimum, or it was not found
  }
  // The optimum is kept from the solver, which is to be measured, but an answer is told of it.
  Job job = {.puzzle = puzzle,
             .plan = &plan,
             .known_bound = result->objective,
             .deadline = {.parent = deadline},
             .result = result};
  return solve_planned(&job, watcher, error);
}
