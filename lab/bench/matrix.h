// The configurations that a campaign runs on one puzzle.
#pragma once

#include "lab/bench/factors.h"
#include "lab/bench/instances.h"

typedef struct {
  char *name;                       // see lab/report/config_name.h
  const char *chosen[FACTOR_COUNT]; // NULL where a factor is at its default or does not apply
  Question question;
} Config;

typedef struct {
  const Frontend *frontend;
  CommandLine values[FACTOR_COUNT];
  Config *configs;
  size_t count, capacity;
  size_t combinations; // of the values, whether they apply or not
  Error refusal;       // why the first was left out
} Matrix;

// `suffix` ends each name. A matrix may be empty. Free it even on failure.
bool matrix_build(Matrix *matrix, const CampaignRequest *request, const Frontend *frontend,
                  const char *suffix, Error *error);
void matrix_free(Matrix *matrix);

// Adds the options by which `solve` and `size` choose this configuration, but for its question.
void config_add_options(const Config *config, CommandLine *line);

// Adds `--name=value`, unless the value is NULL.
void add_option(CommandLine *line, const char *name, const char *value);
