// Both ends of the farm protocol hear the input, and the inbox must see the same farms in it
// however it is split.
#include "play/centaur/client.h"
#include "play/centaur/inbox.h"
#include "play/centaur/server.h"
#include "play/socket.h"

#include <assert.h>
#include <sys/socket.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// What fits in a socket's buffer.
enum { MOST_BYTES = 1 << 15 };

static size_t count_farms(Span input, size_t step) {
  Inbox inbox = {0};
  size_t farms = 0;
  for (size_t size; (size = MIN(step, span_size(input))) > 0; input.begin += size) {
    inbox_add(&inbox, (Span){input.begin, input.begin + size}, &(Error){0});
    for (; inbox_has_farm(&inbox); farms++) {
      inbox_drop_farm(&inbox);
    }
  }
  inbox_free(&inbox);
  return farms;
}

// ends[0] receives the input, and then the end of the stream.
static void connect_to_input(Span input, int ends[2]) {
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);
  socket_send(ends[1], input.begin, span_size(input), NULL);
  shutdown(ends[1], SHUT_WR);
}

static void play_client(int socket) {
  FILE *nowhere = fopen("/dev/null", "w");
  const FarmClient client = {
      settings_default(), "START", 1, "/dev/null", nowhere, nowhere, nowhere};
  farm_client_play(&client, socket, &(Error){0});
  fclose(nowhere);
}

static void play_server(int socket) {
  farm_server_host(&(FarmServer){.rounds = 1, .flag = "FCSC{}"}, socket, &(Error){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0 || size > MOST_BYTES) {
    return 0;
  }
  const Span input = {(const char *)data + 1, (const char *)data + size};
  assert(count_farms(input, 1U + data[0]) == count_farms(input, size));
  int ends[2];
  connect_to_input(input, ends);
  (data[0] == 'S' ? play_server : play_client)(ends[0]);
  close(ends[0]);
  close(ends[1]);
  return 0;
}
