// Any bytes as a results file: whatever is accepted must also rank, and be written in every format.
#include "base/output.h"
#include "lab/report/report.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void write_every_format(const Study *study, ReportOptions options) {
  Report report = report_of(study, options);
  for (size_t i = 0; report_format_at(i); i++) {
    Capture text;
    capture_open(&text);
    report_format_at(i)->write(&report, text.stream);
    capture_close(&text);
    memory_free(text.text);
  }
  report_free(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (size == 0) {
    return 0;
  }
  char *copy = CLONE(char, bytes, size);
  FILE *stream = fmemopen(copy, size, "r");
  Study study;
  study_init(&study);
  Error error;
  bool torn;
  if (results_read(stream, "fuzz", &study.reader, &torn, &error) && study_finish(&study, &error)) {
    write_every_format(&study, (ReportOptions){size % 2 ? MEASURE_CPU : MEASURE_WALL,
                                               .by_instance = size % 3 == 0});
  }
  study_free(&study);
  fclose(stream);
  memory_free(copy);
  return 0;
}
