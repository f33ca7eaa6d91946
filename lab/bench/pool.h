// Runs numbered jobs as processes, several at a time, and ends those that overstay their limit.
#pragma once

#include "base/process.h"
#include "lab/bench/progress.h"

typedef struct {
  Process process;
  const char *output, *errors; // what it printed
  double seconds;              // of wall clock
  bool overstayed;
} JobEnd;

typedef struct ProcessPool ProcessPool;
struct ProcessPool {
  void (*command)(ProcessPool *pool, size_t job, CommandLine *line);
  bool (*finish)(ProcessPool *pool, size_t job, const JobEnd *end, Error *error);
  size_t job_count, width;
  double time_limit; // which the jobs should keep by themselves; 0 is none
  ProgressMeter progress;
};

// Stops early if finish() fails, or on SIGINT or SIGTERM, which is no error. Jobs that are running
// then are ended, and finish() does not hear of them.
bool pool_run(ProcessPool *pool, Error *error);
