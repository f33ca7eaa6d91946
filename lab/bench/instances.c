// Every puzzle is parsed before the first run, so that a bad file stops a campaign at its start.
#include "lab/bench/instances.h"

#include "base/digest.h"
#include "base/output.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  Instances *instances;
  const CampaignRequest *request;
  json_t *path_by_hash;
  json_t *folders; // those entered, so that a loop of links ends
  struct stat results;
} Finder;

void hash_text(Span text, char hash[HASH_TEXT_SIZE]) {
  memcpy(hash, digest_of(text).hex, HASH_TEXT_SIZE);
}

static void warn_skipped(const Finder *finder, const char *reason) {
  if (!finder->request->quiet) {
    fprintf(stderr, "gridc: skipped %s\n", reason);
  }
}

static Puzzle *parse(const Finder *finder, const Source *source, Error *error) {
  const PuzzleOptions *given = &finder->request->puzzle_options;
  const Frontend *frontend = finder->request->frontend ? finder->request->frontend
                                                       : frontend_recognise(source, given, error);
  if (!frontend) {
    return NULL;
  }
  PuzzleOptions options = {.at = NEW(PuzzleOption, given->count)};
  for (size_t i = 0; i < given->count; i++) {
    if (frontend_option_named(frontend, given->at[i].name)) {
      options.at[options.count++] = given->at[i];
    }
  }
  Puzzle *puzzle = puzzle_parse(frontend, source, &options, error);
  memory_free(options.at);
  return puzzle;
}

typedef struct {
  Work work;
  const Puzzle *puzzle;
  int32_t size;
} Sizing;

static bool count_items(Work *work, Error *error) {
  (void)error;
  Sizing *sizing = CONTAINER_OF(work, Sizing, work);
  Problem problem;
  sizing->puzzle->frontend->lower(sizing->puzzle, &problem);
  sizing->size = problem.type->item_count(&problem);
  problem_free(&problem);
  return true;
}

// Within a limit, as a puzzle that exhausts memory is to fail its runs and not the campaign.
static int32_t size_of(const Puzzle *puzzle) {
  Sizing sizing = {{count_items}, puzzle, 0};
  MemoryScope *scope = memory_scope_new((int64_t)1 << 30);
  memory_scope_run(scope, &sizing.work, &(Error){0});
  memory_scope_free(scope);
  return sizing.size;
}

static bool add_file(Finder *finder, const char *path, Error *error) {
  Source source;
  if (!source_read(&source, path, error)) {
    return false;
  }
  Instance instance = {0};
  hash_text(source_span(&source), instance.hash);
  Puzzle *puzzle = parse(finder, &source, error);
  source_free(&source);
  if (!puzzle) {
    return false;
  }
  Instances *instances = finder->instances;
  const json_t *twin = json_object_get(finder->path_by_hash, instance.hash);
  if (twin) {
    char *reason = text_format("%s: the same as %s", path, json_string_value(twin));
    warn_skipped(finder, reason);
    memory_free(reason);
  } else {
    json_object_set_new(finder->path_by_hash, instance.hash, json_string_nocheck(path));
    instance.path = text_format("%s", path);
    instance.frontend = puzzle->frontend;
    instance.scale = puzzle->scale;
    instance.size = size_of(puzzle);
    instance.frontend->to_json(puzzle, NULL, instances->solution_keys);
    RESERVE(Instance, instances->at, instances->capacity, instances->count + 1);
    instances->at[instances->count++] = instance;
  }
  puzzle_free(puzzle);
  return true;
}

// Leaves out hidden files, and the notes, tables and scripts that usually lie beside puzzles.
static int may_hold_puzzles(const struct dirent *entry) {
  static const char *const others[] = {".md", ".sh", ".html", ".svg", ".tex"};
  const char *extension = strrchr(entry->d_name, '.');
  for (size_t i = 0; extension && i < COUNT_OF(others); i++) {
    if (strcmp(extension, others[i]) == 0) {
      return 0;
    }
  }
  return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_path(Finder *finder, const char *path, bool named, Error *error);

static bool add_folder(Finder *finder, const char *path, const struct stat *about, Error *error) {
  char *key = text_format("%llu %llu", (unsigned long long)about->st_dev,
                          (unsigned long long)about->st_ino);
  const bool entered = json_object_get(finder->folders, key);
  json_object_set_new(finder->folders, key, json_true());
  memory_free(key);
  struct dirent **entries = NULL;
  const int count = entered ? 0 : scandir(path, &entries, may_hold_puzzles, by_name);
  if (count < 0) {
    return FAIL(error, ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
  }
  for (int i = 0; i < count; i++) {
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    char *inner = text_format("%s%s%s", path, slash, entries[i]->d_name);
    Error reason;
    if (!add_path(finder, inner, false, &reason)) {
      reason.message[strcspn(reason.message, "\n")] = '\0';
      warn_skipped(finder, reason.message);
    }
    memory_free(inner);
    free(entries[i]);
  }
  free(entries);
  return true;
}

static bool add_path(Finder *finder, const char *path, bool named, Error *error) {
  struct stat about;
  const bool piped = strcmp(path, "-") == 0;
  if (!piped && stat(path, &about) != 0) {
    return FAIL(error, ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
  }
  if (!piped && S_ISDIR(about.st_mode)) {
    return add_folder(finder, path, &about, error);
  }
  if (piped || !S_ISREG(about.st_mode)) {
    return FAIL(error, ERROR_INPUT, "%s: each run reads its puzzle anew, so it must be a file",
                path);
  }
  if (about.st_dev == finder->results.st_dev && about.st_ino == finder->results.st_ino) {
    return !named || FAIL(error, ERROR_INPUT, "%s is both a puzzle and the results file", path);
  }
  return add_file(finder, path, error);
}

static bool check_options_apply(const Instances *instances, const PuzzleOptions *options,
                                Error *error) {
  for (size_t i = 0; i < options->count; i++) {
    const char *name = options->at[i].name;
    bool applies = false;
    for (size_t k = 0; !applies && k < instances->count; k++) {
      applies = frontend_option_named(instances->at[k].frontend, name);
    }
    if (!applies) {
      return FAIL(error, ERROR_INPUT, "--%s applies to none of these puzzles", name);
    }
  }
  return true;
}

bool instances_find(Instances *instances, const CampaignRequest *request, Error *error) {
  *instances = (Instances){.solution_keys = json_object()};
  Finder finder = {instances, request, .path_by_hash = json_object(), .folders = json_object()};
  if (request->results_path) {
    stat(request->results_path, &finder.results);
  }
  bool found = true;
  for (size_t i = 0; found && i < request->path_count; i++) {
    found = add_path(&finder, request->paths[i], true, error);
  }
  found = found && (instances->count > 0 || FAIL(error, ERROR_INPUT, "found no puzzle to run")) &&
          check_options_apply(instances, &request->puzzle_options, error);
  json_decref(finder.path_by_hash);
  json_decref(finder.folders);
  return found;
}

void instances_free(Instances *instances) {
  for (size_t i = 0; i < instances->count; i++) {
    memory_free(instances->at[i].path);
  }
  memory_free(instances->at);
  json_decref(instances->solution_keys);
}
