// One run of the solving stages on a thread of its own, which its caller may walk away from.
#pragma once

#include "core/incumbent.h"
#include "driver/model.h"

typedef struct {
  Work thread, stages;
  Puzzle *puzzle;
  Plan plan;
  Deadline deadline;
  atomic_bool ready; // from then on, lowered.problem and the incumbent may be read
  Lowered lowered;
  Incumbent incumbent;

  pthread_mutex_t lock; // guards the rest
  pthread_cond_t ended;
  bool done, abandoned;
  Error failure; // valid once done
} Job;

// NULL on error. `seconds` may be INFINITY.
Job *job_start(Puzzle *puzzle, const Plan *plan, double seconds, Error *error);

// Waits for at most `seconds`, and says whether the job is done.
bool job_wait(Job *job, double seconds);

// Frees the job, or leaves that to its thread if it still runs.
void job_release(Job *job);
