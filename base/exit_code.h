// How a command ends, as docs/reference/cli.md defines it.
#pragma once

#include "base/error.h"

typedef enum {
  EXIT_OK = 0,
  EXIT_NO = 1, // infeasible, refuted or invalid
  EXIT_USAGE = 2,
  EXIT_UNPROVEN = 3,
  EXIT_UNKNOWN = 4,
  EXIT_FAILED = 5,
} ExitCode;

static inline ExitCode exit_for(const Error *error) {
  return error->kind == ERROR_INPUT ? EXIT_USAGE : EXIT_FAILED;
}
