// The bytes that a peer sends: to a server, handshake and all; to a client, as the handshake; and
// to a client, as the frames after it.
#include "base/memory.h"
#include "play/saws/net/websocket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { AS_SERVER, AS_CLIENT, AFTER_HANDSHAKE, ROLES };

static WebSocket *open_as(int role, int socket, Error *error) {
  const char *const tokens[] = {"t0", NULL};
  if (role == AS_SERVER) {
    return websocket_as_server(socket, tokens, COUNT_OF(tokens), &(size_t){0}, NULL, error);
  }
  return role == AS_CLIENT ? websocket_as_client(socket, "host", 1, "_", NULL, error)
                           : websocket_after_handshake(socket, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (int role = 0; role < ROLES; role++) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
      abort();
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    send(ends[1], data, size, MSG_DONTWAIT);
    shutdown(ends[1], SHUT_WR);
    Error error;
    WebSocket *link = open_as(role, ends[0], &error);
    const Deadline deadline = deadline_in(0.1, NULL); // nobody reads the pongs
    Span text;
    while (link && websocket_receive(link, &text, &deadline, &error) == WEBSOCKET_DONE) {
      span_quote(text);
    }
    websocket_close(link);
    close(ends[1]);
  }
  return 0;
}
