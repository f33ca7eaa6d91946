// The runs of each repeat are shuffled by a fixed seed, and dealt to the shards in turn. So shards
// are equally large, and no configuration is tied to one machine or to one time of day.
#include "lab/bench/campaign.h"

#include "base/output.h"
#include "base/random.h"
#include "lab/bench/row.h"
#include "lab/report/study.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define MAX_SHARDS 1000000

static bool read_shard(Campaign *campaign, Error *error) {
  const char *text = campaign->request->shard;
  if (!text) {
    return true;
  }
  Span rest = span_of(text);
  int64_t shard;
  int64_t count;
  if (!span_take_integer(&rest, &shard) || !span_take_text(&rest, "/") ||
      !span_take_integer(&rest, &count) || span_size(rest) > 0 || shard < 1 || shard > count ||
      count > MAX_SHARDS) {
    return FAIL(error, ERROR_INPUT, "--shard takes I/N with I from 1 to N, such as 2/8, not %s",
                span_quote(span_of(text)).text);
  }
  campaign->shard = (int32_t)shard;
  campaign->shard_count = (int32_t)count;
  return true;
}

// The words that all of a puzzle's configurations end with.
static char *name_suffix(const CampaignRequest *request, const Frontend *frontend) {
  Capture suffix;
  capture_open(&suffix);
  fputs(request->name_suffix, suffix.stream);
  for (size_t i = 0; i < request->puzzle_options.count; i++) {
    const PuzzleOption *given = &request->puzzle_options.at[i];
    const bool applies = frontend_option_named(frontend, given->name);
    if (applies && given->path) {
      char hash[HASH_TEXT_SIZE];
      hash_text(span_of(given->value), hash);
      fprintf(suffix.stream, " %s=%.12s", given->name, hash);
    } else if (applies) {
      config_write_word(suffix.stream, given->name, given->value);
    }
  }
  fputs(request->sizes_only ? " " SIZES_ONLY_WORD : "", suffix.stream);
  capture_close(&suffix);
  return suffix.text;
}

static const Matrix *matrix_for(const Campaign *campaign, size_t instance) {
  for (size_t i = 0; i < campaign->matrix_count; i++) {
    if (campaign->matrices[i].frontend == campaign->instances.at[instance].frontend) {
      return &campaign->matrices[i];
    }
  }
  return NULL;
}

static bool build_matrices(Campaign *campaign, Error *error) {
  bool built = true;
  for (size_t i = 0; built && i < campaign->instances.count; i++) {
    if (!matrix_for(campaign, i)) {
      const Frontend *frontend = campaign->instances.at[i].frontend;
      char *suffix = name_suffix(campaign->request, frontend);
      campaign->matrices = RESIZE(Matrix, campaign->matrices, campaign->matrix_count + 1);
      built = matrix_build(&campaign->matrices[campaign->matrix_count++], campaign->request,
                           frontend, suffix, error);
      memory_free(suffix);
    }
  }
  return built;
}

static void shuffle_jobs(BenchJob *jobs, int32_t count, Random *random) {
  for (int32_t i = count - 1; i > 0; i--) {
    const int32_t other = random_below(random, i + 1);
    const BenchJob job = jobs[i];
    jobs[i] = jobs[other];
    jobs[other] = job;
  }
}

static bool list_jobs(Campaign *campaign, Error *error) {
  const int32_t repeats = campaign->request->repeats;
  size_t per_repeat = 0;
  for (size_t i = 0; i < campaign->instances.count; i++) {
    per_repeat += matrix_for(campaign, i)->count;
  }
  const size_t total = per_repeat * (size_t)repeats;
  if (total == 0) {
    return FAIL(error, ERROR_INPUT, "no combination of these options applies: %s",
                campaign->matrices[0].refusal.message);
  }
  if (total > STUDY_MAX_RUNS) {
    return FAIL(error, ERROR_INPUT, "that makes %zu runs; the limit is %d", total, STUDY_MAX_RUNS);
  }
  BenchJob *next = campaign->jobs = NEW(BenchJob, total);
  Random random = {0};
  for (int32_t repeat = 1; repeat <= repeats; repeat++) {
    for (size_t i = 0; i < campaign->instances.count; i++) {
      const Matrix *matrix = matrix_for(campaign, i);
      for (size_t config = 0; config < matrix->count; config++) {
        *next++ = (BenchJob){i, &matrix->configs[config], repeat};
      }
    }
    shuffle_jobs(next - per_repeat, (int32_t)per_repeat, &random);
  }
  const size_t stride = (size_t)MAX(campaign->shard_count, 1);
  for (size_t i = (size_t)MAX(campaign->shard - 1, 0); i < total; i += stride) {
    campaign->jobs[campaign->job_count++] = campaign->jobs[i];
  }
  return true;
}

static char *find_program(const CampaignRequest *request) {
  char path[PATH_MAX];
  return text_format("%s", realpath("/proc/self/exe", path) ? path : request->program);
}

bool campaign_init(Campaign *campaign, const CampaignRequest *request, Error *error) {
  *campaign = (Campaign){.request = request, .program = find_program(request)};
  if (!read_shard(campaign, error) || !instances_find(&campaign->instances, request, error)) {
    return false;
  }
  campaign->optima = NEW(Cost, campaign->instances.count);
  for (size_t i = 0; i < campaign->instances.count; i++) {
    campaign->optima[i] = OPTIMUM_UNKNOWN;
  }
  return build_matrices(campaign, error) && list_jobs(campaign, error);
}

void campaign_free(Campaign *campaign) {
  for (size_t i = 0; i < campaign->matrix_count; i++) {
    matrix_free(&campaign->matrices[i]);
  }
  instances_free(&campaign->instances);
  memory_free(campaign->matrices);
  memory_free(campaign->jobs);
  memory_free(campaign->optima);
  memory_free(campaign->program);
}

static bool factor_is_used(const Campaign *campaign, Factor factor) {
  for (size_t i = 0; i < campaign->matrix_count; i++) {
    for (size_t config = 0; config < campaign->matrices[i].count; config++) {
      if (campaign->matrices[i].configs[config].chosen[factor]) {
        return true;
      }
    }
  }
  return false;
}

void campaign_describe(const Campaign *campaign, FILE *out) {
  for (size_t i = 0; i < campaign->matrix_count; i++) {
    const Matrix *matrix = &campaign->matrices[i];
    size_t instances = 0;
    for (size_t instance = 0; instance < campaign->instances.count; instance++) {
      instances += matrix_for(campaign, instance) == matrix;
    }
    fprintf(out, "%s: %zu instance%s, %zu configuration%s", matrix->frontend->name, instances,
            PLURAL(instances), matrix->count, PLURAL(matrix->count));
    const size_t left_out = matrix->combinations - matrix->count;
    if (left_out > 0) {
      fprintf(out, "; left out %zu that %s not apply", left_out, left_out == 1 ? "does" : "do");
    }
    fprintf(out, "%s%s\n", matrix->count ? "" : ": ", matrix->count ? "" : matrix->refusal.message);
  }
  for (Factor factor = 0; factor < FACTOR_COUNT; factor++) {
    if (campaign->request->lists[factor].count > 0 && !factor_is_used(campaign, factor)) {
      fprintf(out, "gridc: warning: --%s applies to none of them\n", factor_name(factor));
    }
  }
}

json_t *campaign_plan(const Campaign *campaign) {
  json_t *plan = json_array();
  for (size_t i = 0; i < campaign->matrix_count; i++) {
    const Matrix *matrix = &campaign->matrices[i];
    json_t *instances = json_object();
    json_t *configs = json_array();
    for (size_t index = 0; index < campaign->instances.count; index++) {
      const Instance *instance = &campaign->instances.at[index];
      if (instance->frontend == matrix->frontend && campaign->optima[index] != OPTIMUM_NONE) {
        json_object_set_new(instances, instance->hash, row_text(instance->path));
      }
    }
    for (size_t config = 0; config < matrix->count; config++) {
      json_array_append_new(configs, row_text(matrix->configs[config].name));
    }
    json_array_append_new(plan, json_pack("{s:s,s:I,s:o,s:o}", "puzzle", matrix->frontend->name,
                                          "repeats", (json_int_t)campaign->request->repeats,
                                          "configs", configs, "instances", instances));
  }
  return plan;
}
