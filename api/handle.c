// The handle, its options, and the guard around every call.
#include "api/handle.h"

#include "base/choice.h"
#include "base/plain_locale.h"

#include <string.h>

const char *gridc_version(void) {
  return GRIDC_VERSION;
}

gridc_solver *gridc_new(void) {
  return calloc(1, sizeof(gridc_solver));
}

static void end_lifetime(gridc_solver *solver, Lifetime lifetime) {
  memory_scope_free(solver->scopes[lifetime]);
  for (Lifetime shorter = lifetime; shorter < LIFE_COUNT; shorter++) {
    solver->scopes[shorter] = NULL;
  }
  solver->outcome = (CallOutcome){0};
  if (lifetime < LIFE_OF_RESULT) {
    solver->puzzle = NULL;
    solver->late_option = NULL;
  }
}

void gridc_free(gridc_solver *solver) {
  if (solver) {
    end_lifetime(solver, LIFE_OF_HANDLE);
    free(solver);
  }
}

const char *gridc_error(const gridc_solver *solver) {
  return solver->error.kind == ERROR_NONE ? "" : solver->error.message;
}

void gridc_interrupt(gridc_solver *solver) {
  solver->interruption.cancelled = true;
}

void gridc_set_progress(gridc_solver *solver, gridc_progress *progress, void *context) {
  solver->progress = progress;
  solver->progress_context = context;
}

typedef struct {
  Work work;
  gridc_solver *solver;
  Call *call;
  Lifetime lifetime, entered;
  ExitCode code;
} GuardedCall;

// Goes down through the scopes, making those that are missing.
static bool descend(Work *work, Error *error) {
  GuardedCall *guarded = CONTAINER_OF(work, GuardedCall, work);
  if (guarded->entered > guarded->lifetime) {
    guarded->code = guarded->call->run(guarded->call, guarded->solver);
    return true;
  }
  MemoryScope **scope = &guarded->solver->scopes[guarded->entered++];
  *scope = *scope ? *scope : memory_scope_new(MEMORY_NO_LIMIT);
  return memory_scope_run(*scope, work, error);
}

int handle_call(gridc_solver *solver, Lifetime lifetime, Call *call) {
  const locale_t hosts = plain_locale_enter();
  GuardedCall guarded = {{descend}, solver, call, lifetime, LIFE_OF_HANDLE, EXIT_FAILED};
  memory_scope_run(NULL, &guarded.work, &solver->error);
  plain_locale_leave(hosts);
  return (int)guarded.code;
}

int handle_call_afresh(gridc_solver *solver, Lifetime lifetime, Call *call) {
  end_lifetime(solver, lifetime);
  solver->error.kind = ERROR_NONE;
  const int code = handle_call(solver, lifetime, call);
  if (code == EXIT_OK) {
    solver->error.kind = ERROR_NONE; // left by a reading that was tried and given up
  }
  return code;
}

GivenOptions handle_options(const gridc_solver *solver, const Option *const *taken) {
  GivenOptions options = {NEW(GivenOption, solver->options.count), 0};
  for (size_t i = 0; i < solver->options.count; i++) {
    for (const Option *const *option = taken; *option; option++) {
      if (solver->options.at[i].option == *option) {
        options.at[options.count++] = solver->options.at[i];
      }
    }
  }
  return options;
}

bool handle_has_puzzle(gridc_solver *solver) {
  if (solver->late_option) {
    return FAIL(&solver->error, ERROR_INPUT,
                "--%s was set after the puzzle was loaded; load it again",
                solver->late_option->name);
  }
  return solver->puzzle || FAIL(&solver->error, ERROR_INPUT, "no puzzle is loaded");
}

static const Option *known_option_at(size_t index) {
  static const Option *const *const groups[] = {puzzle_options, solve_options, emit_options};
  for (size_t group = 0; group < COUNT_OF(groups); group++) {
    for (const Option *const *option = groups[group]; *option; option++) {
      if (index-- == 0) {
        return *option;
      }
    }
  }
  return frontend_option_at(index);
}

static const Option *find_option(const char *name, Error *error) {
  Choices names = {0};
  const Option *option;
  for (size_t i = 0; (option = known_option_at(i)); i++) {
    if (strcmp(option->name, name) == 0) {
      return option;
    }
  }
  for (size_t i = 0; (option = known_option_at(i)); i++) {
    choices_add(&names, option->name);
  }
  choices_find(&names, "option", name, &(size_t){0}, error);
  return NULL;
}

static void withdraw(GivenOptions *options, const Option *option) {
  size_t kept = 0;
  for (size_t i = 0; i < options->count; i++) {
    if (options->at[i].option == option) {
      memory_free((char *)options->at[i].value);
    } else {
      options->at[kept++] = options->at[i];
    }
  }
  options->count = kept;
}

typedef struct {
  Call call;
  const char *name, *value;
  bool is_content;
  size_t size; // of the content
} Setting;

static bool check_setting(const Setting *setting, const Option *option, Error *error) {
  if (!setting->is_content) {
    return !setting->value || (option->kind == OPTION_FLAG && strcmp(setting->value, "on") == 0) ||
           option_check(option, setting->value, error);
  }
  return (option->kind == OPTION_PATH && !option->repeats) ||
         FAIL(error, ERROR_INPUT, "--%s takes no file's content", option->name);
}

static bool is_puzzles_own(const Option *option) {
  size_t index = 0;
  while (frontend_option_at(index) && frontend_option_at(index) != option) {
    index++;
  }
  return frontend_option_at(index) != NULL;
}

static ExitCode set(Call *call, gridc_solver *solver) {
  const Setting *setting = CONTAINER_OF(call, Setting, call);
  Error *error = &solver->error;
  error->kind = ERROR_NONE;
  const Option *option = find_option(setting->name ? setting->name : "", error);
  if (!option || !check_setting(setting, option, error)) {
    return EXIT_USAGE;
  }
  GivenOptions *options = &solver->options;
  options->at = RESIZE(GivenOption, options->at, options->count + 1);
  const size_t size =
      setting->is_content || !setting->value ? setting->size : strlen(setting->value);
  char *copy = setting->value ? memcpy(NEW(char, size + 1), setting->value, size) : NULL;
  if (!option->repeats || !copy) {
    withdraw(options, option);
  }
  if (copy || option->kind == OPTION_FLAG) {
    options->at[options->count++] = (GivenOption){option, copy, setting->is_content, size};
  }
  if (solver->puzzle && is_puzzles_own(option)) {
    solver->late_option = option;
  }
  return EXIT_OK;
}

int gridc_set(gridc_solver *solver, const char *option, const char *value) {
  return handle_call(solver, LIFE_OF_HANDLE, &(Setting){{set}, option, .value = value}.call);
}

int gridc_set_data(gridc_solver *solver, const char *option, const void *bytes, size_t size) {
  Setting setting = {{set}, option, size > 0 ? bytes : "", true, size};
  return handle_call(solver, LIFE_OF_HANDLE, &setting.call);
}
