// Two pools, one after the other: the first finds the optima that `opt` and `opt-1` stand for, and
// is not timed; the second makes the runs and appends their rows.
#include "lab/bench/runner.h"

#include "backends/external/external.h"
#include "base/exit_code.h"
#include "base/output.h"
#include "lab/bench/resume.h"
#include "lab/bench/row.h"
#include "lab/report/results.h"

#include <string.h>

// A run this long is worth a wait for the disk.
#define DURABLE_SECONDS 1.0
#define FAILURES_TOLD 10

typedef struct {
  ProcessPool pool;
  Campaign *campaign;
  Journal *journal;
  IntVec sought; // the instances whose optimum is needed
  json_t *setup, *solver_versions;
  json_t *plan; // for the next row to carry, or NULL
  size_t written, failures;
} Runner;

static void add_number(CommandLine *line, const char *name, int64_t number) {
  char text[24];
  snprintf(text, sizeof text, "%lld", (long long)number);
  add_option(line, name, text);
}

static void begin_command(const Campaign *campaign, const char *command, const Instance *instance,
                          CommandLine *line) {
  char *path = text_format("%s%s", instance->path[0] == '-' ? "./" : "", instance->path);
  const char *const words[] = {campaign->program, command, path, "--json", "--quiet"};
  for (size_t i = 0; i < COUNT_OF(words); i++) {
    command_line_add(line, words[i]);
  }
  memory_free(path);
  add_option(line, "puzzle", instance->frontend->name);
  for (size_t i = 0; i < campaign->request->puzzle_options.count; i++) {
    const PuzzleOption *given = &campaign->request->puzzle_options.at[i];
    const Option *option = frontend_option_named(instance->frontend, given->name);
    if (option && option->kind == OPTION_FLAG) {
      char *flag = text_format("--%s", given->name);
      command_line_add(line, flag);
      memory_free(flag);
    } else if (option) {
      add_option(line, given->name, given->path ? given->path : given->value);
    }
  }
}

static void optimum_command(ProcessPool *pool, size_t job, CommandLine *line) {
  const Runner *runner = CONTAINER_OF(pool, Runner, pool);
  const Campaign *campaign = runner->campaign;
  const Instance *instance = &campaign->instances.at[runner->sought.at[job]];
  begin_command(campaign, "solve", instance, line);
  char seconds[32];
  snprintf(seconds, sizeof seconds, "%.9f", campaign->request->optimum_limit);
  add_option(line, "time-limit", seconds);
  // The optimum must be that of the puzzle which the bounded runs will ask about.
  const PuzzleOption *implied = &instance->frontend->implied_by_bound;
  if (implied->name &&
      !puzzle_options_text(&campaign->request->puzzle_options,
                           frontend_option_named(instance->frontend, implied->name))) {
    add_option(line, implied->name, implied->value);
  }
}

static bool learn_optimum(ProcessPool *pool, size_t job, const JobEnd *end, Error *error) {
  (void)error;
  const Runner *runner = CONTAINER_OF(pool, Runner, pool);
  const int32_t instance = runner->sought.at[job];
  json_t *result = row_parse_result(end);
  const char *status = result ? json_string_value(json_object_get(result, "status")) : "failed";
  const bool found = strcmp(status, status_name(STATUS_OPTIMAL)) == 0;
  runner->campaign->optima[instance] =
      found ? row_cost(json_object_get(result, "objective"),
                       &runner->campaign->instances.at[instance].scale)
            : OPTIMUM_NONE;
  if (!found) {
    progress_clear(&pool->progress);
    fprintf(stderr, "gridc: warning: %s gets no question on opt: %s\n",
            runner->campaign->instances.at[instance].path,
            end->process.exit_code == EXIT_NO ? "it has no answer"
                                              : "no optimum was proven within --optimum-limit");
  }
  json_decref(result);
  return true;
}

static int64_t seed_of(const Campaign *campaign, const BenchJob *job) {
  return campaign->request->seed + job->repeat - 1;
}

static void run_command(ProcessPool *pool, size_t index, CommandLine *line) {
  const Campaign *campaign = CONTAINER_OF(pool, Runner, pool)->campaign;
  const BenchJob *job = &campaign->jobs[index];
  const bool sizes_only = campaign->request->sizes_only;
  const Instance *instance = &campaign->instances.at[job->instance];
  const char *question = request_question_name(campaign->request);
  begin_command(campaign, sizes_only ? "size" : "solve", instance, line);
  config_add_options(job->config, line);
  if (job_needs_optimum(job)) {
    const Cost limit =
        campaign->optima[job->instance] - (job->config->question == ASK_OPT_MINUS_ONE);
    add_option(line, question, scale_text(&instance->scale, limit).text);
  } else {
    add_option(line, question, job->config->chosen[FACTOR_QUESTION]);
  }
  for (size_t i = 0; i < campaign->request->run_options.count; i++) {
    command_line_add(line, campaign->request->run_options.words[i]);
  }
  if (!sizes_only) {
    add_number(line, "seed", seed_of(campaign, job));
  }
}

// Asks each external solver for its version, once and before any run is timed. Returns, by command,
// what to add to a row's "versions".
static json_t *ask_versions(const CommandLine *commands) {
  json_t *versions = json_object();
  for (size_t i = 0; i < commands->count; i++) {
    ExternalSolver solver;
    Error ignored;
    if (external_parse(&solver, commands->words[i], &ignored) && solver.family) {
      char *version = external_version(&solver);
      json_object_set_new_nocheck(
          versions, commands->words[i],
          json_pack("{s:o?}", solver.name.text, version ? row_text(version) : NULL));
      memory_free(version);
    }
    external_free(&solver);
  }
  return versions;
}

// The first failures are told at once, so that a campaign that cannot work is seen early.
static void tell_failure(Runner *runner, const json_t *row) {
  const char *outcome = json_string_value(json_object_get(row, "outcome"));
  const char *message = json_string_value(json_object_get(row, "error"));
  const bool usual = strcmp(outcome, outcome_name(OUTCOME_DONE)) == 0 ||
                     strcmp(outcome, outcome_name(OUTCOME_TIMEOUT)) == 0;
  if (!usual && runner->failures++ < FAILURES_TOLD && !runner->pool.progress.quiet) {
    progress_clear(&runner->pool.progress);
    fprintf(stderr, "gridc: %s on %s with %s: %s\n", outcome,
            json_string_value(json_object_get(row, "instance")),
            json_string_value(json_object_get(row, "config")), message ? message : "no message");
  }
}

static bool write_row(ProcessPool *pool, size_t index, const JobEnd *end, Error *error) {
  Runner *runner = CONTAINER_OF(pool, Runner, pool);
  const Campaign *campaign = runner->campaign;
  const BenchJob *job = &campaign->jobs[index];
  const Instance *instance = &campaign->instances.at[job->instance];
  json_t *row = json_pack(
      "{s:i,s:o,s:s,s:o,s:i,s:I,s:f,s:s,s:o*}", "version",
      scale_is_plain(&instance->scale) ? 1 : RESULTS_VERSION, "instance", row_text(instance->path),
      "instance_hash", instance->hash, "config", row_text(job->config->name), "repeat", job->repeat,
      "seed", (json_int_t)seed_of(campaign, job), "time_limit", pool->time_limit, "puzzle",
      instance->frontend->name, "optimum",
      job_needs_optimum(job) ? result_cost_json(&instance->scale, campaign->optima[job->instance])
                             : NULL);
  if (instance->size > 0) {
    json_object_set_new(row, "instance_size", json_integer(instance->size));
  }
  if (instance->scale.maximises) {
    json_object_set_new(row, "maximises", json_true());
  }
  row_add_end(row, end, campaign->instances.solution_keys);
  json_object_update_new(row, json_deep_copy(runner->setup));
  if (job->config->chosen[FACTOR_SOLVER]) {
    json_object_update(
        json_object_get(row, "versions"),
        json_object_get(runner->solver_versions, job->config->chosen[FACTOR_SOLVER]));
  }
  if (runner->plan) {
    json_object_set_new(row, "plan", runner->plan);
    runner->plan = NULL;
  }
  const bool written = journal_append(runner->journal, row, end->seconds > DURABLE_SECONDS, error);
  runner->written += written;
  tell_failure(runner, row);
  json_decref(row);
  return written;
}

static bool run_pool(Runner *runner, const char *noun, size_t resumed, double time_limit,
                     Error *error) {
  const CampaignRequest *request = runner->campaign->request;
  ProcessPool *pool = &runner->pool;
  pool->width = request->width;
  pool->time_limit = time_limit;
  pool->progress = progress_start(noun, resumed + pool->job_count, resumed, request->quiet);
  return pool_run(pool, error);
}

// Drops the jobs whose optimum cannot be found.
static bool find_optima(Runner *runner, Error *error) {
  Campaign *campaign = runner->campaign;
  for (size_t i = 0; i < campaign->job_count; i++) {
    const BenchJob *job = &campaign->jobs[i];
    if (job_needs_optimum(job) && campaign->optima[job->instance] == OPTIMUM_UNKNOWN) {
      campaign->optima[job->instance] = OPTIMUM_NONE;
      vec_push(&runner->sought, (int32_t)job->instance);
    }
  }
  runner->pool =
      (ProcessPool){optimum_command, learn_optimum, .job_count = (size_t)runner->sought.count};
  const bool ran = run_pool(runner, "optima", 0, campaign->request->optimum_limit, error);
  size_t kept = 0;
  for (size_t i = 0; i < campaign->job_count; i++) {
    const BenchJob job = campaign->jobs[i];
    if (!job_needs_optimum(&job) || campaign->optima[job.instance] != OPTIMUM_NONE) {
      campaign->jobs[kept++] = job;
    }
  }
  campaign->job_count = kept;
  return ran;
}

bool campaign_run(Campaign *campaign, Journal *journal, Error *error) {
  const double start = clock_seconds();
  const size_t planned = campaign->job_count;
  Runner runner = {.campaign = campaign,
                   .journal = journal,
                   .setup = row_describe_setup(),
                   .solver_versions = ask_versions(&campaign->request->lists[FACTOR_SOLVER])};
  json_t *known_plan = NULL;
  bool ran = campaign_resume(campaign, journal, &known_plan, error);
  const size_t resumed = planned - campaign->job_count;
  ran = ran && find_optima(&runner, error);
  if (ran) {
    json_t *plan = campaign_plan(campaign);
    runner.plan = json_equal(plan, known_plan) ? NULL : json_incref(plan);
    json_decref(plan);
    runner.pool = (ProcessPool){run_command, write_row, .job_count = campaign->job_count};
    ran = run_pool(&runner, "runs", resumed, campaign->request->time_limit, error);
  }
  if (ran && !runner.pool.progress.quiet) {
    fprintf(stderr, "%zu run%s in %.1f s, of which %zu failed; %zu done before\n", runner.written,
            PLURAL(runner.written), clock_seconds() - start, runner.failures, resumed);
  }
  vec_free(&runner.sought);
  json_decref(runner.setup);
  json_decref(runner.solver_versions);
  json_decref(runner.plan);
  json_decref(known_plan);
  return ran;
}
