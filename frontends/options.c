#include "frontends/options.h"

#include "base/memory.h"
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
