// A campaign: every configuration of each puzzle's matrix on each of its instances, repeated.
#pragma once

#include "lab/bench/matrix.h"

extern const Option option_repeat, option_jobs, option_shard, option_run_threads,
    option_optimum_limit;

enum { OPTIMUM_UNKNOWN = -1, OPTIMUM_NONE = -2 }; // not sought yet, and sought in vain

typedef struct {
  size_t instance;
  const Config *config;
  int32_t repeat; // from 1
} Job;

typedef struct {
  const Arguments *arguments;
  Instances instances;
  Matrix *matrices; // one for each puzzle that has instances
  size_t matrix_count;
  int32_t shard, shard_count; // 0 of 0 without --shard
  Job *jobs;                  // this shard's, in the order in which to run them
  size_t job_count;
  int32_t *optima; // by instance
  char *program;   // the path of this program
} Campaign;

// Free it even on failure.
bool campaign_init(Campaign *campaign, const Arguments *arguments, Error *error);
void campaign_free(Campaign *campaign);

// Says how large each matrix is, and what was left out.
void campaign_describe(const Campaign *campaign, FILE *out);

// The instances and configurations of all shards, as a row's "plan".
json_t *campaign_plan(const Campaign *campaign);

static inline bool job_needs_optimum(const Job *job) {
  return job->config->question == ASK_OPT || job->config->question == ASK_OPT_MINUS_ONE;
}
