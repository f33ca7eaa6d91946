// Parts of a set cover problem: its independent components, and the problem that some rows pose.
#pragma once

#include "core/problem.h"

// Keeps the order, positions, prefixes and row numbers of the whole.
typedef struct {
  SetCover cover;
  IntVec origin; // the whole's column for each of the part's, rising
} CoverPart;

// Cuts parts from one problem, each in time near its own size. One thread at a time may use it.
typedef struct {
  const SetCover *whole;
  int32_t *slot; // by column; all 0 between cuts
} CoverCutter;

CoverCutter cover_cutter_new(const SetCover *whole);
void cover_cutter_free(CoverCutter *cutter);

// The problem of covering `rows`, which must rise, with the columns that meet them. `banned`, by
// column, may be NULL; a row whose columns are all banned stays, and is empty.
CoverPart cover_cut(CoverCutter *cutter, const int32_t *rows, int32_t count, const bool *banned);
void cover_part_free(CoverPart *part);

// Appends the whole's columns for a solution of the part.
void cover_part_lift(const CoverPart *part, const Solution *solution, Solution *whole);

// A problem that borrows the cover, and so is not to be freed.
Problem cover_as_problem(const SetCover *cover);

// The rows of each component, rising; the components are ordered by their first rows.
Lists cover_components(const SetCover *cover);
