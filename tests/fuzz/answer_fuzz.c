// Solvers' answers. Whatever is accepted as a solution must meet the model's one row.
#include "base/memory.h"
#include "formats/answer/answer.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char text[] = "min\n x1 + x2\nst\n x1 + x2 = 1\nend\n";
  Source model = source_from_bytes("model", text, sizeof text - 1);
  Source source = source_from_bytes("answer", (const char *)data, size);
  SolverAnswer answer;
  Scan scan;
  Error error;
  double *values = NULL;
  scan_start(&scan, format_named("lp"), &model, NULL, &error);
  if (answer_read(&answer, &source, &error) && answer_fit(&answer, &scan, false, &values, &error) &&
      answer_has_solution(&answer) && values[0] + values[1] != 1) {
    abort();
  }
  memory_free(values);
  scan_free(&scan);
  answer_free(&answer);
  source_free(&source);
  source_free(&model);
  return 0;
}
