// Names become indices through JSON objects, which serve as hash tables. A row's plan announces
// runs that may never have been made, which is how missing ones get their names.
#include "lab/report/study.h"

#include "base/output.h"

#include <math.h>
#include <string.h>

// The index of `key`. One that is new gets *count, which then grows.
static int32_t intern(json_t *indices, const char *key, int32_t *count, bool *is_new) {
  const json_t *known = json_object_get(indices, key);
  *is_new = !known;
  if (known) {
    return (int32_t)json_integer_value(known);
  }
  json_object_set_new_nocheck(indices, key, json_integer(*count));
  return (*count)++;
}

// Blanks out the control characters in a string, and returns it.
static char *printable(char *text) {
  for (char *at = text; *at; at++) {
    if ((unsigned char)*at < ' ' || *at == '\x7f') {
      *at = '?';
    }
  }
  return text;
}

static int32_t contest_for(Study *study, const char *puzzle, const ConfigName *name) {
  char *title = text_format("%s%s%s%s", puzzle, name->rules, name->question ? ", decision" : "",
                            name->sizes_only ? ", sizes" : "");
  bool is_new;
  const int32_t index = intern(study->contest_by_title, title, &study->contest_count, &is_new);
  if (!is_new) {
    memory_free(title);
    return index;
  }
  RESERVE(StudyContest, study->contests, study->contest_capacity, study->contest_count);
  study->contests[index] = (StudyContest){.title = printable(title),
                                          .sizes_only = name->sizes_only,
                                          .bounded = name->question != NULL,
                                          .repeat_count = 1,
                                          .case_by_key = json_object(),
                                          .subject_by_hash = json_object(),
                                          .config_by_method = json_object()};
  return index;
}

// Takes the method if it is new.
static int32_t config_for(StudyContest *contest, CommandLine *method) {
  char *text = method_text(method);
  bool is_new;
  const int32_t index = intern(contest->config_by_method, text, &contest->config_count, &is_new);
  if (is_new) {
    RESERVE(CommandLine, contest->methods, contest->method_capacity, contest->config_count);
    contest->methods[index] = *method;
    *method = (CommandLine){0};
  }
  memory_free(text);
  return index;
}

static Variant variant_for(Study *study, const char *puzzle, const char *config) {
  char *key = text_format("%s\n%s", puzzle, config);
  bool is_new;
  const int32_t index = intern(study->variant_by_name, key, &study->variant_count, &is_new);
  memory_free(key);
  if (is_new) {
    RESERVE(Variant, study->variants, study->variant_capacity, study->variant_count);
    study->variants[index] = (Variant){-1, -1, NULL};
  }
  if (is_new && config_matches(puzzle, config, &study->only)) {
    ConfigName name = config_name_parse(config);
    const int32_t contest = contest_for(study, puzzle, &name);
    study->variants[index] =
        (Variant){contest, config_for(&study->contests[contest], &name.method), name.question};
    name.question = NULL;
    config_name_free(&name);
  }
  return study->variants[index];
}

static int32_t case_for(StudyContest *contest, const char *instance, const char *hash,
                        const char *question) {
  char *key = text_format("%s\n%s", hash, question ? question : "");
  bool is_new;
  const int32_t index = intern(contest->case_by_key, key, &contest->case_count, &is_new);
  memory_free(key);
  if (is_new) {
    int32_t subject = index;
    RESERVE(Case, contest->cases, contest->case_capacity, contest->case_count);
    contest->cases[index] = (Case){printable(text_format("%s", instance)),
                                   question ? printable(text_format("%s", question)) : NULL,
                                   intern(contest->subject_by_hash, hash, &subject, &is_new), 0};
  }
  return index;
}

// One puzzle's part of a plan: each of its configs on each of its instances.
static bool add_plan_part(Study *study, json_t *part, Error *error) {
  const char *puzzle;
  json_t *instances;
  json_t *configs;
  json_int_t repeats;
  if (json_unpack(part, "{s:s,s:o,s:o,s:I}", "puzzle", &puzzle, "instances", &instances, "configs",
                  &configs, "repeats", &repeats) != 0 ||
      repeats < 1 || repeats > RESULTS_MAX_REPEATS ||
      json_object_size(instances) * json_array_size(configs) > STUDY_MAX_RUNS) {
    return FAIL(error, ERROR_INPUT, "the row's \"plan\" is malformed or too large");
  }
  for (size_t i = 0; i < json_array_size(configs); i++) {
    const char *config = json_string_value(json_array_get(configs, i));
    const Variant variant = variant_for(study, puzzle, config ? config : "");
    if (variant.contest < 0) {
      continue;
    }
    StudyContest *contest = &study->contests[variant.contest];
    contest->repeat_count = MAX(contest->repeat_count, (int32_t)repeats);
    const char *hash;
    json_t *name;
    json_object_foreach(instances, hash, name) {
      case_for(contest, json_is_string(name) ? json_string_value(name) : hash, hash,
               variant.question);
    }
  }
  return true;
}

static void note_program(json_t *programs, const json_t *row, const char *name) {
  const char *version = json_string_value(json_object_get(json_object_get(row, "versions"), name));
  char *text = text_format("%s%s%s", name, version ? " " : "", version ? version : "");
  json_object_set_new_nocheck(programs, printable(text), json_true());
  memory_free(text);
}

// A row states the version of every linked solver, so only those that it credits are noted.
static void note_setup(Study *study, const json_t *row) {
  const json_t *machine = json_object_get(row, "machine");
  const char *cpu = json_string_value(json_object_get(machine, "cpu"));
  const char *system = json_string_value(json_object_get(machine, "system"));
  if (!cpu || !system) {
    return;
  }
  char *key = text_format("%s, %lld cores, %s", cpu,
                          (long long)json_integer_value(json_object_get(machine, "cores")), system);
  if (!json_object_get(study->setups, printable(key))) {
    json_object_set_new_nocheck(study->setups, key, json_object());
  }
  json_t *programs = json_object_get(study->setups, key);
  memory_free(key);
  note_program(programs, row, "gridc");
  const json_t *credits = json_object_get(row, "solved_by");
  for (size_t i = 0; i < json_array_size(credits); i++) {
    const char *name = json_string_value(json_array_get(credits, i));
    if (name && strcmp(name, "presolve") != 0 && strcmp(name, "native") != 0) {
      note_program(programs, row, name);
    }
  }
}

static bool add_row(RowReader *reader, const ResultsRow *row, Error *error) {
  Study *study = CONTAINER_OF(reader, Study, reader);
  const json_t *plan = json_object_get(row->json, "plan");
  for (size_t i = 0; i < json_array_size(plan); i++) {
    if (!add_plan_part(study, json_array_get(plan, i), error)) {
      return false;
    }
  }
  const Variant variant = variant_for(study, row->puzzle, row->config);
  if (variant.contest < 0) {
    return true;
  }
  StudyContest *contest = &study->contests[variant.contest];
  if (contest->run_count == STUDY_MAX_RUNS) {
    return FAIL(error, ERROR_INPUT, "more than %d rows", STUDY_MAX_RUNS);
  }
  RESERVE(StudyRun, contest->runs, contest->run_capacity, contest->run_count + 1);
  const int32_t index = case_for(contest, row->instance, row->hash, variant.question);
  contest->runs[contest->run_count++] =
      (StudyRun){index, variant.config, row->repeat - 1, row->finding};
  contest->cases[index].size = fmax(contest->cases[index].size, row->instance_size);
  contest->repeat_count = MAX(contest->repeat_count, row->repeat);
  contest->time_limit = fmax(contest->time_limit, row->time_limit);
  note_setup(study, row->json);
  return true;
}

void study_init(Study *study) {
  *study = (Study){.reader = {add_row},
                   .contest_by_title = json_object(),
                   .variant_by_name = json_object(),
                   .setups = json_object()};
}

// A cell holds the number of its run from 1, or 0.
static int32_t *grid_cell(const StudyContest *contest, int32_t case_index, int32_t config,
                          int32_t repeat) {
  return &contest
              ->grid[(config * contest->case_count + case_index) * contest->repeat_count + repeat];
}

const Finding *contest_finding(const StudyContest *contest, int32_t case_index, int32_t config,
                               int32_t repeat) {
  const int32_t number = *grid_cell(contest, case_index, config, repeat);
  return number ? &contest->runs[number - 1].finding : NULL;
}

static void finish_contest(StudyContest *contest) {
  contest->grid = NEW(int32_t, contest->config_count * contest->case_count * contest->repeat_count);
  for (int32_t i = 0; i < contest->run_count; i++) {
    const StudyRun *run = &contest->runs[i];
    int32_t *cell = grid_cell(contest, run->case_index, run->config, run->repeat);
    if (*cell) {
      contest->repeated_count++;
    } else {
      *cell = i + 1;
    }
  }
  contest->labels = NEW(char *, contest->config_count);
  contest->shared_words =
      printable(method_labels(contest->methods, contest->config_count, contest->labels));
  for (int32_t config = 0; config < contest->config_count; config++) {
    printable(contest->labels[config]);
  }
}

bool study_finish(Study *study, Error *error) {
  double runs = 0;
  for (int32_t i = 0; i < study->contest_count; i++) {
    const StudyContest *contest = &study->contests[i];
    runs += (double)contest->config_count * contest->case_count * contest->repeat_count;
  }
  if (runs == 0 && study->variant_count > 0 && study->only.count > 0) {
    const char *example =
        strchr(json_object_iter_key(json_object_iter(study->variant_by_name)), '\n');
    return FAIL(error, ERROR_INPUT, "no row matches --only; the first config is %s",
                span_quote(span_of(example + 1)).text);
  }
  if (runs == 0) {
    return FAIL(error, ERROR_INPUT, "there are no results to report");
  }
  if (runs > STUDY_MAX_RUNS) {
    return FAIL(error, ERROR_INPUT,
                "these instances, configurations and repeats make %.0f runs; the limit is %d", runs,
                STUDY_MAX_RUNS);
  }
  for (int32_t i = 0; i < study->contest_count; i++) {
    finish_contest(&study->contests[i]);
  }
  return true;
}

static void contest_free(StudyContest *contest) {
  for (int32_t i = 0; i < contest->case_count; i++) {
    memory_free(contest->cases[i].instance);
    memory_free(contest->cases[i].question);
  }
  for (int32_t i = 0; i < contest->config_count; i++) {
    command_line_free(&contest->methods[i]);
    memory_free(contest->labels ? contest->labels[i] : NULL);
  }
  json_decref(contest->case_by_key);
  json_decref(contest->subject_by_hash);
  json_decref(contest->config_by_method);
  memory_free(contest->title);
  memory_free(contest->cases);
  memory_free(contest->methods);
  memory_free(contest->runs);
  memory_free(contest->labels);
  memory_free(contest->shared_words);
  memory_free(contest->grid);
}

void study_free(Study *study) {
  for (int32_t i = 0; i < study->contest_count; i++) {
    contest_free(&study->contests[i]);
  }
  for (int32_t i = 0; i < study->variant_count; i++) {
    memory_free(study->variants[i].question);
  }
  command_line_free(&study->only);
  memory_free(study->contests);
  memory_free(study->variants);
  json_decref(study->contest_by_title);
  json_decref(study->variant_by_name);
  json_decref(study->setups);
}
