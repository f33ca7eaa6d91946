// The rows of a problem under presolve, or its columns: lists of the other side's lines.
#pragma once

#include "core/problem.h"

// A row's columns, or a column's rows.
typedef struct {
  uint64_t signature; // one bit for each member
  int32_t start;
  int32_t length; // members that are gone stay until the list is tidied
} MatrixLine;

typedef struct {
  MatrixLine *lines;
  int32_t *members;
  int32_t *size;     // members that are not gone
  const Cost *costs; // of the columns, if they have any
  bool *gone, *queued;
  IntVec queue;
} MatrixSide;

// Room for `count` lines, with `members` between them.
MatrixSide side_new(int32_t count, int32_t members);
void side_free(MatrixSide *side);

// Copies the lists, less the lines of either side that are already marked as gone.
void side_fill(MatrixSide *side, const MatrixSide *other, const Lists *lists, int32_t count);

void side_enqueue(MatrixSide *side, int32_t index);

// Removes a line, and queues its members on the other side.
void side_remove(MatrixSide *side, MatrixSide *other, int32_t index);

// Drops the members of a line that are gone.
void side_tidy(MatrixSide *side, const MatrixSide *other, int32_t index);

// The lines that could contain a tidy line that is not empty.
typedef struct {
  const int32_t *first;
  int32_t left;
} Candidates;

Candidates side_candidates(const MatrixSide *side, const MatrixSide *other, int32_t index);

// The next candidate that contains the line and costs no more, or NO_ITEM. Adds its steps to
// `work`.
int32_t side_next_container(const MatrixSide *side, int32_t index, Candidates *candidates,
                            int64_t *work);
