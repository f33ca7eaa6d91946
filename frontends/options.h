// The options that are part of a puzzle. Each frontend declares its own, and parses their values.
#pragma once

#include "base/option.h"

#include <stdint.h>

typedef struct {
  const char *name;
  // As typed, and "on" for a flag. A file's content takes the place of its path, and ends with a
  // line break if that is only part of the value.
  const char *value;
  const char *path; // the value as typed, where it names a file and is known
} PuzzleOption;

// In the order given. Zeroed means none.
typedef struct {
  PuzzleOption *at;
  size_t count;
} PuzzleOptions;

// Keeps copies of the texts. Unless the option repeats, its earlier value is dropped.
void puzzle_options_add(PuzzleOptions *options, const Option *option, const char *value,
                        const char *path);

// The same for a value as it is typed, which is NULL for a flag. Reads the file that it names.
bool puzzle_options_load(PuzzleOptions *options, const Option *option, const char *value,
                         Error *error);

// The path in a value, as a new string; NULL if it names no file.
char *option_path_in(const Option *option, const char *value);

void puzzle_options_free(PuzzleOptions *options);

// The option's value of this ordinal, from 0; NULL past the last.
const PuzzleOption *puzzle_options_find(const PuzzleOptions *options, const Option *option,
                                        size_t ordinal);

// NULL if it was not given.
const char *puzzle_options_text(const PuzzleOptions *options, const Option *option);

// --costs FILE for the cells of a grid, and --decimals N for every frontend that reads costs.
extern const Option option_costs, option_decimals;

// Sets *rounding to its value, or to NO_ROUNDING, as scale_numbers() takes it.
bool puzzle_options_rounding(const PuzzleOptions *options, int32_t *rounding, Error *error);
