// Each factor draws its names from a table of the program, so a new entry is benchmarked as it is.
#include "lab/bench/factors.h"

#include "base/output.h"
#include "driver/settings_text.h"

#include <string.h>

const char *factor_name(Factor factor) {
  static const char *const names[FACTOR_COUNT] = {
      [FACTOR_QUESTION] = "at-most",   [FACTOR_BACKEND] = "backend",
      [FACTOR_SOLVER] = "solver",      [FACTOR_FORMAT] = "format",
      [FACTOR_ENCODING] = "encoding",  [FACTOR_SEARCH] = "search",
      [FACTOR_CARD] = "card",          [FACTOR_AMO] = "amo",
      [FACTOR_PRESOLVE] = "presolve",  [FACTOR_ASSIST] = "assist",
      [FACTOR_ENCODER] = "encode-with"};
  return names[factor];
}

static const char *presolve_name_at(size_t index) {
  static const char *const names[] = {"on", "off"};
  return index < COUNT_OF(names) ? names[index] : NULL;
}

static NameAt *const names_of[FACTOR_COUNT] = {
    [FACTOR_BACKEND] = backend_name_at,   [FACTOR_FORMAT] = format_name_at,
    [FACTOR_ENCODING] = encoding_name_at, [FACTOR_SEARCH] = search_name_at,
    [FACTOR_CARD] = card_name_at,         [FACTOR_AMO] = amo_name_at,
    [FACTOR_PRESOLVE] = presolve_name_at, [FACTOR_ASSIST] = assist_name_at};

const char *factor_name_at(Factor factor, const ProblemDriver *driver, size_t index) {
  if (factor == FACTOR_ENCODING) {
    return driver->encodings[index] ? driver->encodings[index]->name : NULL;
  }
  return names_of[factor](index);
}

static void add_once(CommandLine *values, const char *value) {
  for (size_t i = 0; i < values->count; i++) {
    if (strcmp(values->words[i], value) == 0) {
      return;
    }
  }
  command_line_add(values, value);
}

static void add_all(CommandLine *values, Factor factor, const ProblemDriver *driver) {
  for (size_t i = 0; factor_name_at(factor, driver, i); i++) {
    add_once(values, factor_name_at(factor, driver, i));
  }
}

static bool add_value(CommandLine *values, Factor factor, const ProblemDriver *driver,
                      const char *value, Error *error) {
  if (factor != FACTOR_QUESTION && strcmp(value, "all") == 0) {
    add_all(values, factor, driver);
    return true;
  }
  add_once(values, value);
  if (factor >= FACTOR_SEARCH && factor <= FACTOR_AMO && strcmp(value, FACTOR_DEFAULT) == 0) {
    return true;
  }
  if (factor == FACTOR_QUESTION) {
    return true;
  }
  const Choices known = choices_of(names_of[factor]);
  size_t index;
  return choices_find(&known, factor_name(factor), value, &index, error);
}

static bool add_list(CommandLine *values, Factor factor, const ProblemDriver *driver,
                     const char *list, Error *error) {
  if (factor == FACTOR_SOLVER || factor == FACTOR_ENCODER) {
    add_once(values, list);
    return true;
  }
  for (;; list++) {
    const Span item = span_trim((Span){list, list + strcspn(list, ",")});
    char *value = text_format("%.*s", (int)span_size(item), item.begin);
    const bool added = add_value(values, factor, driver, value, error);
    memory_free(value);
    list = strchr(list, ',');
    if (!added || !list) {
      return added;
    }
  }
}

static bool names_built_in_encoding(const CommandLine values[FACTOR_COUNT]) {
  bool named = false;
  for (Factor factor = FACTOR_ENCODING; factor <= FACTOR_AMO; factor++) {
    named |= values[factor].count > 0;
  }
  return named;
}

// `auto`, unless the command line is about models: then the default backend for each kind.
static void add_default_backends(CommandLine values[FACTOR_COUNT], bool sizes_only) {
  const bool about_models =
      sizes_only || values[FACTOR_ENCODER].count > 0 || names_built_in_encoding(values);
  for (size_t i = 0; backend_at(i); i++) {
    const Backend *backend = backend_at(i);
    if (backend == backend_for(backend->model) && about_models == (backend->model != MODEL_NONE)) {
      add_once(&values[FACTOR_BACKEND], backend->name);
    }
  }
}

bool factors_read(CommandLine values[FACTOR_COUNT], const CampaignRequest *request,
                  const ProblemDriver *driver, Error *error) {
  for (Factor factor = 0; factor < FACTOR_COUNT; factor++) {
    for (size_t i = 0; i < request->lists[factor].count; i++) {
      if (!add_list(&values[factor], factor, driver, request->lists[factor].words[i], error)) {
        return false;
      }
    }
  }
  for (size_t i = 0; i < values[FACTOR_QUESTION].count; i++) {
    if (!settings_set_question(&(Settings){0}, request->at_least, values[FACTOR_QUESTION].words[i],
                               error)) {
      return false;
    }
  }
  if (values[FACTOR_ENCODER].count > 0 && names_built_in_encoding(values)) {
    add_once(&values[FACTOR_ENCODER], FACTOR_DEFAULT);
  }
  if (values[FACTOR_ASSIST].count == 0) {
    add_once(&values[FACTOR_ASSIST], assist_name(ASSIST_NONE));
  }
  if (values[FACTOR_BACKEND].count + values[FACTOR_SOLVER].count == 0) {
    add_default_backends(values, request->sizes_only);
  }
  return true;
}
