// A dynamic program over a tree of the columns. It solves problems that fall apart at small
// separators, such as road networks, in time near linear in their size.
#pragma once

#include "core/problem.h"

typedef struct TreeProgram TreeProgram;

// Whether no column is too long for it.
bool tree_program_supports(const SetCover *cover);

// No row may be empty, and `cover` must outlive the program. It makes no join that could take it
// past `memory` bytes.
TreeProgram *tree_program_new(const SetCover *cover, int64_t memory);
void tree_program_free(TreeProgram *program);

typedef struct {
  int64_t work;      // roughly in nanoseconds, but the same on every run
  Cost bound;        // no cover costs less
  int32_t open_rows; // with none, the bound is the optimum
  bool over;         // no row is open, or every join that is left is too large
} TreeProgress;

// Goes on for about `work`.
TreeProgress tree_program_run(TreeProgram *program, int64_t work);

// The best choice of each part, completed to a cover. It is optimal once no row is open.
IntVec tree_program_cover(const TreeProgram *program);
