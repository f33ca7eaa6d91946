// Results merged and sorted into contests. A contest holds the runs that can fairly be ranked
// together: one puzzle under one set of rules, and one kind of question.
#pragma once

#include "lab/report/config_name.h"
#include "lab/report/results.h"

// Of runs, found or missing, in all contests together.
#define STUDY_MAX_RUNS 20000000

// An instance with a question about it.
typedef struct {
  char *instance, *question; // safe to print; no question is NULL
  int32_t subject;           // the first case with the same instance
  double size;               // of the instance; 0 if no row tells
} Case;

typedef struct {
  int32_t case_index, config, repeat; // each from 0
  Finding finding;
} StudyRun;

typedef struct {
  char *title;
  bool sizes_only, bounded;
  double time_limit; // the longest of its runs', or 0
  int32_t case_count, config_count, repeat_count, run_count;
  Case *cases;
  CommandLine *methods; // by config
  StudyRun *runs;       // repeated ones too
  size_t case_capacity, method_capacity, run_capacity;
  json_t *case_by_key, *subject_by_hash, *config_by_method;

  // Set by study_finish().
  char **labels;      // by config
  char *shared_words; // what the labels leave out
  int32_t *grid;      // see contest_finding()
  int32_t repeated_count;
} StudyContest;

// What a row's puzzle and config stand for.
typedef struct {
  int32_t contest, config; // both -1 if the study leaves it out
  char *question;
} Variant;

typedef struct {
  RowReader reader; // adds a row
  CommandLine only; // KEY=VALUE words, as for config_matches(); set before the first row
  StudyContest *contests;
  Variant *variants;
  int32_t contest_count, variant_count;
  size_t contest_capacity, variant_capacity;
  json_t *contest_by_title, *variant_by_name;
  json_t *setups; // by machine, an object whose keys name the programs that ran on it
} Study;

void study_init(Study *study);

// Call once, after the last row. Fails if there is none, or if there are too many runs.
bool study_finish(Study *study, Error *error);
void study_free(Study *study);

// NULL if that run is missing.
const Finding *contest_finding(const StudyContest *contest, int32_t case_index, int32_t config,
                               int32_t repeat);
