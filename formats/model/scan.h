// Reads a model file as it now is, without holding its constraints: once to find its variables, and
// again to try values on it. Users edit these files, so nothing in one is an error here. What the
// readers do not understand only means that the constraints go untested.
#pragma once

#include "base/deadline.h"
#include "base/source.h"
#include "formats/model/format.h"
#include "formats/model/words.h"

struct Scan {
  const Format *format;
  const Source *source;
  const Deadline *deadline;

  int32_t variable_count;
  WordTable names; // in the order of first appearance; empty where variables are numbered
  int64_t constraint_count, literal_count;
  bool unfamiliar; // there is syntax that we do not evaluate

  const double *values; // by variable, from 0; NULL while finding the variables
  double objective;
  const char *broken; // the first constraint that the values break, or NULL

  Span rest;
  uint32_t lines;
  bool stopped, too_many_variables;
};

// Finds the variables. The source must outlive the scan, which is to be freed even after a failure.
// If the deadline passes, the scan is left `stopped`; with NULL, not even a signal stops it.
bool scan_start(Scan *scan, const Format *format, const Source *source, const Deadline *deadline,
                Error *error);

// Sets `objective` and `broken`.
void scan_evaluate(Scan *scan, const double *values);

// The variable that a solver or a header calls by this label, from 0; or NO_WORD.
int32_t scan_find(const Scan *scan, Span label);
Quoted scan_label(const Scan *scan, int32_t variable);

// As format_checksum() gave it, if only comments and white space at line ends have changed.
uint32_t scan_checksum(const Format *format, const Source *source);
void scan_free(Scan *scan);

// The rest is for the readers themselves.

// The next line that is neither blank nor a comment, without white space at its end.
bool scan_line(Scan *scan, Span *line);

// Each notes a variable and gives its value.
double scan_numbered(Scan *scan, int64_t number);
double scan_named(Scan *scan, Span name);

void scan_declare(Scan *scan, int64_t variable_count);

// Each notes where it is broken, if it is the first. Only a constraint is counted.
void scan_constraint(Scan *scan, const char *at, int64_t literal_count, bool holds);
void scan_bound(Scan *scan, const char *at, bool holds);

// Whether `left` is '<' (at most), '>' (at least) or '=' to `right`, within solvers' tolerances.
bool relation_holds(double left, char relation, double right);

void scan_dimacs(Scan *scan);
void scan_wcnf(Scan *scan);
void scan_opb(Scan *scan);
void scan_lp(Scan *scan);
void scan_mps(Scan *scan);
