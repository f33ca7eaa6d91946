// The other end of each connection is a socket pair that the test writes raw bytes to.
#include "base/output.h"
#include "base/thread.h"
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
  Thread thread;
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
  assert_true(thread_start(&peer->thread, &peer->work, &(Error){0}));
  return ends[0];
}

static void peer_finish(Peer *peer) {
  assert_true(thread_join(&peer->thread, &(Error){0}));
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
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
