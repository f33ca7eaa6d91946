// TCP with deadlines. Sockets are non-blocking, close on exec and send without delay.
#pragma once

#include "base/deadline.h"
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

// Each of these three returns a descriptor, or -1 with an error.

// With `retry`, a refused connection is tried again until the deadline.
int socket_connect(const char *host, uint16_t port, bool retry, const Deadline *deadline,
                   Error *error);
// A port of 0 takes a free one, which is stored back.
int socket_listen(const char *host, uint16_t *port, Error *error);
int socket_accept(int listener, const Deadline *deadline, Error *error);

typedef enum { SOCKET_DONE, SOCKET_CLOSED, SOCKET_LATE } SocketStatus;

// Waits for poll() events; false if the deadline passed first.
bool socket_wait(int socket, short events, const Deadline *deadline);

// Receives at least one byte. After SOCKET_CLOSED, errno is the cause, or 0 for an orderly close.
SocketStatus socket_receive(int socket, char *buffer, size_t capacity, size_t *size,
                            const Deadline *deadline);
// Sends every byte, and never raises SIGPIPE.
SocketStatus socket_send(int socket, const char *bytes, size_t size, const Deadline *deadline);
