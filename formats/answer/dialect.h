// One reader for each family of solvers, and what the readers share.
#pragma once

#include "formats/answer/answer.h"

#define HIGHS_GAP 1e-4 // the default of its mip_rel_gap

bool is_cbc_solution(Span text);
bool is_highs_solution(Span text);
bool is_sat_answer(Span text);
bool is_value_list(Span text);

// Each takes the text from the dialect's first line on.
bool read_sat_answer(SolverAnswer *answer, Span text, Error *error);
bool read_glpsol_solution(SolverAnswer *answer, Span text, Error *error);
bool read_glpsol_report(SolverAnswer *answer, Span text, Error *error);
bool read_cbc_solution(SolverAnswer *answer, Span text, Error *error);
bool read_highs_solution(SolverAnswer *answer, Span text, Error *error);
bool read_highs_table(SolverAnswer *answer, Span text, Error *error);
bool read_scip_solution(SolverAnswer *answer, Span text, Error *error);
bool read_lp_solve_output(SolverAnswer *answer, Span text, Error *error);
bool read_value_list(SolverAnswer *answer, Span text, Error *error);

// Whether the line is a name and a number, and nothing else.
bool is_named_value(Span line);

// Takes these words, however they are spaced, if the line starts with them all.
bool take_words(Span *line, const char *words);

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
  SolverVerdict verdict;
} Phrase;

// The verdict of the first phrase that `status` starts with.
SolverVerdict verdict_for(Span status, const Phrase *phrases);
