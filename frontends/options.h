// The options that are part of a puzzle. Each frontend declares its own, and parses their values.
#pragma once

#include "base/option.h"

#include <stdint.h>

typedef struct {
  const char *name;
  const char *value; // as typed; "on" for a flag, and the file's content for an OPTION_PATH
  const char *path;  // of that file, where it is known
} PuzzleOption;

// In the order given. Zeroed means none.
typedef struct {
  PuzzleOption *at;
  size_t count;
} PuzzleOptions;

// Keeps copies of the texts. Unless the option repeats, its earlier value is dropped.
void puzzle_options_add(PuzzleOptions *options, const Option *option, const char *value,
                        const char *path);
void puzzle_options_free(PuzzleOptions *options);

// The option's value of this ordinal, from 0; NULL past the last.
const PuzzleOption *puzzle_options_find(const PuzzleOptions *options, const Option *option,
                                        size_t ordinal);

// NULL if it was not given.
const char *puzzle_options_text(const PuzzleOptions *options, const Option *option);

// --decimals N, for every frontend that reads costs.
extern const Option option_decimals;

// Sets *rounding to its value, or to NO_ROUNDING, as scale_numbers() takes it.
bool puzzle_options_rounding(const PuzzleOptions *options, int32_t *rounding, Error *error);
