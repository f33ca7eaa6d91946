// A run is known by its instance's hash, its configuration and its repeat, so files may be renamed
// and the matrix may grow between one start and the next.
#include "lab/bench/resume.h"

#include "base/output.h"
#include "lab/bench/row.h"

typedef struct {
  RowReader reader;
  json_t *optimum_by_run; // null where the run had no use for one
  json_t *plan;
} Finished;

static char *run_key(const char *puzzle, const char *hash, const char *config, int32_t repeat) {
  return text_format("%s %s %d %s", puzzle, hash, repeat, config);
}

static bool note_row(RowReader *reader, const ResultsRow *row, Error *error) {
  (void)error;
  Finished *finished = CONTAINER_OF(reader, Finished, reader);
  char *key = run_key(row->puzzle, row->hash, row->config, row->repeat);
  const json_t *optimum = json_object_get(row->json, "optimum");
  json_object_set_new(finished->optimum_by_run, key,
                      optimum ? json_deep_copy(optimum) : json_null());
  memory_free(key);
  json_t *plan = json_object_get(row->json, "plan");
  if (plan) {
    json_decref(finished->plan);
    finished->plan = json_incref(plan);
  }
  return true;
}

bool campaign_resume(Campaign *campaign, Journal *journal, json_t **plan, Error *error) {
  Finished finished = {{note_row}, json_object(), NULL};
  const bool read = journal_read(journal, &finished.reader, error);
  size_t kept = 0;
  for (size_t i = 0; i < campaign->job_count; i++) {
    const BenchJob job = campaign->jobs[i];
    const Instance *instance = &campaign->instances.at[job.instance];
    json_t *config = row_text(job.config->name);
    char *key =
        run_key(instance->frontend->name, instance->hash, json_string_value(config), job.repeat);
    const json_t *optimum = json_object_get(finished.optimum_by_run, key);
    if (!optimum) {
      campaign->jobs[kept++] = job;
    } else if (json_is_number(optimum)) {
      campaign->optima[job.instance] = row_cost(optimum, &instance->scale);
    }
    memory_free(key);
    json_decref(config);
  }
  campaign->job_count = kept;
  json_decref(finished.optimum_by_run);
  *plan = finished.plan;
  return read;
}
