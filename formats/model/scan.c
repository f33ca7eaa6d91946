#include "formats/model/scan.h"

// Wider than that of any solver here.
#define TOLERANCE 1e-3

static bool lies_within(double value, Decimal lower, Decimal upper) {
  return value >= decimal_to_double(lower) - TOLERANCE &&
         value <= decimal_to_double(upper) + TOLERANCE;
}

static void evaluate_row(RowSink *sink, const FileRow *row) {
  Scan *scan = CONTAINER_OF(sink, Scan, sink);
  if (row->kind == ROW_CONSTRAINT) {
    scan->constraint_count++;
    scan->literal_count += row->literals.count;
  }
  if (!scan->values) {
    return;
  }
  double sum = decimal_to_double(row->constant);
  for (int32_t i = 0; i < row->literals.count; i++) {
    const int32_t literal = row->literals.at[i];
    const double value = scan->values[abs(literal) - 1];
    sum += decimal_to_double(row->coefficients[i]) * (literal < 0 ? 1 - value : value);
  }
  if (row->kind == ROW_OBJECTIVE) {
    scan->objective += sum;
  } else if (lies_within(sum, row->lower, row->upper)) {
    return;
  } else if (row->kind == ROW_SOFT_CLAUSE) {
    scan->objective += decimal_to_double(row->weight);
  } else if (!scan->broken) {
    scan->broken = row->at;
  }
}

static void evaluate_bound(RowSink *sink, const Declaration *bound) {
  Scan *scan = CONTAINER_OF(sink, Scan, sink);
  if (scan->values && !scan->broken &&
      !lies_within(scan->values[bound->variable],
                   bound->fact == DOMAIN_LOWER ? bound->limit : NO_LOWER_LIMIT,
                   bound->fact == DOMAIN_UPPER ? bound->limit : NO_UPPER_LIMIT)) {
    scan->broken = bound->at;
  }
}

void scan_evaluate(Scan *scan, const double *values) {
  scan->values = values;
  scan->constraint_count = scan->literal_count = 0;
  scan->objective = 0;
  scan->broken = NULL;
  reader_run(&scan->reader, &scan->sink);
  scan->values = NULL;
  scan->unfamiliar = scan->reader.is_disputed || scan->reader.fault.kind != ERROR_NONE;
  if (scan->unfamiliar) {
    scan->broken = NULL;
  }
}

bool scan_start(Scan *scan, const Format *format, const Source *source, const Deadline *deadline,
                Error *error) {
  *scan = (Scan){{format, source, .deadline = deadline}, .sink = {evaluate_row, evaluate_bound}};
  scan_evaluate(scan, NULL);
  return !scan->reader.too_many_variables ||
         FAIL(error, ERROR_INPUT, "%s", scan->reader.fault.message);
}

void scan_free(Scan *scan) {
  reader_free(&scan->reader);
}
