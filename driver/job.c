#include "driver/job.h"

#include "base/thread.h"
#include "driver/method.h"

#include <math.h>
#include <time.h>

// Records the time since *begun under `name`, and starts the next stage.
static void end_stage(Incumbent *incumbent, const char *name, double *begun) {
  const double now = clock_seconds();
  incumbent_stage(incumbent, name, now - *begun);
  *begun = now;
}

static bool lower(Job *job, Error *error) {
  const Settings *settings = &job->plan.settings;
  lowered_init(&job->lowered, job->puzzle, &job->plan);
  const bool bounded = settings->question == ASK_AT_MOST;
  const bool any_will_do = job->lowered.problem.any_will_do;
  incumbent_init(&job->incumbent,
                 (Goal){job->lowered.limit, bounded || any_will_do, settings->gap});
  job->ready = true;
  if (any_will_do && (bounded || settings->gap > 0)) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply where the answer's size is fixed",
                bounded ? "at-most" : "gap");
  }
  return true;
}

static void publish_first_solution(Job *job) {
  const Plan *plan = &job->plan;
  const bool wanted = plan->model == MODEL_NONE || plan->assist != ASSIST_NONE;
  Solution solution = {0};
  if (wanted && plan->method->first_solution &&
      plan->method->first_solution(&job->lowered.problem, &solution)) {
    incumbent_offer(&job->incumbent, &solution, NULL);
  }
  vec_free(&solution);
}

static bool assist_library(const Task *task, Error *error) {
  const Plan *plan = task->plan;
  double begun = clock_seconds();
  if (plan->assist != ASSIST_NONE && plan->method->start && !task_should_stop(task)) {
    plan->method->start(task);
    end_stage(task->incumbent, "start", &begun);
  }
  if (plan->assist != ASSIST_BOUNDS || !plan->method->assist || task_should_stop(task)) {
    return true;
  }
  const bool succeeded = plan->method->assist(task, error);
  end_stage(task->incumbent, "assist", &begun);
  return succeeded;
}

static bool solve_kernel(const Task *task, Error *error) {
  const Plan *plan = task->plan;
  if (plan->model != MODEL_NONE && !assist_library(task, error)) {
    return false;
  }
  if (task_should_stop(task)) {
    return true;
  }
  const bool takes_parts = plan->backend == &external_backend ? plan->method->parts_suit_external
                                                              : plan->model != MODEL_NONE;
  if (takes_parts && plan->settings.presolve && plan->method->solve_in_parts) {
    return plan->method->solve_in_parts(task, plan->backend->solve, error);
  }
  return plan->backend->solve(task, error);
}

static bool run_stages(Work *work, Error *error) {
  Job *job = CONTAINER_OF(work, Job, stages);
  double begun = clock_seconds();
  if (!lower(job, error)) {
    return false;
  }
  end_stage(&job->incumbent, "lower", &begun);
  publish_first_solution(job);
  end_stage(&job->incumbent, "start", &begun);
  if (incumbent_gap_closed(&job->incumbent) || deadline_passed(&job->deadline)) {
    return true;
  }

  lowered_presolve(&job->lowered, &job->plan, &job->deadline);
  end_stage(&job->incumbent, "presolve", &begun);
  Incumbent kernel_incumbent;
  incumbent_init_kernel(&kernel_incumbent, &job->incumbent, &job->lowered.reduction);
  incumbent_raise_bound(&kernel_incumbent, job->lowered.reduction.lower_bound, NULL);
  const Task task = {job->lowered.kernel, &job->plan, &kernel_incumbent, &job->deadline};
  const bool succeeded = solve_kernel(&task, error);
  incumbent_free(&kernel_incumbent);
  return succeeded;
}

static void job_free(Job *job) {
  if (job->ready) {
    incumbent_free(&job->incumbent);
  }
  lowered_free(&job->lowered);
  puzzle_release(job->puzzle);
  pthread_cond_destroy(&job->ended);
  pthread_mutex_destroy(&job->lock);
  memory_free(job);
}

static bool run_thread(Work *work, Error *error) {
  Job *job = CONTAINER_OF(work, Job, thread);
  const bool succeeded = memory_guard(&job->stages, error);
  pthread_mutex_lock(&job->lock);
  if (!succeeded) {
    job->failure = *error;
  }
  job->done = true;
  const bool abandoned = job->abandoned;
  pthread_cond_signal(&job->ended);
  pthread_mutex_unlock(&job->lock);
  if (abandoned) {
    job_free(job);
  }
  return succeeded;
}

Job *job_start(Puzzle *puzzle, const Plan *plan, double seconds, Error *error) {
  Job *job = NEW(Job, 1);
  job->thread.run = run_thread;
  job->stages.run = run_stages;
  job->puzzle = puzzle_hold(puzzle);
  job->plan = *plan;
  job->deadline.at = isinf(seconds) ? 0 : clock_seconds() + seconds;
  pthread_mutex_init(&job->lock, NULL);
  pthread_cond_init(&job->ended, NULL);
  if (!thread_start_detached(&job->thread, error)) {
    job_free(job);
    return NULL;
  }
  return job;
}

bool job_wait(Job *job, double seconds) {
  const long billion = 1000000000;
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  const int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * (double)billion);
  until.tv_sec += nanoseconds / billion;
  until.tv_nsec = nanoseconds % billion;
  pthread_mutex_lock(&job->lock);
  if (!job->done) {
    pthread_cond_timedwait(&job->ended, &job->lock, &until);
  }
  const bool done = job->done;
  pthread_mutex_unlock(&job->lock);
  return done;
}

void job_release(Job *job) {
  pthread_mutex_lock(&job->lock);
  const bool done = job->done;
  job->abandoned = true;
  job->deadline.cancelled = true;
  pthread_mutex_unlock(&job->lock);
  if (done) {
    job_free(job);
  }
}
