// A campaign: every configuration of each puzzle's matrix on each of its instances, repeated.
#pragma once

#include "lab/bench/matrix.h"

enum { OPTIMUM_UNKNOWN = -1, OPTIMUM_NONE = -2 }; // not sought yet, and sought in vain

typedef struct {
  size_t instance;
  const Config *config;
  int32_t repeat; // from 1
} BenchJob;

typedef struct {
  const CampaignRequest *request;
  Instances instances;
  Matrix *matrices; // one for each puzzle that has instances
  size_t matrix_count;
  int32_t shard, shard_count; // 0 of 0 without --shard
  BenchJob *jobs;             // this shard's, in the order in which to run them
  size_t job_count;
  Cost *optima;  // by instance
  char *program; // the path of this program
} Campaign;

// Free it even on failure.
bool campaign_init(Campaign *campaign, const CampaignRequest *request, Error *error);
void campaign_free(Campaign *campaign);

// Says how large each matrix is, and what was left out.
void campaign_describe(const Campaign *campaign, FILE *out);

// The instances and configurations of all shards, as a row's "plan".
json_t *campaign_plan(const Campaign *campaign);

static inline bool job_needs_optimum(const BenchJob *job) {
  return job->config->question == ASK_OPT || job->config->question == ASK_OPT_MINUS_ONE;
}
