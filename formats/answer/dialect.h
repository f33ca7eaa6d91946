// One reader for each family of solvers, and what the readers share.
#pragma once

#include "formats/answer/answer.h"

#define CBC_OBJECTIVE " - objective value"

// Each takes the text from its mark on.
bool read_sat_answer(SolverAnswer *answer, Span text, Error *error);
bool read_glpsol_solution(SolverAnswer *answer, Span text, Error *error);
bool read_glpsol_report(SolverAnswer *answer, Span text, Error *error);
bool read_cbc_solution(SolverAnswer *answer, Span text, Error *error);
bool read_highs_solution(SolverAnswer *answer, Span text, Error *error);
bool read_scip_solution(SolverAnswer *answer, Span text, Error *error);

void answer_add(SolverAnswer *answer, GivenValue value);

// Each adds the number that `line` starts with as the variable's value, or fails.
bool answer_take_named(SolverAnswer *answer, Span name, Span *line, Error *error);
bool answer_take_numbered(SolverAnswer *answer, int64_t number, Span *line, Error *error);

// Reports that the text ends before `what`, and is false.
bool answer_cut_short(const SolverAnswer *answer, const char *what, Error *error);

// Takes lines up to one that starts with `start`, and gives what follows that on it.
bool take_line_after(Span *rest, const char *start, Span *tail);

// A list of these ends with a NULL text, whose verdict is the one for all other texts.
typedef struct {
  const char *text;
  Verdict verdict;
} Phrase;

// The verdict of the first phrase that `status` starts with.
Verdict verdict_for(Span status, const Phrase *phrases);
