// An answer file of any puzzle: what `solve` prints, as text or as JSON.
#pragma once

#include "frontends/frontend.h"

typedef enum {
  ANSWER_GIVEN,
  ANSWER_NONE_EXISTS,
  ANSWER_NONE_WITHIN_BOUND,
} AnswerKind;

typedef struct {
  AnswerKind kind;
  Answer answer; // not yet checked against the rules
  Notes notes;
} AnswerFile;

// Fails as Frontend.read_answer does, and then leaves nothing to free.
bool answer_file_read(AnswerFile *file, const Puzzle *puzzle, const Source *source, Error *error);

// Fails with ERROR_INVALID, under the file's name, unless it gives an answer that obeys the rules.
bool answer_file_check(const AnswerFile *file, const Puzzle *puzzle, const char *name,
                       Error *error);
