// The tables are gathered as JSON, and the text is printed from that, so the two always agree.
#include "backends/external/external.h"
#include "base/process.h"
#include "cli/options.h"
#include "cli/show.h"
#include "driver/task.h"

static json_t *add_entry(json_t *list, const char *name, const char *description) {
  json_t *entry = json_pack("{ssss}", "name", name, "description", description);
  json_array_append_new(list, entry);
  return entry;
}

static json_t *add_list(json_t *object, const char *key) {
  json_t *list = json_array();
  json_object_set_new(object, key, list);
  return list;
}

static void add_counter(json_t *entry, const char *growth, bool propagates) {
  json_object_set_new(entry, "growth", json_string(growth));
  json_object_set_new(entry, "propagates", json_boolean(propagates));
}

static void add_puzzles(json_t *all) {
  json_t *puzzles = add_list(all, "puzzles"), *encodings = json_object();
  json_object_set_new(all, "encodings", encodings);
  const Frontend *frontend;
  for (size_t i = 0; (frontend = frontend_at(i)); i++) {
    json_object_set_new(add_entry(puzzles, frontend->name, frontend->description), "problem",
                        json_string(frontend->problem->name));
    json_t *list = add_list(encodings, frontend->name);
    for (const Encoding *const *at = driver_for(frontend->problem)->encodings; *at; at++) {
      json_object_update_new(add_entry(list, (*at)->name, (*at)->description),
                             json_pack("{sbsbsbsb}", "cnf", (*at)->to_cnf != NULL, "program",
                                       (*at)->to_program != NULL, "lazy", (*at)->separator != NULL,
                                       "amo", (*at)->uses_amo));
    }
  }
}

static json_t *gather(void) {
  json_t *all = json_object();
  add_puzzles(all);
  json_t *list = add_list(all, "cards");
  for (size_t i = 0; card_at(i); i++) {
    const Card *card = card_at(i);
    json_t *entry = add_entry(list, card->name, card->description);
    add_counter(entry, card->growth, card->propagates);
    json_object_set_new(entry, "weights", json_boolean(card->estimate_weighted != NULL));
  }
  list = add_list(all, "amos");
  for (size_t i = 0; amo_at(i); i++) {
    const Amo *amo = amo_at(i);
    add_counter(add_entry(list, amo->name, amo->description), amo->growth, amo->propagates);
  }
  list = add_list(all, "searches");
  for (size_t i = 0; search_at(i); i++) {
    add_entry(list, search_at(i)->name, search_at(i)->description);
  }
  list = add_list(all, "formats");
  for (size_t i = 0; format_at(i); i++) {
    add_entry(list, format_at(i)->name, format_at(i)->description);
  }
  list = add_list(all, "backends");
  for (size_t i = 0; backend_at(i); i++) {
    add_entry(list, backend_at(i)->name, backend_at(i)->description);
  }
  list = add_list(all, "solvers");
  for (size_t i = 0; known_solver_at(i); i++) {
    const KnownSolver *solver = known_solver_at(i);
    json_object_set_new(add_entry(list, solver->name, solver->description), "installed",
                        json_boolean(process_on_path(solver->name)));
  }
  return all;
}

static const char *text_at(const json_t *entry, const char *key) {
  return json_string_value(json_object_get(entry, key));
}

static void print_entry(const json_t *entry) {
  static const struct {
    const char *key, *if_true, *if_false;
  } traits[] = {
      {"propagates", "propagates", "does not propagate"},
      {"weights", "takes weights", "no weights"},
      {"cnf", NULL, "0-1 form only"},
      {"program", NULL, "CNF only"},
      {"lazy", "not for files", NULL},
      {"installed", NULL, "not installed"},
  };
  printf("  %-15s %s", text_at(entry, "name"), text_at(entry, "description"));
  if (text_at(entry, "growth")) {
    printf("; O(%s) clauses", text_at(entry, "growth"));
  }
  for (size_t i = 0; i < COUNT_OF(traits); i++) {
    const json_t *value = json_object_get(entry, traits[i].key);
    const char *note = json_is_true(value) ? traits[i].if_true : traits[i].if_false;
    if (value && note) {
      printf("; %s", note);
    }
  }
  putchar('\n');
}

static void print_list(const char *title, const char *subject, const json_t *list) {
  printf("%s%s:\n", title, subject);
  for (size_t i = 0; i < json_array_size(list); i++) {
    print_entry(json_array_get(list, i));
  }
}

static void print_text(const json_t *all) {
  static const char *const sections[][2] = {
      {"cards", "At-most-k encodings (--card)"}, {"amos", "At-most-one encodings (--amo)"},
      {"searches", "Searches (--search)"},       {"formats", "Formats (--format)"},
      {"backends", "Backends (--backend)"},      {"solvers", "External solvers (--solver)"},
  };
  print_list("Puzzles (--puzzle)", "", json_object_get(all, "puzzles"));
  for (size_t i = 0; frontend_at(i); i++) {
    const char *name = frontend_at(i)->name;
    print_list("\nEncodings (--encoding) for ", name,
               json_object_get(json_object_get(all, "encodings"), name));
  }
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    print_list("\n", sections[i][1], json_object_get(all, sections[i][0]));
  }
}

static ExitCode run(const Arguments *arguments, Error *error) {
  (void)error;
  json_t *all = gather();
  if (arguments_has(arguments, &option_json)) {
    show_json(all, stdout);
  } else {
    print_text(all);
    json_decref(all);
  }
  return EXIT_OK;
}

const Command list_command = {
    .name = "list",
    .operands = "",
    .summary = "list the puzzles, encodings, formats, backends and known solvers",
    .example = "gridc list --json",
    .option_groups = OPTION_GROUPS(OPTIONS(&option_json)),
    .run = run,
};
