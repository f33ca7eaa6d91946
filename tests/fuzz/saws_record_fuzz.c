// The record of a match, drawn as a replay.
#include "base/memory.h"
#include "base/output.h"
#include "play/saws/replay.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Source record = source_from_bytes("record", (const char *)data, size);
  Capture page;
  capture_open(&page);
  const bool drawn = replay_write_html(&record, page.stream, &(Error){0});
  capture_close(&page);
  if (drawn != (page.size > 0)) {
    abort();
  }
  memory_free(page.text);
  source_free(&record);
  return 0;
}
