// The CNF that a user's encoder makes of gridc's OPB.
#pragma once

#include "backends/external/external.h"
#include "driver/emit/built.h"

// Zeroed means empty. Must stay in place.
typedef struct {
  FileModel file; // every variable stands in a clause, and no clause is empty, as solvers ask
  ModelSize size; // of what the encoder wrote
  IntVec held;    // the clauses, each ending in 0
} OutsideCnf;

// Reads the encoder's file, whose first variables are those of `opb`. Leaves `opb` stopped if its
// deadline passes. Fails with ERROR_FAILURE for a file that is no whole CNF.
bool outside_cnf_read(OutsideCnf *cnf, const char *path, BuiltModel *opb, Error *error);
void outside_cnf_free(OutsideCnf *cnf);

// Fails with ERROR_INVALID unless the values, by variable from 0, meet every row of the OPB.
bool outside_cnf_check(const BuiltModel *opb, const double *values, Error *error);
