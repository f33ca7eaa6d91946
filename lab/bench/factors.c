// Each factor draws its names from a table of the program, so a new entry is benchmarked as it is.
#include "lab/bench/factors.h"

#include "base/output.h"
#include "cli/options.h"

#include <string.h>

#define REPEATED(option, value, text)                                                              \
  { .name = (option), .kind = OPTION_TEXT, .value_name = (value), .repeats = true, .help = (text) }

static const Option questions =
    REPEATED("at-most", "LIST", "ask about these bounds: numbers, opt or opt-1");
static const Option backends = REPEATED("backend", "LIST", "the backends to compare, or all");
static const Option solvers =
    REPEATED("solver", "COMMAND", "an external solver to compare; may be repeated");
static const Option formats =
    REPEATED("format", "LIST", "the model formats for external solvers, or all");
static const Option encodings = REPEATED("encoding", "LIST", "the encodings to compare, or all");
static const Option searches =
    REPEATED("search", "LIST", "the SAT searches to compare, default or all");
static const Option cards =
    REPEATED("card", "LIST", "the at-most-k encodings to compare, default or all");
static const Option amos =
    REPEATED("amo", "LIST", "the at-most-one encodings to compare, default or all");
static const Option presolves = REPEATED("presolve", "LIST", "on (the default), off, or on,off");
static const Option assists =
    REPEATED("assist", "LIST", "native help: none (the default), start, bounds, or all");

const Option *const factor_options[FACTOR_COUNT] = {
    [FACTOR_QUESTION] = &questions, [FACTOR_BACKEND] = &backends,   [FACTOR_SOLVER] = &solvers,
    [FACTOR_FORMAT] = &formats,     [FACTOR_ENCODING] = &encodings, [FACTOR_SEARCH] = &searches,
    [FACTOR_CARD] = &cards,         [FACTOR_AMO] = &amos,           [FACTOR_PRESOLVE] = &presolves,
    [FACTOR_ASSIST] = &assists};

const Option option_sizes_only = {.name = "sizes-only",
                                  .help = "count each model's size, and solve nothing"};

const Option *const matrix_options[] = {&backends,  &solvers,   &formats,
                                        &encodings, &searches,  &cards,
                                        &amos,      &presolves, &option_no_presolve,
                                        &assists,   &questions, &option_sizes_only,
                                        NULL};

static const char *presolve_name_at(size_t index) {
  static const char *const names[] = {"on", "off"};
  return index < COUNT_OF(names) ? names[index] : NULL;
}

static NameAt *const names_of[FACTOR_COUNT] = {
    [FACTOR_BACKEND] = backend_name_at,   [FACTOR_FORMAT] = format_name_at,
    [FACTOR_ENCODING] = encoding_name_at, [FACTOR_SEARCH] = search_name_at,
    [FACTOR_CARD] = card_name_at,         [FACTOR_AMO] = amo_name_at,
    [FACTOR_PRESOLVE] = presolve_name_at, [FACTOR_ASSIST] = assist_name_at};

const char *factor_name_at(Factor factor, const Method *method, size_t index) {
  if (factor == FACTOR_ENCODING) {
    return method->encodings[index] ? method->encodings[index]->name : NULL;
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

static void add_all(CommandLine *values, Factor factor, const Method *method) {
  for (size_t i = 0; factor_name_at(factor, method, i); i++) {
    add_once(values, factor_name_at(factor, method, i));
  }
}

static bool add_value(CommandLine *values, Factor factor, const Method *method, const char *value,
                      Error *error) {
  if (factor != FACTOR_QUESTION && strcmp(value, "all") == 0) {
    add_all(values, factor, method);
    return true;
  }
  add_once(values, value);
  if (factor >= FACTOR_SEARCH && factor <= FACTOR_AMO && strcmp(value, FACTOR_DEFAULT) == 0) {
    return true;
  }
  if (factor == FACTOR_QUESTION) {
    Settings settings = settings_default();
    return settings_set_question(&settings, value, error);
  }
  const Choices known = choices_of(names_of[factor]);
  size_t index;
  return choices_find(&known, factor_options[factor]->name, value, &index, error);
}

static bool add_list(CommandLine *values, Factor factor, const Method *method, const char *list,
                     Error *error) {
  if (factor == FACTOR_SOLVER) {
    add_once(values, list);
    return true;
  }
  for (;; list++) {
    const Span item = span_trim((Span){list, list + strcspn(list, ",")});
    char *value = text_format("%.*s", (int)span_size(item), item.begin);
    const bool added = add_value(values, factor, method, value, error);
    memory_free(value);
    list = strchr(list, ',');
    if (!added || !list) {
      return added;
    }
  }
}

// `auto`, unless the command line is about models: then the backends that have one.
static void add_default_backends(CommandLine values[FACTOR_COUNT], const Arguments *arguments) {
  bool about_models = arguments_has(arguments, &option_sizes_only);
  for (Factor factor = FACTOR_ENCODING; factor <= FACTOR_AMO; factor++) {
    about_models |= values[factor].count > 0;
  }
  for (size_t i = 0; backend_at(i); i++) {
    const Backend *backend = backend_at(i);
    if (about_models ? backend->model != MODEL_NONE : strcmp(backend->name, "auto") == 0) {
      add_once(&values[FACTOR_BACKEND], backend->name);
    }
  }
}

bool factors_read(CommandLine values[FACTOR_COUNT], const Arguments *arguments,
                  const Method *method, Error *error) {
  for (size_t i = 0; i < arguments->given_count; i++) {
    const GivenOption *given = &arguments->given[i];
    for (Factor factor = 0; factor < FACTOR_COUNT; factor++) {
      if (given->option == factor_options[factor] &&
          !add_list(&values[factor], factor, method, given->value, error)) {
        return false;
      }
    }
  }
  if (arguments_has(arguments, &option_no_presolve)) {
    add_once(&values[FACTOR_PRESOLVE], "off");
  }
  if (values[FACTOR_ASSIST].count == 0) {
    add_once(&values[FACTOR_ASSIST], assist_name(ASSIST_NONE));
  }
  if (values[FACTOR_BACKEND].count + values[FACTOR_SOLVER].count == 0) {
    add_default_backends(values, arguments);
  }
  return true;
}
