// Prints a result: the answer or JSON on standard output, the summary on standard error.
#pragma once

#include "cli/command.h"
#include "driver/result.h"

// Follows --json, --quiet, --verbose and -o. Returns the exit code that the result calls for.
ExitCode show_result(const Arguments *arguments, const Puzzle *puzzle, const Result *result,
                     Error *error);

// Prints the object on one line, and releases it.
void show_json(json_t *object, FILE *out);
void show_result_json(const Result *result, const Puzzle *puzzle, FILE *out);

// Adds the gap to a line on standard error, unless the objective is 0.
void show_gap(const Scale *scale, Cost lower, Cost cost);
