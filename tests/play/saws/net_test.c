// The other end of each connection is a socket pair that the test writes raw bytes to.
#include "base/output.h"
#include "base/worker.h"
#include "play/saws/net/handshake.h"
#include "play/saws/net/protocol.h"
#include "play/saws/net/websocket.h"
#include "tests/unit.h"

#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define BYTES(literal) ((Span){literal, &(literal)[sizeof(literal) - 1]})

// Sends its opening, then either closes or repeats its refrain until the other end closes.
typedef struct {
  Work work;
  Span opening, refrain;
  int socket;
  Worker thread;
} Peer;

static bool talk(Work *work, Error *error) {
  (void)error;
  const Peer *peer = CONTAINER_OF(work, Peer, work);
  Span next = peer->opening;
  while (socket_send(peer->socket, next.begin, span_size(next), NULL) == SOCKET_DONE &&
         peer->refrain.begin) {
    next = peer->refrain;
  }
  shutdown(peer->socket, SHUT_WR);
  return true;
}

static int peer_start(Peer *peer) {
  int ends[2];
  assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  peer->socket = ends[1];
  peer->work.run = talk;
  assert_true(worker_start(&peer->thread, NULL, &peer->work, &(Error){0}));
  return ends[0];
}

static void peer_finish(Peer *peer) {
  assert_true(worker_join(&peer->thread, &(Error){0}));
  close(peer->socket);
}

static void assert_holds(const char *text, const char *part) {
  if (!strstr(text, part)) {
    fail_msg("'%s' lacks '%s'", text, part);
  }
}

// A Java client's request and the generator's response to it.
#define REQUEST                                                                                    \
  "GET / HTTP/1.1\r\nConnection: Upgrade\r\nHost: localhost:40213\r\n"                             \
  "Sec-WebSocket-Key: LQ8TVsCbLVZCUc2zNUSoqQ==\r\nSec-WebSocket-Version: 13\r\n"                   \
  "token: t0\r\nUpgrade: websocket\r\n\r\n"
#define RESPONSE                                                                                   \
  "HTTP/1.1 101 Web Socket Protocol Handshake\r\nConnection: Upgrade\r\n"                          \
  "Sec-WebSocket-Accept: xCMDqa8Ga5hto4iBgnEWCTRpgoU=\r\n"                                         \
  "Server: TooTallNate Java-WebSocket\r\nUpgrade: websocket\r\n\r\n"

TEST(shakes_hands_as_the_generator_does) {
  Error error;
  Span token;
  char *response = handshake_respond(span_of(REQUEST), &token, &error);
  assert_holds(response, "Sec-WebSocket-Accept: xCMDqa8Ga5hto4iBgnEWCTRpgoU=\r\n");
  assert_true(span_equals(token, "t0"));
  memory_free(response);
  const HandshakeKey key = {"LQ8TVsCbLVZCUc2zNUSoqQ=="}, other = {"0KMpXEzrO6Sr7QYQTIHByg=="};
  assert_true(handshake_check_response(span_of(RESPONSE), &key, &error));
  assert_false(handshake_check_response(span_of(RESPONSE), &other, &error));
  assert_false(handshake_check_response(span_of("HTTP/1.1 404 Not Found\r\n"), &key, &error));
  assert_holds(error.message, "404 Not Found");
  assert_null(handshake_respond(span_of("GET / HTTP/1.1\r\nHost: x\r\n"), &token, &error));
}

// The text with its first `old` replaced.
static char *edited(const char *text, const char *old, const char *new) {
  const char *at = strstr(text, old);
  return text_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

TEST(holds_both_sides_of_the_handshake_to_the_rules) {
  static const struct {
    bool is_request;
    const char *old, *new, *fault;
  } cases[] = {
      {true, "n: Upgrade", "n: keep-alive, upgrade", NULL},
      {true, "n: Upgrade", "n: keep-alive\r\nconnection: Upgrade", NULL},
      {true, "token", "Sec-WebSocket-Extensions: permessage-deflate\r\ntoken", NULL},
      {true, "n: Upgrade", "n: Upgraded", "Connection: Upgrade"},
      {true, "websocket", "websocket2", "Upgrade: websocket"},
      {true, ": 13", ": 8", "Version: 13"},
      {true, "1.1", "1.0", "HTTP/1.1"},
      {true, "Host", "Guest", "Host"},
      {true, "LQ8T", "", "16 bytes"},
      {false, "n: Upgrade", "n: close", "Connection: Upgrade"},
      {false, "Server", "Sec-WebSocket-Extensions", "an extension"},
      {false, "Server", "Sec-WebSocket-Protocol", "a subprotocol"},
  };
  const HandshakeKey key = {"LQ8TVsCbLVZCUc2zNUSoqQ=="};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char *head = edited(cases[i].is_request ? REQUEST : RESPONSE, cases[i].old, cases[i].new);
    Error error = {0};
    if (cases[i].is_request) {
      memory_free(handshake_respond(span_of(head), &(Span){0}, &error));
    } else {
      handshake_check_response(span_of(head), &key, &error);
    }
    assert_int_equal(error.kind, cases[i].fault ? ERROR_FAILURE : ERROR_NONE);
    assert_holds(error.message, cases[i].fault ? cases[i].fault : "");
    memory_free(head);
  }
}

TEST(seats_by_token_and_keeps_what_follows_the_handshake) {
  Peer peer = {.opening = BYTES(REQUEST "\x81\x82\0\0\0\0hi")};
  Error error;
  size_t seat;
  const char *const tokens[] = {"t1", "t0"};
  WebSocket *link = websocket_as_server(peer_start(&peer), tokens, 2, &seat, NULL, &error);
  Span text;
  assert_int_equal(seat, 1);
  assert_int_equal(websocket_receive(link, &text, NULL, &error), WEBSOCKET_DONE);
  assert_true(span_equals(text, "hi"));
  websocket_close(link);
  peer_finish(&peer);
  assert_null(websocket_as_server(peer_start(&peer), tokens, 1, &seat, NULL, &error));
  assert_holds(error.message, "no free seat has the token 't0'");
  peer_finish(&peer);
}

TEST(refuses_an_endless_handshake) {
  Peer peer = {.opening = BYTES("HTTP/1.1 101 OK\r\n"), .refrain = BYTES("More: and more\r\n")};
  Error error;
  assert_null(websocket_as_client(peer_start(&peer), "host", 1, "_", NULL, &error));
  assert_holds(error.message, "handshake is longer than the limit");
  peer_finish(&peer);
}

TEST(joins_fragments_and_keeps_messages_apart) {
  Peer peer = {.opening = BYTES("\x01\x02on\x89\x00\x80\x01"
                                "e\x81\x00\x81\x03two\x88\x00")};
  WebSocket *link = websocket_after_handshake(peer_start(&peer), true);
  const char *const expected[] = {"one", "", "two"};
  Span text;
  for (size_t i = 0; i < COUNT_OF(expected); i++) {
    assert_int_equal(websocket_receive(link, &text, NULL, &(Error){0}), WEBSOCKET_DONE);
    assert_true(span_equals(text, expected[i]));
  }
  assert_int_equal(websocket_receive(link, &text, NULL, &(Error){0}), WEBSOCKET_CLOSED);
  websocket_close(link);
  peer_finish(&peer);
}

static void assert_ends(Peer peer, double seconds, WebSocketStatus status, const char *cause) {
  WebSocket *link = websocket_after_handshake(peer_start(&peer), true);
  const Deadline deadline = deadline_in(seconds, NULL);
  Error error = {0};
  const WebSocketStatus found = websocket_receive(link, &(Span){0}, &deadline, &error);
  assert_holds(error.message, cause);
  assert_int_equal(found, status);
  websocket_close(link);
  peer_finish(&peer);
}

TEST(names_what_is_wrong_with_a_frame) {
  assert_ends((Peer){.opening = BYTES("\x81\x05on")}, 0, WEBSOCKET_BROKEN, "middle of a message");
  assert_ends((Peer){.opening = BYTES("\x81\x01\xff")}, 0, WEBSOCKET_BROKEN, "not UTF-8");
  assert_ends((Peer){.opening = BYTES("\xf1\x00")}, 0, WEBSOCKET_BROKEN, "breaks the WebSocket");
  assert_ends((Peer){.opening = BYTES("\x81\x7f\x7f\xff\xff\xff\xff\xff\xff\xff...")}, 0,
              WEBSOCKET_BROKEN, "longer than the limit");
}

TEST(tells_a_plain_close_from_a_failure) {
  assert_ends((Peer){.opening = BYTES("")}, 0, WEBSOCKET_CLOSED, "");
  assert_ends((Peer){.opening = BYTES("\x88\x02\x03\xe8")}, 0, WEBSOCKET_CLOSED, "");
  assert_ends((Peer){.opening = BYTES("\x88\x02\x03\xe9")}, 0, WEBSOCKET_CLOSED, "");
  assert_ends((Peer){.opening = BYTES("\x88\x06\x03\xf3oops")}, 0, WEBSOCKET_BROKEN,
              "error code 1011: 'oops'");
}

// A connection on this machine, which the server's end has reset or closed after `last_words`.
static WebSocket *ended_link(Span last_words, bool reset) {
  Error error;
  uint16_t port = 0;
  const int listener = socket_listen("127.0.0.1", &port, &error);
  const int client = socket_connect("127.0.0.1", port, false, NULL, &error);
  const int server = socket_accept(listener, NULL, &error);
  socket_send(server, last_words.begin, span_size(last_words), NULL);
  setsockopt(server, SOL_SOCKET, SO_LINGER, &(struct linger){reset, 0}, sizeof(struct linger));
  close(server);
  close(listener);
  return websocket_after_handshake(client, true);
}

TEST(notices_a_reset_whether_it_reads_or_writes_first) {
  for (int32_t replies = 0; replies < 3; replies++) {
    for (int32_t reset = 0; reset < 2; reset++) {
      WebSocket *link = ended_link(BYTES(""), reset);
      for (int32_t i = 0; i < replies; i++) {
        websocket_send(link, span_of("late"), NULL);
      }
      Error error = {0};
      assert_int_equal(websocket_receive(link, &(Span){0}, NULL, &error),
                       reset ? WEBSOCKET_BROKEN : WEBSOCKET_CLOSED);
      assert_holds(error.message, reset ? "reset" : "");
      websocket_close(link);
    }
  }
  WebSocket *link = ended_link(BYTES("\x88\x00"), true);
  websocket_send(link, span_of("late"), NULL);
  assert_int_equal(websocket_receive(link, &(Span){0}, NULL, &(Error){0}), WEBSOCKET_CLOSED);
  websocket_close(link);
}

TEST(stops_a_peer_that_sends_without_end) {
  char fragment[4 + 0x1000] = "\x00\x7e\x10\x00";
  const Span start = BYTES("\x01\x00");
  assert_ends((Peer){.opening = start, .refrain = {fragment, fragment + sizeof fragment}}, 0,
              WEBSOCKET_BROKEN, "longer than the limit");
  assert_ends((Peer){.opening = start, .refrain = BYTES("\x00\x00")}, 0.02, WEBSOCKET_LATE, "");
  assert_ends((Peer){.opening = start, .refrain = BYTES("\x89\x00")}, 0.02, WEBSOCKET_LATE, "");
}

TEST(reads_replies) {
  Reply reply;
  Error error;
  for (Move move = 0; move < MOVE_COUNT; move++) {
    char *text = protocol_reply(7, move);
    assert_true(protocol_read_reply(span_of(text), &reply, &error));
    assert_int_equal(reply.uid, 7);
    assert_int_equal(move_between((Point){0, 0}, reply.step.offset), move);
    memory_free(text);
  }
  const char *const bad[] = {
      "",
      "[]",
      "{\"__uid\":1}",
      "{\"__uid\":\"1\",\"commands\":[]}",
      "{\"__uid\":1,\"commands\":[{\"direction\":\"UP\"}]}",
      "{\"__uid\":1,\"commands\":[{\"__type\":\"MoveCommand\",\"direction\":\"WAIT\"}]}"};
  for (size_t i = 0; i < COUNT_OF(bad); i++) {
    assert_false(protocol_read_reply(span_of(bad[i]), &reply, &error));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shakes_hands_as_the_generator_does),
      cmocka_unit_test(seats_by_token_and_keeps_what_follows_the_handshake),
      cmocka_unit_test(refuses_an_endless_handshake),
      cmocka_unit_test(joins_fragments_and_keeps_messages_apart),
      cmocka_unit_test(names_what_is_wrong_with_a_frame),
      cmocka_unit_test(stops_a_peer_that_sends_without_end),
      cmocka_unit_test(reads_replies),
      cmocka_unit_test(holds_both_sides_of_the_handshake_to_the_rules),
      cmocka_unit_test(tells_a_plain_close_from_a_failure),
      cmocka_unit_test(notices_a_reset_whether_it_reads_or_writes_first),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
