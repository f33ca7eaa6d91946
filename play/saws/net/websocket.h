// One end of a WebSocket connection, with a deadline on every step and a limit on every size.
#pragma once

#include "base/span.h"
#include "play/socket.h"

enum { WEBSOCKET_MAX_MESSAGE = 1 << 20 };

typedef struct WebSocket WebSocket;

typedef enum {
  WEBSOCKET_DONE,
  WEBSOCKET_LATE,
  WEBSOCKET_CLOSED, // by the peer, in good order and between two messages
  WEBSOCKET_BROKEN, // with an error
} WebSocketStatus;

// Each of these takes over a connected socket. The first two return NULL if they fail.

WebSocket *websocket_as_client(int socket, const char *host, uint16_t port, const char *token,
                               const Deadline *deadline, Error *error);

// Admits a client whose token is one of `count` tokens, and stores which. NULL matches any token.
WebSocket *websocket_as_server(int socket, const char *const *tokens, size_t count, size_t *which,
                               const Deadline *deadline, Error *error);

// For a socket whose handshake is over.
WebSocket *websocket_after_handshake(int socket, bool is_client);

// Sends a text message. What the deadline cuts short goes out during later calls. That the
// connection has ended is told only by websocket_receive().
WebSocketStatus websocket_send(WebSocket *link, Span text, const Deadline *deadline);

// Waits for a message, which stays valid until the next call.
WebSocketStatus websocket_receive(WebSocket *link, Span *text, const Deadline *deadline,
                                  Error *error);

// How long ago the last bytes arrived, by the kernel's coarse clock; 0 where it does not tell.
double websocket_seconds_since_arrival(const WebSocket *link);

// Takes in what has arrived, without waiting. Messages are kept for websocket_receive().
void websocket_answer_pings(WebSocket *link);

// Says goodbye if that needs no waiting, closes the socket and frees the link, which may be NULL.
void websocket_close(WebSocket *link);
