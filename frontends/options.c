#include "frontends/options.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/source.h"
#include "core/scale.h"

#include <string.h>

static const char *copy(const char *text) {
  return text ? CLONE(char, text, strlen(text) + 1) : NULL;
}

static void free_texts(const PuzzleOption *given) {
  memory_free((char *)given->value);
  memory_free((char *)given->path);
}

void puzzle_options_add(PuzzleOptions *options, const Option *option, const char *value,
                        const char *path) {
  const PuzzleOption added = {option->name, copy(value), copy(path)};
  const PuzzleOption *earlier = option->repeats ? NULL : puzzle_options_find(options, option, 0);
  if (earlier) {
    free_texts(earlier);
    options->at[earlier - options->at] = added;
  } else {
    options->at = RESIZE(PuzzleOption, options->at, options->count + 1);
    options->at[options->count++] = added;
  }
}

static Span find_path(const Option *option, const char *value) {
  if (option->kind != OPTION_PATH) {
    return (Span){0};
  }
  return option->path_in ? option->path_in(value) : span_of(value);
}

char *option_path_in(const Option *option, const char *value) {
  const Span path = find_path(option, value);
  return path.begin ? text_format("%.*s", (int)span_size(path), path.begin) : NULL;
}

bool puzzle_options_load(PuzzleOptions *options, const Option *option, const char *value,
                         Error *error) {
  const Span part = find_path(option, value);
  if (!part.begin) {
    puzzle_options_add(options, option, value ? value : "on", NULL);
    return true;
  }
  char *path = text_format("%.*s", (int)span_size(part), part.begin);
  Source file = {0};
  const bool read = source_read(&file, path, error) &&
                    (!file.binary || FAIL_AT(&file, file.bytes, error, "this is not a text file"));
  if (read && span_equals(part, value)) {
    puzzle_options_add(options, option, file.bytes, file.name);
  } else if (read) {
    char *whole = text_format("%.*s%s\n%s", (int)(part.begin - value), value, file.bytes, part.end);
    puzzle_options_add(options, option, whole, value);
    memory_free(whole);
  }
  source_free(&file);
  memory_free(path);
  return read;
}

void puzzle_options_free(PuzzleOptions *options) {
  for (size_t i = 0; i < options->count; i++) {
    free_texts(&options->at[i]);
  }
  memory_free(options->at);
  *options = (PuzzleOptions){0};
}

const PuzzleOption *puzzle_options_find(const PuzzleOptions *options, const Option *option,
                                        size_t ordinal) {
  for (size_t i = 0; i < options->count; i++) {
    if (strcmp(options->at[i].name, option->name) == 0 && ordinal-- == 0) {
      return &options->at[i];
    }
  }
  return NULL;
}

const char *puzzle_options_text(const PuzzleOptions *options, const Option *option) {
  const PuzzleOption *given = puzzle_options_find(options, option, 0);
  return given ? given->value : NULL;
}

const Option option_costs = {
    .name = "costs",
    .kind = OPTION_PATH,
    .value_name = "FILE",
    .help = "nullifier, fence: a table with each cell's cost; on a map it multiplies a weapon's",
};

const Option option_decimals = {
    .name = "decimals",
    .kind = OPTION_INTEGER,
    .value_name = "N",
    .most = DECIMAL_MOST_PLACES,
    .help = "round costs and coefficients to N decimal places",
};

bool puzzle_options_rounding(const PuzzleOptions *options, int32_t *rounding, Error *error) {
  const char *text = puzzle_options_text(options, &option_decimals);
  Span rest = span_of(text ? text : "");
  int64_t places = NO_ROUNDING;
  if (text && (!span_take_integer(&rest, &places) || span_size(rest) > 0 || places < 0 ||
               places > DECIMAL_MOST_PLACES)) {
    return FAIL(error, ERROR_INPUT, "--decimals takes a whole number from 0 to %d, not %s",
                DECIMAL_MOST_PLACES, span_quote(span_of(text)).text);
  }
  *rounding = (int32_t)places;
  return true;
}
