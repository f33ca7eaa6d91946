// What an external solver wrote, in whichever dialect, and whether it fits a model file.
#pragma once

#include "formats/answer/verdict.h"
#include "formats/model/scan.h"

typedef struct {
  const char *at;
  int32_t name_size; // the variable's name stands at `at`; or 0, and it goes by number
  int32_t number;    // from 1
  double value;
} GivenValue;

#define NOT_STATED (-1)

typedef struct {
  const Source *source;
  const char *solver; // a static name; "external" where the dialect does not tell
  SolverVerdict verdict;
  GivenValue *values;
  size_t value_count, value_capacity;
  bool omits_zeros;       // otherwise a variable without a value shows the answer to be cut short
  int64_t variable_count; // or NOT_STATED
  bool states_objective;
  double objective;
  int64_t row_count; // or NOT_STATED
  double gap;        // the fraction by which the solver may miss an optimum; see answer_gap()
  bool is_bits;      // the values go by position, and several solutions may follow each other
} SolverAnswer;

void answer_add(SolverAnswer *answer, GivenValue value);

// Recognises the dialect. Fails with ERROR_INPUT for what is no answer or is cut short. The source
// must outlive the answer, which is to be freed even after a failure.
bool answer_read(SolverAnswer *answer, const Source *source, Error *error);
void answer_free(SolverAnswer *answer);

static inline bool answer_has_solution(const SolverAnswer *answer) {
  return answer->verdict == VERDICT_SOLUTION || answer->verdict == VERDICT_OPTIMAL;
}

// The fraction by which what the answer calls optimal may miss the scanned model's optimum.
double answer_gap(const SolverAnswer *answer, const Scan *scan);

// Sets `values`, by variable, and to NAN where the answer gives none. Fails with ERROR_INVALID for
// a variable that the model lacks and, unless it `allows_any`, for a value other than 0 and 1.
bool answer_place_values(const SolverAnswer *answer, const ModelReader *model, bool allows_any,
                         double *values, Error *error);

// Fails, with ERROR_INVALID, unless the answer is one to the scanned model. A solution must meet
// every constraint, and unless the model is `edited` be all 0 and 1 and have the stated objective.
// `values` gets a new array, by variable from 0, or NULL; free it even after a failure.
bool answer_fit(const SolverAnswer *answer, Scan *scan, bool edited, double **values, Error *error);
