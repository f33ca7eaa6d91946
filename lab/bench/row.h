// From a run's process to its row in the results file.
#pragma once

#include "core/scale.h"
#include "lab/bench/pool.h"

#include <jansson.h>

// A JSON string of any bytes: those that are not UTF-8 are written as \xNN.
json_t *row_text(const char *bytes);

// The result object that a job printed, or NULL.
json_t *row_parse_result(const JobEnd *end);

// Adds the job's result less the keys of `left_out`, its outcome, and what it used.
void row_add_end(json_t *row, const JobEnd *end, json_t *left_out);

// An object with "versions" and "machine".
json_t *row_describe_setup(void);

// The cost that an objective in a result or a row stands for.
Cost row_cost(const json_t *objective, const Scale *scale);
