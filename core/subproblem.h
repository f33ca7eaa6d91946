// Parts of a set cover problem: its independent components, and the problem that some rows pose.
#pragma once

#include "core/problem.h"

// Keeps the order, costs, positions, prefixes and row numbers of the whole.
typedef struct {
  SetCover cover;
  IntVec origin; // the whole's column for each of the part's, rising
} Subproblem;

// Cuts parts from one problem, each in time near its own size. One thread at a time may use it.
typedef struct {
  const SetCover *whole;
  int32_t *slot; // by column; all 0 between cuts
} SubproblemMaker;

SubproblemMaker subproblem_maker_new(const SetCover *whole);
void subproblem_maker_free(SubproblemMaker *maker);

// The problem of covering `rows`, which must rise, with the columns that meet them. `banned`, by
// column, may be NULL; a row whose columns are all banned stays, and is empty.
Subproblem subproblem_of(SubproblemMaker *maker, const int32_t *rows, int32_t count,
                         const bool *banned);
void subproblem_free(Subproblem *part);

// Appends the whole's columns for a solution of the part.
void subproblem_postsolve(const Subproblem *part, const IntVec *solution, IntVec *whole);

// The rows of each component, rising; the components are ordered by their first rows.
Lists cover_components(const SetCover *cover);
