// A server's messages to the bot, one a line. Whatever it answers must be a reply that the referee
// can read, and whatever it records must be a record that can be drawn.
#include "base/output.h"
#include "play/saws/client.h"
#include "play/saws/net/protocol.h"
#include "play/saws/replay.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void draw(const Capture *record) {
  Source source = source_from_bytes("record", record->text, record->size);
  Capture page;
  capture_open(&page);
  if (!replay_write_html(&source, page.stream, &(Error){0})) {
    abort();
  }
  capture_close(&page);
  memory_free(page.text);
  source_free(&source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Settings settings = settings_default();
  settings.backend = "native";
  BotSetup setup = {.strategy = size % 2 ? STRATEGY_PLAIN : STRATEGY_RACE};
  Error error;
  plan_for_solving(&setup.plan, &settings, &reach_type, &error);
  Capture record;
  capture_open(&record);
  Client client = {.setup = &setup, .record = record.stream};
  Span rest = {(const char *)data, (const char *)data + size}, line;
  char *reply;
  while (span_take_line(&rest, &line) && (reply = client_answer(&client, line, &error))) {
    if (!protocol_read_reply(span_of(reply), &(Reply){0}, &error)) {
      abort();
    }
    memory_free(reply);
  }
  chronicle_close(&client.chronicle, NO_WINNER);
  capture_close(&record);
  if (client.chronicle.has_frame) {
    draw(&record);
  }
  memory_free(record.text);
  client_free(&client);
  return 0;
}
