// Only what decides the upgrade is read. Extensions are neither offered nor accepted.
#include "play/saws/net/handshake.h"

#include "base/output.h"

#include <nettle/base64.h>
#include <nettle/sha1.h>
#include <string.h>

static HandshakeKey encoded(const uint8_t *bytes, size_t size) {
  HandshakeKey key = {{0}};
  base64_encode_raw(key.text, size, bytes);
  return key;
}

HandshakeKey handshake_key(const uint8_t nonce[HANDSHAKE_NONCE_BYTES]) {
  return encoded(nonce, HANDSHAKE_NONCE_BYTES);
}

static HandshakeKey acceptance_of(Span key) {
  static const char protocol_guid[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  struct sha1_ctx hash;
  uint8_t digest[SHA1_DIGEST_SIZE];
  sha1_init(&hash);
  sha1_update(&hash, span_size(key), (const uint8_t *)key.begin);
  sha1_update(&hash, strlen(protocol_guid), (const uint8_t *)protocol_guid);
  sha1_digest(&hash, sizeof digest, digest);
  return encoded(digest, sizeof digest);
}

bool handshake_can_carry(const char *text) {
  return strpbrk(text, "\r\n") == NULL;
}

// The value of the first header of that name; empty if there is none.
static Span header_value(Span head, const char *name) {
  Span line;
  while (span_take_line(&head, &line)) {
    if (span_take_text(&line, name) && span_take_text(&line, ":")) {
      return span_trim(line);
    }
  }
  return head;
}

static bool upgrades(Span head) {
  Span upgrade = header_value(head, "Upgrade");
  return span_take_text(&upgrade, "websocket");
}

static Span first_line(Span head) {
  Span line = head;
  span_take_line(&head, &line);
  return span_trim(line);
}

char *handshake_request(const char *host, uint16_t port, const HandshakeKey *key,
                        const char *token) {
  const bool ipv6 = strchr(host, ':') != NULL;
  return text_format("GET / HTTP/1.1\r\nHost: %s%s%s:%u\r\nUpgrade: websocket\r\n"
                     "Connection: Upgrade\r\nSec-WebSocket-Key: %s\r\n"
                     "Sec-WebSocket-Version: 13\r\ntoken: %s\r\n\r\n",
                     ipv6 ? "[" : "", host, ipv6 ? "]" : "", port, key->text, token);
}

bool handshake_check_response(Span response, const HandshakeKey *key, Error *error) {
  Span status = first_line(response);
  int64_t code;
  if (!span_take_text(&status, "HTTP/1.1") || !span_take_integer(&status, &code) || code != 101) {
    return FAIL(error, ERROR_FAILURE, "the server refused the WebSocket: %s",
                span_quote(first_line(response)).text);
  }
  const HandshakeKey expected = acceptance_of(span_of(key->text));
  if (!upgrades(response) ||
      !span_equals(header_value(response, "Sec-WebSocket-Accept"), expected.text)) {
    return FAIL(error, ERROR_FAILURE, "the server's handshake does not accept our WebSocket key");
  }
  return true;
}

char *handshake_respond(Span request, Span *token, Error *error) {
  const Span key = header_value(request, "Sec-WebSocket-Key");
  if (!span_starts_with(request, "GET ") || !upgrades(request) || span_size(key) == 0) {
    error_set(error, ERROR_FAILURE, "not a WebSocket request: %s",
              span_quote(first_line(request)).text);
    return NULL;
  }
  *token = header_value(request, "token");
  return text_format("HTTP/1.1 101 Web Socket Protocol Handshake\r\nConnection: Upgrade\r\n"
                     "Sec-WebSocket-Accept: %s\r\nUpgrade: websocket\r\n\r\n",
                     acceptance_of(key).text);
}
