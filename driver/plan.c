#include "driver/plan.h"

#include "base/parallel.h"
#include "driver/task.h"

#include <string.h>

Settings settings_default(void) {
  return (Settings){.presolve = true,
                    .time_limit = 60,
                    .memory_limit = (int64_t)4096 << 20,
                    .threads = parallel_core_count(),
                    .seed = 1};
}

Cost settings_at_most(const Settings *settings) {
  return settings->question == ASK_AT_MOST ? settings->at_most : COST_INFINITE;
}

const char *assist_name_at(size_t index) {
  static const char *const names[] = {"none", "start", "bounds"};
  return index < COUNT_OF(names) ? names[index] : NULL;
}

const char *assist_name(Assist assist) {
  return assist_name_at(assist == ASSIST_DEFAULT ? 0 : assist - ASSIST_NONE);
}

DEFINE_NAME_AT(backend_name_at, backend_at)
DEFINE_NAME_AT(card_name_at, card_at)
DEFINE_NAME_AT(amo_name_at, amo_at)
DEFINE_NAME_AT(search_name_at, search_at)
DEFINE_NAME_AT(format_name_at, format_at)

static void add_encoding_names(Choices *choices, const ProblemDriver *driver) {
  for (const Encoding *const *encoding = driver->encodings; *encoding; encoding++) {
    choices_add(choices, (*encoding)->name);
  }
}

const char *encoding_name_at(size_t index) {
  Choices choices = {0};
  for (size_t i = 0; driver_at(i); i++) {
    add_encoding_names(&choices, driver_at(i));
  }
  return index < choices.count ? choices.names[index] : NULL;
}

static bool find(NameAt *name_at, const char *what, const char *name, size_t *index, Error *error) {
  if (!name) {
    return true;
  }
  const Choices choices = choices_of(name_at);
  return choices_find(&choices, what, name, index, error);
}

// Looks up every name that was given, and leaves the rest NULL.
static bool look_up(Plan *plan, const Settings *settings, const ProblemType *type, Error *error) {
  *plan = (Plan){.settings = *settings, .driver = driver_for(type), .assist = settings->assist};
  Choices encodings = {0};
  add_encoding_names(&encodings, plan->driver);
  size_t backend = 0, encoding = 0, card = 0, amo = 0, search = 0, format = 0;
  if (!find(backend_name_at, "backend", settings->backend, &backend, error) ||
      !find(card_name_at, "cardinality encoding", settings->card, &card, error) ||
      !find(amo_name_at, "at-most-one encoding", settings->amo, &amo, error) ||
      !find(search_name_at, "search", settings->search, &search, error) ||
      !find(format_name_at, "format", settings->format, &format, error)) {
    return false;
  }
  if (settings->encoding &&
      !choices_find(&encodings, "encoding", settings->encoding, &encoding, error)) {
    error_prefix(error, "%s", type->name);
    return false;
  }
  plan->backend = settings->backend ? backend_at(backend) : NULL;
  plan->encoding = settings->encoding ? plan->driver->encodings[encoding] : NULL;
  plan->card = settings->card ? card_at(card) : NULL;
  plan->amo = settings->amo ? amo_at(amo) : NULL;
  plan->search = settings->search ? search_at(search) : NULL;
  plan->format = settings->format ? format_at(format) : NULL;
  return true;
}

static bool has_form(const Encoding *encoding, ModelKind model) {
  return model == MODEL_CNF ? encoding->to_cnf != NULL : encoding->to_program != NULL;
}

static const Encoding *default_encoding(const ProblemDriver *driver, ModelKind model,
                                        bool for_file) {
  const Encoding *const *encoding = driver->encodings;
  while (!has_form(*encoding, model) || (for_file && (*encoding)->separator)) {
    encoding++;
  }
  return *encoding;
}

static bool refuse(const char *option, const char *kind, const char *name, Error *error) {
  return FAIL(error, ERROR_INPUT, "--%s does not apply to the %s %s", option, name, kind);
}

static bool check_cnf_options(const Plan *plan, Error *error) {
  if (plan->card && plan->encoding->deepen) {
    return refuse("card", "encoding, which has no counter", plan->encoding->name, error);
  }
  if (plan->card && plan->search && !plan->search->uses_card) {
    return refuse("card", "search, which builds its own counters", plan->search->name, error);
  }
  if (plan->amo && !plan->encoding->uses_amo) {
    return refuse("amo", "encoding, which has no at-most-one constraints", plan->encoding->name,
                  error);
  }
  return true;
}

// A user's encoder takes the encoding's 0-1 form, and gives a CNF with its bound built in.
static bool check_encoder(const Plan *plan, const char *kind, const char *taker, Error *error) {
  if (plan->model != MODEL_CNF || (plan->format && plan->format->optimises)) {
    return refuse("encode-with", kind, taker, error);
  }
  if (plan->card || plan->amo || plan->search) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply with --encode-with",
                plan->card  ? "card"
                : plan->amo ? "amo"
                            : "search");
  }
  return external_check_encoder(plan->encoder, error);
}

// Settles the encoding for the model that the format or else the backend takes.
static bool choose_model(Plan *plan, Error *error) {
  const char *kind = plan->format ? "format" : "backend";
  const char *taker = plan->format ? plan->format->name : plan->backend->name;
  plan->model = plan->format ? plan->format->model : plan->backend->model;
  if (plan->encoder && !check_encoder(plan, kind, taker, error)) {
    return false;
  }
  if (plan->search && plan->format) {
    return FAIL(error, ERROR_INPUT, "--search applies only to a linked SAT backend");
  }
  if (plan->model != MODEL_CNF && (plan->card || plan->amo || plan->search)) {
    return refuse(plan->card ? "card" : plan->amo ? "amo" : "search", kind, taker, error);
  }
  if (plan->model == MODEL_NONE) {
    return !plan->encoding || refuse("encoding", kind, taker, error);
  }
  const ModelKind form = plan->encoder ? MODEL_PROGRAM : plan->model;
  const bool for_file = plan->format || plan->encoder;
  if (!plan->encoding) {
    plan->encoding = default_encoding(plan->driver, form, for_file);
  }
  if (!has_form(plan->encoding, form)) {
    return FAIL(error, ERROR_INPUT, "the %s encoding has no %s form, which the %s %s needs",
                plan->encoding->name, form == MODEL_CNF ? "CNF" : "0-1",
                plan->encoder ? "--encode-with" : taker, plan->encoder ? "program" : kind);
  }
  if (for_file && plan->encoding->separator) {
    return FAIL(error, ERROR_INPUT,
                "the %s encoding adds its constraints lazily, so it cannot be written to a file",
                plan->encoding->name);
  }
  return plan->model != MODEL_CNF || check_cnf_options(plan, error);
}

static bool choose_backend(Plan *plan, Error *error) {
  const bool is_auto = !plan->backend || plan->backend->is_auto;
  plan->encoder = plan->settings.encode_with;
  if (plan->settings.solver) {
    if (!is_auto) {
      return FAIL(error, ERROR_INPUT, "give either --backend or --solver, not both");
    }
    plan->backend = &external_backend;
    plan->format = plan->encoder && !plan->format ? format_named("cnf") : plan->format;
    return external_choose_format(plan->settings.solver, &plan->format, error);
  }
  if (plan->format) {
    return FAIL(error, ERROR_INPUT, "--format applies only with --solver");
  }
  if (is_auto && (plan->card || plan->amo || plan->search || plan->encoder)) {
    plan->backend = backend_for(MODEL_CNF);
  } else if (is_auto && plan->encoding) {
    plan->backend = backend_for(plan->encoding->to_cnf ? MODEL_CNF : MODEL_PROGRAM);
  } else if (is_auto) {
    plan->backend = backend_for(MODEL_NONE);
  }
  return true;
}

bool plan_for_solving(Plan *plan, const Settings *settings, const ProblemType *type, Error *error) {
  if (!look_up(plan, settings, type, error) || !choose_backend(plan, error)) {
    return false;
  }
  if (settings->gap > 0 && settings->question != ASK_BEST) {
    return FAIL(error, ERROR_INPUT, "--gap does not apply with --at-%s",
                settings->at_least ? "least" : "most");
  }
  if ((settings->solutions > 0 || settings->count) &&
      (settings->gap > 0 || settings->question != ASK_BEST)) {
    return FAIL(error, ERROR_INPUT, "--%s is about optimal answers, so it does not apply with --%s",
                settings->count ? "count" : "solutions",
                settings->gap > 0    ? "gap"
                : settings->at_least ? "at-least"
                                     : "at-most");
  }
  if (settings->caps_memory && plan->backend->sat && !plan->backend->sat->counts_memory) {
    return FAIL(error, ERROR_INPUT,
                "--memory-limit does not apply to the %s backend, as %s cannot be held to one",
                plan->backend->name, plan->backend->sat->title);
  }
  if (plan->assist == ASSIST_DEFAULT) {
    const Assist usual = plan->backend->is_auto ? ASSIST_BOUNDS : ASSIST_START;
    plan->assist = settings->presolve ? usual : ASSIST_NONE;
  }
  return choose_model(plan, error);
}

bool plan_for_emitting(Plan *plan, const Settings *settings, const ProblemType *type,
                       Error *error) {
  if (!look_up(plan, settings, type, error)) {
    return false;
  }
  if (!plan->format) {
    return FAIL(error, ERROR_INPUT, "name the model's format with --format");
  }
  plan->backend = NULL;
  plan->assist = plan->assist == ASSIST_DEFAULT ? ASSIST_NONE : plan->assist;
  return choose_model(plan, error);
}

Plan plan_with_model(const Plan *plan, ModelKind model) {
  return (Plan){.settings = plan->settings,
                .driver = plan->driver,
                .backend = backend_for(model),
                .model = model,
                .encoding = default_encoding(plan->driver, model, false),
                .assist = plan->assist};
}
