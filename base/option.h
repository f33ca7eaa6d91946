// An option as commands and frontends declare it.
#pragma once

#include "base/error.h"
#include "base/span.h"

#include <stddef.h>

typedef enum {
  OPTION_FLAG,
  OPTION_TEXT,
  OPTION_INTEGER,
  OPTION_NUMBER,
  OPTION_PATH, // of something that is read, and that no output may overwrite
  OPTION_OUTPUT,
  OPTION_OUTPUT_FOLDER,
} OptionKind;

typedef struct {
  const char *name; // without dashes
  char letter;      // the short form, or 0
  OptionKind kind;
  const char *value_name; // for help, such as "SECONDS"
  const char *fallback;   // the default, as it would be typed; or NULL
  double least, most;     // the range of an integer or a number
  bool repeats;           // every value counts, not just the last
  // The names that it takes, for help and completion; NULL past the end. May be NULL.
  const char *(*choice)(size_t index);
  const char *help; // a phrase, without a full stop
  // For an OPTION_PATH whose value is not just a path, and may be NULL: the part that names a file,
  // or a zeroed span if none does.
  Span (*path_in)(const char *value);
  // For an output folder, and may be NULL: the names of the files that it gets, NULL past the end,
  // and a test of what it holds already.
  const char *(*file_in_folder)(size_t index);
  bool (*is_usable)(const char *folder, Error *error);
} Option;

#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})
