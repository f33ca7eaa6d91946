// The results file: one JSON object a line, each a finished run. docs/internals/file-formats.md
// lists the fields.
#pragma once

#include "driver/result.h"

#define RESULTS_VERSION 2 // the newest; a row whose objective is a plain cost says 1
#define RESULTS_MAX_LINE ((size_t)64 << 20)
#define RESULTS_MAX_REPEATS 1000

typedef enum {
  OUTCOME_DONE, // the question is answered, or the model is counted
  OUTCOME_TIMEOUT,
  OUTCOME_MEMOUT,
  OUTCOME_CRASH,
  OUTCOME_ERROR,
  OUTCOME_WRONG, // the checker refused the answer
  OUTCOME_COUNT,
} Outcome;

const char *outcome_name(Outcome outcome);

typedef enum {
  MEASURE_WALL,
  MEASURE_CPU,
  MEASURE_PEAK_BYTES,
  MEASURE_VARIABLES,
  MEASURE_CONSTRAINTS,
  MEASURE_LITERALS,
  MEASURE_COUNT,
} Measure;

// What one run found. A figure that it lacks is NAN.
typedef struct {
  Outcome outcome;
  Status status;
  bool maximises;
  double objective;
  double bound;   // no answer is better; infinite if the run says that there is none
  double optimum; // from which `opt` and `opt-1` were derived
  double measures[MEASURE_COUNT];
} Finding;

// Valid only during the call that it is passed to.
typedef struct {
  const char *puzzle, *instance, *hash, *config;
  int32_t repeat; // from 1
  double time_limit;
  double instance_size; // or NAN
  Finding finding;
  const json_t *json;
} ResultsRow;

typedef struct RowReader RowReader;
struct RowReader {
  bool (*take)(RowReader *reader, const ResultsRow *row, Error *error);
};

// Passes on each row, and fails with the file and line of the first bad one. A last line that was
// cut off in the writing is no error, and sets `torn`.
bool results_read(FILE *stream, const char *name, RowReader *reader, bool *torn, Error *error);
