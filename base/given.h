// The options that a user has given, on a command line or to the library.
#pragma once

#include "base/option.h"

#include <stdint.h>

typedef struct {
  const Option *option;
  const char *value; // NULL for a flag
  bool is_content;   // the value is a file's bytes, in place of its path
  size_t size;       // of those
} GivenOption;

typedef struct {
  GivenOption *at; // in the order given
  size_t count;
} GivenOptions;

// Checks a value, which may be NULL, against the option's kind and range.
bool option_check(const Option *option, const char *value, Error *error);

// The last one counts, so that a script can override its own defaults. NULL if there is none.
const GivenOption *given_find(const GivenOptions *given, const Option *option);

// The value given, else the fallback, else NULL or 0.
const char *given_text(const GivenOptions *given, const Option *option);
int64_t given_integer(const GivenOptions *given, const Option *option);
double given_number(const GivenOptions *given, const Option *option);
