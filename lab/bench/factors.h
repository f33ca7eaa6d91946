// The options of bench that take several values, each a factor of the matrix.
#pragma once

#include "base/process.h"
#include "cli/command.h"
#include "driver/method.h"

// In the order in which they are chosen: whether one applies depends only on those before it.
typedef enum {
  FACTOR_QUESTION,
  FACTOR_BACKEND,
  FACTOR_SOLVER, // its values stand beside the backends, and are not crossed with them
  FACTOR_FORMAT,
  FACTOR_ENCODING,
  FACTOR_SEARCH,
  FACTOR_CARD,
  FACTOR_AMO,
  FACTOR_PRESOLVE,
  FACTOR_ASSIST,
  FACTOR_COUNT,
} Factor;

// Among searches, cards and amos: the choice that `solve` makes by itself.
#define FACTOR_DEFAULT "default"

extern const Option *const factor_options[FACTOR_COUNT];
extern const Option *const matrix_options[]; // a group for Command.option_groups
extern const Option option_sizes_only;

// The names in a factor's table; NULL past its end. Encodings are those of `method`.
const char *factor_name_at(Factor factor, const Method *method, size_t index);

// What each factor takes for one method: the values given, with `all` spelt out, or else the
// default, which may be none. Refuses a name that no puzzle knows.
bool factors_read(CommandLine values[FACTOR_COUNT], const Arguments *arguments,
                  const Method *method, Error *error);
