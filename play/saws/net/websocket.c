// wslay frames the messages, and answers pings. Its callbacks never wait: all waiting is here, so a
// peer that sends without end, or never reads, is stopped by the deadline or the size limit.
#include "play/saws/net/websocket.h"

#include "base/memory.h"
#include "base/random.h"
#include "play/saws/net/handshake.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wslay/wslay.h>

struct WebSocket {
  int socket;
  wslay_event_context_ptr framer;
  Random masks;
  const char *peer; // as messages call it
  bool mid_message;
  int lost;      // the errno value that broke the connection, or 0
  Quoted reason; // from the peer's closing frame
  char input[HANDSHAKE_MAX_BYTES];
  Span unread; // part of `input`
  // Whole messages, each after its size. More is read only once all have been taken.
  char *inbox;
  size_t inbox_taken, inbox_size, inbox_capacity;
};

static ssize_t give_input(wslay_event_context_ptr framer, uint8_t *bytes, size_t capacity,
                          int flags, void *context) {
  (void)flags;
  WebSocket *link = context;
  const size_t size = MIN(capacity, span_size(link->unread));
  if (size == 0) {
    wslay_event_set_error(framer, WSLAY_ERR_WOULDBLOCK);
    return -1;
  }
  memcpy(bytes, link->unread.begin, size);
  link->unread.begin += size;
  return (ssize_t)size;
}

static ssize_t take_output(wslay_event_context_ptr framer, const uint8_t *bytes, size_t size,
                           int flags, void *context) {
  WebSocket *link = context;
  int send_flags = MSG_NOSIGNAL;
#ifdef MSG_MORE
  send_flags |= flags & WSLAY_MSG_MORE ? MSG_MORE : 0; // a frame's head and body as one packet
#endif
  const ssize_t sent = send(link->socket, bytes, size, send_flags);
  if (sent < 0) {
    const bool passing = errno == EAGAIN || errno == EINTR;
    if (!passing && errno != EPIPE) { // which follows an orderly close
      link->lost = errno;
    }
    wslay_event_set_error(framer, passing ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
  }
  return sent;
}

static void fill_randomly(WebSocket *link, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    bytes[i] = (uint8_t)random_next(&link->masks);
  }
}

static int give_mask(wslay_event_context_ptr framer, uint8_t *bytes, size_t size, void *context) {
  (void)framer;
  fill_randomly(context, bytes, size);
  return 0;
}

static void note_frame(wslay_event_context_ptr framer,
                       const struct wslay_event_on_frame_recv_start_arg *frame, void *context) {
  (void)framer;
  ((WebSocket *)context)->mid_message |= !wslay_is_ctrl_frame(frame->opcode);
}

static void keep_message(wslay_event_context_ptr framer,
                         const struct wslay_event_on_msg_recv_arg *message, void *context) {
  (void)framer;
  WebSocket *link = context;
  const size_t size = message->msg_length;
  if (message->opcode == WSLAY_CONNECTION_CLOSE && size > sizeof message->status_code) {
    const char *body = (const char *)message->msg;
    link->reason = span_quote((Span){body + sizeof message->status_code, body + size});
  }
  if (wslay_is_ctrl_frame(message->opcode)) {
    return;
  }
  RESERVE(char, link->inbox, link->inbox_capacity, link->inbox_size + sizeof size + size);
  memcpy(link->inbox + link->inbox_size, &size, sizeof size);
  if (size > 0) {
    memcpy(link->inbox + link->inbox_size + sizeof size, message->msg, size);
  }
  link->inbox_size += sizeof size + size;
  link->mid_message = false;
}

WebSocket *websocket_after_handshake(int socket, bool is_client) {
  static const struct wslay_event_callbacks callbacks = {
      .recv_callback = give_input,
      .send_callback = take_output,
      .genmask_callback = give_mask,
      .on_frame_recv_start_callback = note_frame,
      .on_msg_recv_callback = keep_message,
  };
  WebSocket *link = NEW(WebSocket, 1);
  link->socket = socket;
  link->peer = is_client ? "the server" : "it";
  link->unread = (Span){link->input, link->input};
  if (getentropy(&link->masks, sizeof link->masks) != 0) {
    link->masks.state = (uint64_t)(clock_seconds() * 1e9);
  }
  if ((is_client ? wslay_event_context_client_init
                 : wslay_event_context_server_init)(&link->framer, &callbacks, link) != 0) {
    memory_exhausted();
  }
  wslay_event_config_set_max_recv_msg_length(link->framer, WEBSOCKET_MAX_MESSAGE);
  return link;
}

static void link_free(WebSocket *link) {
  wslay_event_context_free(link->framer);
  close(link->socket);
  memory_free(link->inbox);
  memory_free(link);
}

// Reads up to the blank line, and leaves what follows for the framer.
static bool receive_head(WebSocket *link, Span *head, const Deadline *deadline, Error *error) {
  static const char blank_line[] = "\r\n\r\n";
  const char *end;
  while (!(end = span_find(link->unread, blank_line))) {
    const size_t held = span_size(link->unread);
    if (held == sizeof link->input) {
      return FAIL(error, ERROR_FAILURE, "the handshake is longer than the limit of %d bytes",
                  HANDSHAKE_MAX_BYTES);
    }
    size_t size;
    const SocketStatus status = socket_receive(link->socket, link->input + held,
                                               sizeof link->input - held, &size, deadline);
    if (status != SOCKET_DONE) {
      return FAIL(error, ERROR_FAILURE, "the connection %s during the handshake",
                  status == SOCKET_LATE ? "fell silent" : "closed");
    }
    link->unread.end += size;
  }
  *head = (Span){link->input, end};
  link->unread.begin = end + strlen(blank_line);
  return true;
}

static bool send_head(WebSocket *link, const char *head, const Deadline *deadline, Error *error) {
  return socket_send(link->socket, head, strlen(head), deadline) == SOCKET_DONE ||
         FAIL(error, ERROR_FAILURE, "the connection closed during the handshake");
}

WebSocket *websocket_as_client(int socket, const char *host, uint16_t port, const char *token,
                               const Deadline *deadline, Error *error) {
  WebSocket *link = websocket_after_handshake(socket, true);
  uint8_t nonce[HANDSHAKE_NONCE_BYTES];
  fill_randomly(link, nonce, sizeof nonce);
  const HandshakeKey key = handshake_key(nonce);
  char *request = handshake_request(host, port, &key, token);
  Span response;
  const bool opened = send_head(link, request, deadline, error) &&
                      receive_head(link, &response, deadline, error) &&
                      handshake_check_response(response, &key, error);
  memory_free(request);
  if (!opened) {
    link_free(link);
  }
  return opened ? link : NULL;
}

static bool find_token(Span token, const char *const *tokens, size_t count, size_t *which,
                       Error *error) {
  for (*which = 0; *which < count; ++*which) {
    if (!tokens[*which] || span_equals(token, tokens[*which])) {
      return true;
    }
  }
  return FAIL(error, ERROR_FAILURE, "no free seat has the token %s", span_quote(token).text);
}

WebSocket *websocket_as_server(int socket, const char *const *tokens, size_t count, size_t *which,
                               const Deadline *deadline, Error *error) {
  WebSocket *link = websocket_after_handshake(socket, false);
  Span request, token;
  const bool heard = receive_head(link, &request, deadline, error);
  char *response = heard ? handshake_respond(request, &token, error) : NULL;
  const bool opened = response && find_token(token, tokens, count, which, error) &&
                      send_head(link, response, deadline, error);
  if (!opened) {
    send_head(link,
              response ? "HTTP/1.1 403 Unknown Token\r\n\r\n"
                       : "HTTP/1.1 400 Bad Request\r\nSec-WebSocket-Version: 13\r\n\r\n",
              deadline, &(Error){0});
    link_free(link);
  }
  memory_free(response);
  return opened ? link : NULL;
}

// If the connection has ended, that is left for reading to find, with all that came before it.
static WebSocketStatus flush(WebSocket *link, const Deadline *deadline) {
  while (wslay_event_want_write(link->framer) && wslay_event_send(link->framer) == 0) {
    if (wslay_event_want_write(link->framer) && !socket_wait(link->socket, POLLOUT, deadline)) {
      return WEBSOCKET_LATE;
    }
  }
  return WEBSOCKET_DONE;
}

WebSocketStatus websocket_send(WebSocket *link, Span text, const Deadline *deadline) {
  const struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)text.begin,
                                          span_size(text)};
  if (wslay_event_queue_msg(link->framer, &message) == WSLAY_ERR_NOMEM) {
    memory_exhausted();
  }
  return flush(link, deadline);
}

static bool is_plain_close(uint16_t code) {
  return code == WSLAY_CODE_NORMAL_CLOSURE || code == WSLAY_CODE_GOING_AWAY ||
         code == WSLAY_CODE_NO_STATUS_RCVD;
}

// Why nothing more can be read.
static WebSocketStatus ending(WebSocket *link, const Deadline *deadline, Error *error) {
  const bool parted = wslay_event_get_close_received(link->framer);
  const bool refused = !wslay_event_want_read(link->framer) && !parted;
  flush(link, deadline);
  const uint16_t sent = wslay_event_get_status_code_sent(link->framer);
  const uint16_t received = wslay_event_get_status_code_received(link->framer);
  if (refused && sent == WSLAY_CODE_MESSAGE_TOO_BIG) {
    error_set(error, ERROR_FAILURE, "a message is longer than the limit of %d bytes",
              WEBSOCKET_MAX_MESSAGE);
  } else if (refused) {
    error_set(error, ERROR_FAILURE, "a message %s",
              sent == WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA ? "is not UTF-8"
                                                            : "breaks the WebSocket protocol");
  } else if (parted && !is_plain_close(received)) {
    error_set(error, ERROR_FAILURE, "%s closed the connection with error code %u%s%s", link->peer,
              received, link->reason.text[0] ? ": " : "", link->reason.text);
  } else if (!parted && link->lost) {
    error_set(error, ERROR_FAILURE, "%s closed the connection abruptly: %s", link->peer,
              strerror(link->lost));
  } else if (link->mid_message) {
    error_set(error, ERROR_FAILURE, "the connection closed in the middle of a message");
  } else {
    return WEBSOCKET_CLOSED;
  }
  return WEBSOCKET_BROKEN;
}

// Passes one buffer of input through the framer.
static WebSocketStatus pump(WebSocket *link, const Deadline *deadline, Error *error) {
  if (!wslay_event_want_read(link->framer)) {
    return ending(link, deadline, error);
  }
  if (flush(link, deadline) == WEBSOCKET_LATE) {
    return WEBSOCKET_LATE;
  }
  if (span_size(link->unread) == 0) {
    size_t size;
    const SocketStatus status =
        socket_receive(link->socket, link->input, sizeof link->input, &size, deadline);
    if (status == SOCKET_CLOSED && errno != 0 && errno != EPIPE) {
      link->lost = errno;
    }
    if (status != SOCKET_DONE) {
      return status == SOCKET_LATE ? WEBSOCKET_LATE : ending(link, deadline, error);
    }
    link->unread = (Span){link->input, link->input + size};
  }
  if (wslay_event_recv(link->framer) != 0) {
    wslay_event_shutdown_read(link->framer);
  }
  return link->inbox_size == 0 && deadline_passed(deadline) ? WEBSOCKET_LATE : WEBSOCKET_DONE;
}

WebSocketStatus websocket_receive(WebSocket *link, Span *text, const Deadline *deadline,
                                  Error *error) {
  if (link->inbox_taken == link->inbox_size) {
    link->inbox_taken = link->inbox_size = 0;
  }
  while (link->inbox_size == 0) {
    const WebSocketStatus status = pump(link, deadline, error);
    if (status != WEBSOCKET_DONE) {
      return status;
    }
  }
  size_t size;
  memcpy(&size, link->inbox + link->inbox_taken, sizeof size);
  text->begin = link->inbox + link->inbox_taken + sizeof size;
  text->end = text->begin + size;
  link->inbox_taken += sizeof size + size;
  return WEBSOCKET_DONE;
}

double websocket_seconds_since_arrival(const WebSocket *link) {
#ifdef __linux__
  struct tcp_info info;
  if (getsockopt(link->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) == 0) {
    return info.tcpi_last_data_recv / 1000.0;
  }
#endif
  return 0;
}

void websocket_answer_pings(WebSocket *link) {
  const Deadline now = {.at = clock_seconds()};
  if (link->inbox_size < WEBSOCKET_MAX_MESSAGE) {
    pump(link, &now, &(Error){0});
    flush(link, &now);
  }
}

void websocket_close(WebSocket *link) {
  if (link) {
    wslay_event_queue_close(link->framer, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    wslay_event_send(link->framer);
    link_free(link);
  }
}
