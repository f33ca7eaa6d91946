// Decides whether an answer file is true of a puzzle.
#pragma once

#include "driver/result.h"

typedef struct {
  Cost objective; // infinite if the file holds no valid answer
  Cost least;     // it claims that no answer costs less; infinite if it claims that there is none
  bool proven;    // by a proof
  Error fault;    // ERROR_NONE if the file is true
  Notes notes;    // from reading it
} AnswerVerdict;

// A file that says that there is no answer is decided by the proof in `proof_folder`, or by solving
// if that is NULL. Fails only if no verdict is reached.
bool check_answer_file(const Puzzle *puzzle, Settings settings, const Source *source,
                       const char *proof_folder, AnswerVerdict *verdict, Error *error);

// One object, without a line end.
void verdict_write_json(const AnswerVerdict *verdict, const Puzzle *puzzle, FILE *out);
