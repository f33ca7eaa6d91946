// Tries a solver's values on a model file as it now is. Users edit these files, so nothing in one
// is an error here. What the readers do not understand only means that the constraints go untested.
#pragma once

#include "formats/model/reader.h"

typedef struct {
  ModelReader reader;
  int64_t constraint_count, literal_count;
  bool unfamiliar; // there is syntax that we do not evaluate

  RowSink sink;
  const double *values; // by variable, from 0; NULL while finding the variables
  double objective;
  const char *broken; // the first constraint that the values break, or NULL
} Scan;

// Finds the variables. The source must outlive the scan, which is to be freed even after a failure.
// If the deadline passes, its reader is left `stopped`.
bool scan_start(Scan *scan, const Format *format, const Source *source, const Deadline *deadline,
                Error *error);

// Sets `objective` and `broken`.
void scan_evaluate(Scan *scan, const double *values);
void scan_free(Scan *scan);
