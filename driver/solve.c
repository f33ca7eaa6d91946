#include "driver/solve.h"

#include "base/memory_limit.h"
#include "driver/job.h"
#include "driver/method.h"

#define POLL_SECONDS 0.02
#define PROGRESS_SECONDS 0.2

// How long a job gets to wind down once it should stop.
static double grace_seconds(const Job *job) {
  if (job->plan.backend == &external_backend) {
    return 5; // it takes far less, and must not leave a process or a file behind
  }
  const bool has_solution = job->ready && job->incumbent.upper != UNBOUNDED;
  return has_solution ? 0.1 : 0.22;
}

// False if the job still runs.
static bool watch(Job *job, const Deadline *deadline, Watcher *watcher, double begun) {
  double stopped = 0, shown = begun;
  while (!job_wait(job, POLL_SECONDS)) {
    const double now = clock_seconds();
    if (stopped == 0 &&
        (deadline_passed(deadline) || (job->ready && incumbent_gap_closed(&job->incumbent)))) {
      job->deadline.cancelled = true;
      stopped = now;
    }
    if (stopped != 0 && now - stopped > grace_seconds(job)) {
      return false;
    }
    if (watcher && job->ready && now - shown > PROGRESS_SECONDS) {
      watcher->progress(watcher, now - begun, job->incumbent.lower, job->incumbent.upper);
      shown = now;
    }
  }
  return true;
}

static void conclude(Job *job, Result *result) {
  result_from_incumbent(result, job->puzzle, &job->lowered.problem, &job->incumbent);
  if (result->statistics.credits.count == 0 && result->status != STATUS_UNKNOWN) {
    const bool by_presolve = result->status != STATUS_FEASIBLE && job->plan.settings.presolve;
    figures_add(&result->statistics.credits, by_presolve ? "presolve" : "start", 1);
  }
}

static bool solve_planned(Puzzle *puzzle, const Plan *plan, const Deadline *deadline,
                          Watcher *watcher, Result *result, Error *error) {
  const double begun = clock_seconds();
  *result = (Result){.lower_bound = UNBOUNDED,
                     .at_most = settings_at_most(&plan->settings),
                     .assist = plan->assist};
  Job *job = job_start(puzzle, plan, deadline_remaining(deadline), error);
  if (!job) {
    return false;
  }
  if (watch(job, deadline, watcher, begun)) {
    result->failure = job->failure;
  }
  memory_limit_ease(true); // until the caller has dealt with the answer
  const bool refused = result->failure.kind == ERROR_INPUT;
  if (refused) {
    *error = result->failure;
  } else if (job->ready) {
    conclude(job, result);
  }
  result->seconds = clock_seconds() - begun;
  job_release(job);
  return !refused;
}

static bool asks_for_optimum(const Settings *settings) {
  return settings->question == ASK_OPT || settings->question == ASK_OPT_MINUS_ONE;
}

// Leaves the question as it is unless `best`, whose answer is dropped, is optimal.
static bool seek_optimum(Puzzle *puzzle, Settings *settings, const Deadline *deadline, Result *best,
                         Error *error) {
  Settings search = settings_default();
  search.time_limit = settings->time_limit;
  search.memory_limit = settings->memory_limit;
  search.threads = settings->threads;
  if (!solve_puzzle(puzzle, &search, deadline, NULL, best, error)) {
    return false;
  }
  if (best->status == STATUS_OPTIMAL) {
    settings->at_most = best->answer.count - (settings->question == ASK_OPT_MINUS_ONE);
    settings->question = ASK_AT_MOST;
  }
  result_free(best);
  memory_limit_ease(false);
  return best->status != STATUS_FEASIBLE || best->cut_short ||
         FAIL(error, ERROR_INPUT, "--at-most does not apply where the answer's size is fixed");
}

bool solve_resolve_question(Puzzle *puzzle, Settings *settings, const Deadline *deadline,
                            Error *error) {
  Result best = {0};
  if (asks_for_optimum(settings) && !seek_optimum(puzzle, settings, deadline, &best, error)) {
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
  error_prefix(error, "--at-most needs the optimum");
  return false;
}

bool solve_puzzle(Puzzle *puzzle, const Settings *settings, const Deadline *deadline,
                  Watcher *watcher, Result *result, Error *error) {
  *result = (Result){0};
  const Deadline own = deadline_in(settings->time_limit, NULL);
  deadline = deadline ? deadline : &own;
  Plan plan;
  if (!plan_for_solving(&plan, settings, puzzle->frontend->problem, error) ||
      (asks_for_optimum(settings) &&
       !seek_optimum(puzzle, &plan.settings, deadline, result, error))) {
    return false;
  }
  if (asks_for_optimum(&plan.settings)) {
    // There is no optimum, or it was not found: an answer would not be one to the question.
    result->status = result->status == STATUS_INFEASIBLE ? STATUS_INFEASIBLE : STATUS_UNKNOWN;
    result->cut_short = false;
    return true;
  }
  return solve_planned(puzzle, &plan, deadline, watcher, result, error);
}
