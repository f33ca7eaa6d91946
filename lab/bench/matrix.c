// Chooses a value on one factor after another, and asks the planner which ones apply. A value that
// does not is left out. Where a factor has no meaning at all, as --card has none for GLPK, the
// configuration is kept once without it.
#include "lab/bench/matrix.h"

#include "base/label.h"
#include "base/output.h"
#include "driver/settings_text.h"
#include "lab/bench/sizing.h"
#include "lab/report/config_name.h"

#include <string.h>

typedef struct {
  Matrix *matrix;
  const char *suffix;
  const CampaignRequest *request;
  const char *chosen[FACTOR_COUNT];
} MatrixBuilder;

static bool is(const char *value, const char *name) {
  return value && strcmp(value, name) == 0;
}

static bool make_plan(const MatrixBuilder *builder, Plan *plan, Error *error) {
  const char *const *chosen = builder->chosen;
  Settings settings = settings_default();
  settings.backend = chosen[FACTOR_BACKEND];
  settings.solver = chosen[FACTOR_SOLVER];
  settings.format = chosen[FACTOR_FORMAT];
  settings.encode_with = chosen[FACTOR_ENCODER];
  settings.encoding = chosen[FACTOR_ENCODING];
  settings.search = chosen[FACTOR_SEARCH];
  settings.card = chosen[FACTOR_CARD];
  settings.amo = chosen[FACTOR_AMO];
  settings.presolve = !is(chosen[FACTOR_PRESOLVE], "off");
  const ProblemType *type = builder->matrix->frontend->problem;
  if ((chosen[FACTOR_ASSIST] && !settings_set_assist(&settings, chosen[FACTOR_ASSIST], error)) ||
      (chosen[FACTOR_QUESTION] && !settings_set_question(&settings, builder->request->at_least,
                                                         chosen[FACTOR_QUESTION], error)) ||
      !(builder->request->sizes_only ? plan_for_sizing : plan_for_solving)(plan, &settings, type,
                                                                           error)) {
    return false;
  }
  // To name an encoding is to turn `auto` into a library, which has a configuration of its own.
  return !settings.backend || is(settings.backend, plan->backend->name) ||
         FAIL(error, ERROR_INPUT, "the %s backend chooses its own model", settings.backend);
}

static char *name_config(const MatrixBuilder *builder, const Config *config) {
  const char *const *chosen = config->chosen;
  Capture name;
  capture_open(&name);
  fputs(chosen[FACTOR_BACKEND] ? chosen[FACTOR_BACKEND] : "", name.stream);
  for (Factor factor = FACTOR_SOLVER; factor < FACTOR_COUNT; factor++) {
    const bool usual = (factor == FACTOR_PRESOLVE && is(chosen[factor], "on")) ||
                       (factor == FACTOR_ASSIST && is(chosen[factor], assist_name(ASSIST_NONE)));
    if (chosen[factor] && !usual) {
      config_write_word(name.stream, factor_name(factor), chosen[factor]);
    }
  }
  fputs(builder->suffix, name.stream);
  if (chosen[FACTOR_QUESTION]) {
    config_write_word(name.stream, request_question_name(builder->request),
                      chosen[FACTOR_QUESTION]);
  }
  capture_close(&name);
  memmove(name.text, name.text + (name.text[0] == ' '), name.size + (name.text[0] != ' '));
  return name.text;
}

// The encoding is always named, so that results keep their meaning if its default changes.
static void add_config(const MatrixBuilder *builder, const Plan *plan) {
  Matrix *matrix = builder->matrix;
  Config config = {.question = plan->settings.question};
  memcpy(config.chosen, builder->chosen, sizeof config.chosen);
  config.chosen[FACTOR_ENCODING] = plan->model == MODEL_NONE ? NULL : plan->encoding->name;
  config.name = name_config(builder, &config);
  RESERVE(Config, matrix->configs, matrix->capacity, matrix->count + 1);
  matrix->configs[matrix->count++] = config;
}

// The names in the factor's table. Encoders have none, so those given stand in for it.
static const char *possible_value(const Matrix *matrix, Factor factor, size_t index) {
  return factor == FACTOR_ENCODER
             ? matrix->values[factor].words[index]
             : factor_name_at(factor, driver_for(matrix->frontend->problem), index);
}

static bool has_meaning(MatrixBuilder builder, Factor factor) {
  for (size_t i = 0; (builder.chosen[factor] = possible_value(builder.matrix, factor, i)); i++) {
    if (is(builder.chosen[factor], FACTOR_DEFAULT)) {
      continue;
    }
    Plan plan;
    Error ignored;
    if (make_plan(&builder, &plan, &ignored)) {
      return true;
    }
  }
  return false;
}

// The factors before `factor` are chosen.
static void choose_from(MatrixBuilder builder, Factor factor) {
  Matrix *matrix = builder.matrix;
  Plan plan;
  Error refusal;
  if (!make_plan(&builder, &plan, &refusal)) {
    matrix->refusal = matrix->refusal.kind ? matrix->refusal : refusal;
  } else if (factor == FACTOR_COUNT) {
    add_config(&builder, &plan);
  } else if (matrix->values[factor].count == 0 || !has_meaning(builder, factor)) {
    choose_from(builder, factor + 1);
  } else {
    for (size_t i = 0; i < matrix->values[factor].count; i++) {
      const char *value = matrix->values[factor].words[i];
      builder.chosen[factor] = is(value, FACTOR_DEFAULT) ? NULL : value;
      choose_from(builder, factor + 1);
    }
  }
}

static void choose_solvers(MatrixBuilder builder) {
  for (Factor factor = FACTOR_BACKEND; factor <= FACTOR_SOLVER; factor++) {
    for (size_t i = 0; i < builder.matrix->values[factor].count; i++) {
      builder.chosen[factor] = builder.matrix->values[factor].words[i];
      choose_from(builder, FACTOR_SOLVER + 1);
    }
    builder.chosen[factor] = NULL;
  }
}

static bool check_installed(Factor factor, const char *command, Error *error) {
  CommandLine line = {0};
  const bool found = label_take(&command, &(Label){0}, error) &&
                     command_line_parse(&line, command, error) &&
                     (process_on_path(line.words[0]) ||
                      FAIL(error, ERROR_INPUT, "--%s: cannot find the program %s",
                           factor_name(factor), span_quote(span_of(line.words[0])).text));
  command_line_free(&line);
  return found;
}

static bool check_programs(const CampaignRequest *request, Error *error) {
  const CommandLine *solvers = &request->lists[FACTOR_SOLVER];
  const CommandLine *encoders = &request->lists[FACTOR_ENCODER];
  bool sound = true;
  for (size_t i = 0; sound && i < solvers->count; i++) {
    sound = check_installed(FACTOR_SOLVER, solvers->words[i], error);
  }
  for (size_t i = 0; sound && i < encoders->count; i++) {
    sound = external_check_encoder(encoders->words[i], error) &&
            check_installed(FACTOR_ENCODER, encoders->words[i], error);
  }
  return sound;
}

bool matrix_build(Matrix *matrix, const CampaignRequest *request, const Frontend *frontend,
                  const char *suffix, Error *error) {
  *matrix = (Matrix){.frontend = frontend};
  const CommandLine *values = matrix->values;
  if (!factors_read(matrix->values, request, driver_for(frontend->problem), error) ||
      !check_programs(request, error)) {
    return false;
  }
  const size_t questions = MAX(values[FACTOR_QUESTION].count, 1);
  matrix->combinations = questions * (values[FACTOR_BACKEND].count + values[FACTOR_SOLVER].count);
  for (Factor factor = FACTOR_SOLVER + 1; factor < FACTOR_COUNT; factor++) {
    matrix->combinations *= MAX(values[factor].count, 1);
  }
  MatrixBuilder builder = {matrix, suffix, request, {0}};
  for (size_t i = 0; i < questions; i++) {
    builder.chosen[FACTOR_QUESTION] =
        values[FACTOR_QUESTION].count ? values[FACTOR_QUESTION].words[i] : NULL;
    choose_solvers(builder);
  }
  return true;
}

void matrix_free(Matrix *matrix) {
  for (size_t i = 0; i < matrix->count; i++) {
    memory_free(matrix->configs[i].name);
  }
  for (Factor factor = 0; factor < FACTOR_COUNT; factor++) {
    command_line_free(&matrix->values[factor]);
  }
  memory_free(matrix->configs);
}

void add_option(CommandLine *line, const char *name, const char *value) {
  if (value) {
    char *word = text_format("--%s=%s", name, value);
    command_line_add(line, word);
    memory_free(word);
  }
}

void config_add_options(const Config *config, CommandLine *line) {
  for (Factor factor = FACTOR_BACKEND; factor < FACTOR_COUNT; factor++) {
    if (factor != FACTOR_PRESOLVE) {
      add_option(line, factor_name(factor), config->chosen[factor]);
    } else if (is(config->chosen[factor], "off")) {
      command_line_add(line, "--no-presolve");
    }
  }
}
