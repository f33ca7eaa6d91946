// Parts of a set cover problem: its independent components, and the problem that some rows pose.
#pragma once

#include "core/problem.h"

// Keeps the order, costs, side rules, positions, prefixes and row numbers of the whole.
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

// Replaces the demands of the part that was cut for `rows`. `demands` is by row of the whole.
void subproblem_set_demands(Subproblem *part, const int32_t *rows, const int32_t *demands);
void subproblem_free(Subproblem *part);

// Those of the whole's rising columns that the part has, by their numbers in it.
IntVec subproblem_own_columns(const Subproblem *part, const int32_t *columns, int32_t count);

// Appends the whole's columns for a solution of the part.
void subproblem_postsolve(const Subproblem *part, const IntVec *solution, IntVec *whole);

// The rows of each component, rising; the components are ordered by their first rows. A site joins
// the rows of its columns, and a budget joins all.
Lists cover_components(const SetCover *cover);
