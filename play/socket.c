#include "play/socket.h"

#include "base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// No wait is longer, so that a cancelled deadline is noticed.
#define WAIT_SLICE_SECONDS 0.05
#define RETRY_MILLISECONDS 20

bool socket_wait(int socket, short events, const Deadline *deadline) {
  for (;;) {
    const double seconds = fmin(deadline_remaining(deadline), WAIT_SLICE_SECONDS);
    struct pollfd watched = {.fd = socket, .events = events};
    if (poll(&watched, 1, (int)ceil(seconds * 1000)) > 0) {
      return true;
    }
    if (deadline_passed(deadline)) {
      return false;
    }
  }
}

static int configured(int socket) {
  if (socket >= 0) {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    fcntl(socket, F_SETFL, O_NONBLOCK);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  }
  return socket;
}

static struct addrinfo *resolve(const char *host, uint16_t port, Error *error) {
  char service[8];
  snprintf(service, sizeof service, "%u", port);
  const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
  struct addrinfo *addresses = NULL;
  const int code = getaddrinfo(host, service, &hints, &addresses);
  if (code != 0) {
    error_set(error, ERROR_FAILURE, "cannot find the host %s: %s", host, gai_strerror(code));
    return NULL;
  }
  return addresses;
}

// Each of these two returns 0 or an errno value.
typedef int Attach(int socket, const struct addrinfo *address, const Deadline *deadline);

static int attach_client(int socket, const struct addrinfo *address, const Deadline *deadline) {
  if (connect(socket, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS) {
    return errno;
  }
  int code = ETIMEDOUT;
  if (socket_wait(socket, POLLOUT, deadline)) {
    getsockopt(socket, SOL_SOCKET, SO_ERROR, &code, &(socklen_t){sizeof code});
  }
  return code;
}

static int attach_server(int socket, const struct addrinfo *address, const Deadline *deadline) {
  (void)deadline;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
  const bool listening =
      bind(socket, address->ai_addr, address->ai_addrlen) == 0 && listen(socket, SOMAXCONN) == 0;
  return listening ? 0 : errno;
}

// A socket on the first address that works, or -1 and the first address's errno value.
static int open_first(const struct addrinfo *addresses, Attach *attach, const Deadline *deadline,
                      int *first_code) {
  for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
    const int opened = configured(socket(address->ai_family, SOCK_STREAM, 0));
    const int code = opened < 0 ? errno : attach(opened, address, deadline);
    if (code == 0) {
      return opened;
    }
    if (opened >= 0) {
      close(opened);
    }
    *first_code = address == addresses ? code : *first_code;
  }
  return -1;
}

int socket_connect(const char *host, uint16_t port, bool retry, const Deadline *deadline,
                   Error *error) {
  struct addrinfo *addresses = resolve(host, port, error);
  if (!addresses) {
    return -1;
  }
  int code = 0, opened;
  while ((opened = open_first(addresses, attach_client, deadline, &code)) < 0 && retry &&
         !deadline_passed(deadline)) {
    poll(NULL, 0, RETRY_MILLISECONDS);
  }
  freeaddrinfo(addresses);
  if (opened < 0) {
    error_set(error, ERROR_FAILURE, "cannot connect to %s:%u: %s", host, port, strerror(code));
  }
  return opened;
}

int socket_listen(const char *host, uint16_t *port, Error *error) {
  struct addrinfo *addresses = resolve(host, *port, error);
  if (!addresses) {
    return -1;
  }
  int code = 0;
  const int opened = open_first(addresses, attach_server, NULL, &code);
  freeaddrinfo(addresses);
  if (opened < 0) {
    error_set(error, ERROR_FAILURE, "cannot listen on %s:%u: %s", host, *port, strerror(code));
    return -1;
  }
  union {
    struct sockaddr_in6 v6;
    struct sockaddr_in v4;
    struct sockaddr any;
  } bound = {0};
  getsockname(opened, &bound.any, &(socklen_t){sizeof bound});
  *port = ntohs(bound.any.sa_family == AF_INET6 ? bound.v6.sin6_port : bound.v4.sin_port);
  return opened;
}

static bool should_retry(void) {
  return errno == EAGAIN || errno == EINTR;
}

int socket_accept(int listener, const Deadline *deadline, Error *error) {
  while (socket_wait(listener, POLLIN, deadline)) {
    const int accepted = accept(listener, NULL, NULL);
    if (accepted >= 0) {
      return configured(accepted);
    }
    if (!should_retry() && errno != ECONNABORTED) {
      error_set(error, ERROR_FAILURE, "cannot accept a connection: %s", strerror(errno));
      return -1;
    }
  }
  error_set(error, ERROR_FAILURE,
            interrupt_received() ? "interrupted" : "nobody connected in time");
  return -1;
}

SocketStatus socket_receive(int socket, char *buffer, size_t capacity, size_t *size,
                            const Deadline *deadline) {
  *size = 0;
  while (socket_wait(socket, POLLIN, deadline)) {
    const ssize_t got = recv(socket, buffer, capacity, 0);
    if (got > 0) {
      *size = (size_t)got;
      return SOCKET_DONE;
    }
    if (got == 0 || !should_retry()) {
      errno = got == 0 ? 0 : errno;
      return SOCKET_CLOSED;
    }
  }
  return SOCKET_LATE;
}

SocketStatus socket_send(int socket, const char *bytes, size_t size, const Deadline *deadline) {
  for (size_t done = 0; done < size;) {
    const ssize_t sent = send(socket, bytes + done, size - done, MSG_NOSIGNAL);
    if (sent >= 0) {
      done += (size_t)sent;
    } else if (!should_retry()) {
      return SOCKET_CLOSED;
    } else if (!socket_wait(socket, POLLOUT, deadline)) {
      return SOCKET_LATE;
    }
  }
  return SOCKET_DONE;
}
