// A bot's reply, and the tick that the referee then runs.
#include "play/saws/net/protocol.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Reply reply;
  const Span text = {(const char *)data, (const char *)data + size};
  if (protocol_read_reply(text, &reply, &(Error){0})) {
    SawsGame game = game_start(reply.uid);
    game_advance(&game, (Step[]){reply.step, reply.step});
  }
  return 0;
}
