// Dominance by several columns: one is needless if others cover its rows and together cost no more.
#pragma once

#include "encoders/cover/presolve_side.h"

// Working memory for the tests on one problem with costs.
typedef struct {
  const MatrixSide *rows, *columns;
  uint64_t *shared; // by column: its rows among those of the one under test; 0 between tests
  IntVec rivals;    // for each of those rows in turn, the other columns that are not too dear
  Cost least_cost;  // of any column that is left
} Replacer;

Replacer replacer_new(const SetCover *cover, const MatrixSide *rows, const MatrixSide *columns);
void replacer_free(Replacer *replacer);

// Whether a short search replaces a tidy column that is not empty. Adds its steps to `work`.
bool replacer_succeeds(Replacer *replacer, int32_t column, int64_t *work);
