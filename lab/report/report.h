// A study ranked and audited, and the kinds of file that it can be written as.
#pragma once

#include "lab/report/plot.h"

typedef struct {
  Measure clock;    // MEASURE_WALL or MEASURE_CPU
  PlotKind plot;    // of the SVG
  bool by_instance; // tables have a row for each instance and configuration
  bool verbose;     // every missing run is named
} ReportOptions;

typedef struct {
  const Study *study;
  ReportOptions options;
  Ranking *rankings;
  int32_t ranking_count, contradiction_count;
  char *setups, *contradictions, *gaps; // lines of text
} Report;

// The study must be finished, and outlive the report.
Report report_of(const Study *study, ReportOptions options);
void report_free(Report *report);

// Tells standard error of the contradictions, and fails if there are any.
bool report_is_consistent(const Report *report, Error *error);

typedef struct {
  const char *name; // also the file's extension
  void (*write)(const Report *report, FILE *out);
} ReportFormat;

// The table of formats, plain text first; NULL past its end.
const ReportFormat *report_format_at(size_t index);

// One page that needs no other file.
void report_write_page(const Report *report, FILE *out);
