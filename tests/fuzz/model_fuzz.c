// Edited models: any text, read in every format. Both scans must see the same model.
#include "base/memory.h"
#include "formats/model/scan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { MOST_VARIABLES = 10000 };
  Source source = source_from_bytes("model", (const char *)data, size);
  for (size_t i = 0; format_at(i); i++) {
    Scan scan;
    Error error;
    reader_checksum(format_at(i), &source);
    if (scan_start(&scan, format_at(i), &source, NULL, &error) &&
        scan.reader.variable_count < MOST_VARIABLES) {
      const Scan first = scan;
      double *values = NEW(double, scan.reader.variable_count);
      for (int32_t variable = 0; variable < scan.reader.variable_count; variable += 2) {
        values[variable] = 1;
      }
      scan_evaluate(&scan, values);
      if (scan.reader.names.count != first.reader.names.count ||
          scan.literal_count != first.literal_count) {
        abort();
      }
      memory_free(values);
    }
    scan_free(&scan);
  }
  source_free(&source);
  return 0;
}
