// From an emitted model and a solver's answer to the puzzle's answer, checked.
#pragma once

#include "driver/result.h"

typedef struct {
  Puzzle *puzzle;
  PuzzleOptions options; // that it was parsed with
  Result result;
  // After ERROR_INVALID: what the values stand for, if they stand for anything.
  bool has_refused, refused_obeys_rules;
  Answer refused;
  char *warnings; // whole lines; may be empty
} Decoded;

// Fails with ERROR_INPUT for a file that cannot be read, and with ERROR_INVALID for an answer that
// does not fit the model, breaks the puzzle's rules or is known to be false. Free `decoded` even
// after a failure.
bool decode_answer(const Source *model, const Source *answer, Decoded *decoded, Error *error);
void decoded_free(Decoded *decoded);
