// The outcome of a solve or a decode.
#pragma once

#include "base/exit_code.h"
#include "core/incumbent.h"
#include "driver/plan.h"
#include "frontends/frontend.h"

typedef enum {
  STATUS_UNKNOWN,
  STATUS_FEASIBLE,
  STATUS_OPTIMAL,
  STATUS_INFEASIBLE,
  STATUS_REFUTED,
} Status;

// The optimal answers, as far as --solutions and --count ask for them.
typedef struct {
  int64_t wanted; // in the list; 0 for no list
  bool wants_count;
  Lists answers;              // each checked; the first is the result's own
  bool is_complete, has_more; // neither holds where that is not known
  char *count;                // in decimal digits; NULL if it is not known
} AnswerList;

typedef struct {
  Status status;
  bool cut_short;   // feasible, where a better answer or its proof was asked for
  Answer answer;    // checked; for STATUS_FEASIBLE and STATUS_OPTIMAL
  Cost objective;   // likewise
  Cost lower_bound; // COST_INFINITE where there is none to give
  Cost at_most;     // COST_INFINITE where none was asked
  AnswerList others;
  Assist assist;
  double seconds;
  Statistics statistics;
  bool edited;   // decoded from a model that was changed after it was written
  Error failure; // of a solver that gave up early; the rest is the best that was known by then
} Result;

// Fills in what the incumbent shows, given a result that is zeroed but for at_most. A solution that
// fails the checker, or lies below the bound, leaves STATUS_UNKNOWN and an ERROR_INVALID failure.
void result_from_incumbent(Result *result, const Puzzle *puzzle, Incumbent *incumbent);

const char *status_name(Status status);
bool result_has_answer(const Result *result);
// Sets `error` to the result's failure, if it has one.
ExitCode result_exit_code(const Result *result, Error *error);

// The answers in the puzzle's notation, or "null", or nothing.
void result_print(const Result *result, const Puzzle *puzzle, bool colour, FILE *out);

// One object, without a line end. The list of answers may be long, so it is never held as JSON.
void result_write_json(const Result *result, const Puzzle *puzzle, FILE *out);

// The objective that a cost stands for, or null if that is infinite. It needs this precision.
json_t *result_cost_json(const Scale *scale, Cost cost);
#define RESULT_PRECISION JSON_REAL_PRECISION(15)

// A JSON string, also for text from the command line, which need not be UTF-8.
json_t *result_text_json(const char *text);
void result_free(Result *result);
