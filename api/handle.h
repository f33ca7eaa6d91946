// What stands behind a gridc_solver. Its memory lies in three nested scopes, so that a new puzzle
// or a new result frees the last one whole, even if that was cut short by a lack of memory.
#pragma once

#include "api/gridc.h"
#include "api/request.h"
#include "base/output.h"
#include "driver/check.h"

typedef enum { LIFE_OF_HANDLE, LIFE_OF_PUZZLE, LIFE_OF_RESULT, LIFE_COUNT } Lifetime;

// What the last call gave, and the forms of it that have been asked for.
typedef struct {
  bool has_result;
  Result result;
  char *warnings; // beside those of the puzzle
  char *all_warnings, *json_text, *picture;
  Capture output;
  json_t *json;
  Cleanup json_cleanup;
} CallOutcome;

struct gridc_solver {
  MemoryScope *scopes[LIFE_COUNT];
  GivenOptions options; // their texts are copies
  Deadline interruption;
  gridc_progress *progress;
  void *progress_context;
  PuzzleReader reader;
  Puzzle *puzzle;            // or NULL
  const Option *late_option; // a puzzle's own that was set after it was read; or NULL
  CallOutcome outcome;
  Error error;
};

// The body of a public function; embed it in a struct that holds the arguments.
typedef struct Call Call;
struct Call {
  ExitCode (*run)(Call *call, gridc_solver *solver);
};

// Runs it under a guard and in the C locale, with new memory going to the scope of that lifetime.
int handle_call(gridc_solver *solver, Lifetime lifetime, Call *call);

// The same, after freeing all that has this lifetime or a shorter one.
int handle_call_afresh(gridc_solver *solver, Lifetime lifetime, Call *call);

// The options that a command takes, of those that are set. Release `at` with memory_free().
GivenOptions handle_options(const gridc_solver *solver, const Option *const *taken);

// Fails with ERROR_INPUT.
bool handle_has_puzzle(gridc_solver *solver);
