// The checks are those of sections 4.1 and 4.2.1. Extensions are neither offered nor accepted.
#include "play/saws/net/handshake.h"

#include "base/digest.h"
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
  FINISH_HASH(sha1_digest, &hash, digest);
  return encoded(digest, sizeof digest);
}

bool handshake_can_carry(const char *text) {
  return strpbrk(text, "\r\n") == NULL;
}

// Goes on to the next header of that name.
static bool take_header(Span *head, const char *name, Span *value) {
  while (span_take_line(head, value)) {
    if (span_take_text(value, name) && span_take_text(value, ":")) {
      *value = span_trim(*value);
      return true;
    }
  }
  return false;
}

// Empty if there is no such header.
static Span header_value(Span head, const char *name) {
  Span value;
  return take_header(&head, name, &value) ? value : span_of("");
}

// Whether the word is in the list that the headers of this name make together.
static bool header_lists(Span head, const char *name, const char *word) {
  for (Span list; take_header(&head, name, &list);) {
    while (span_size(list) > 0) {
      const char *comma = span_find(list, ",");
      Span item = {list.begin, comma ? comma : list.end};
      list.begin = comma ? comma + 1 : list.end;
      if (span_take_text(&item, word) && span_size(span_trim(item)) == 0) {
        return true;
      }
    }
  }
  return false;
}

// Each `_fault` function says what is wrong with a request or response, or is NULL.
static const char *upgrade_fault(Span head) {
  return !header_lists(head, "Upgrade", "websocket")    ? "lacks 'Upgrade: websocket'"
         : !header_lists(head, "Connection", "Upgrade") ? "lacks 'Connection: Upgrade'"
                                                        : NULL;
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

static const char *response_fault(Span response, const HandshakeKey *key) {
  if (!span_equals(header_value(response, "Sec-WebSocket-Accept"),
                   acceptance_of(span_of(key->text)).text)) {
    return "does not accept our WebSocket key";
  }
  if (span_size(header_value(response, "Sec-WebSocket-Extensions")) > 0) {
    return "names an extension that we did not ask for";
  }
  if (span_size(header_value(response, "Sec-WebSocket-Protocol")) > 0) {
    return "names a subprotocol that we did not ask for";
  }
  return upgrade_fault(response);
}

bool handshake_check_response(Span response, const HandshakeKey *key, Error *error) {
  Span status = first_line(response);
  int64_t code;
  if (!span_take_text(&status, "HTTP/1.1") || !span_take_integer(&status, &code) || code != 101) {
    return FAIL(error, ERROR_FAILURE, "the server refused the WebSocket: %s",
                span_quote(first_line(response)).text);
  }
  const char *fault = response_fault(response, key);
  return !fault || FAIL(error, ERROR_FAILURE, "the server's handshake %s", fault);
}

static bool is_nonce(Span key) {
  struct base64_decode_ctx decoder;
  uint8_t bytes[2 * HANDSHAKE_NONCE_BYTES];
  size_t size = sizeof bytes;
  base64_decode_init(&decoder);
  return span_size(key) <= sizeof bytes &&
         base64_decode_update(&decoder, &size, bytes, span_size(key), key.begin) &&
         base64_decode_final(&decoder) && size == HANDSHAKE_NONCE_BYTES;
}

static const char *request_fault(Span request, Span key) {
  if (!span_starts_with(request, "GET ") || !span_find(first_line(request), " HTTP/1.1")) {
    return "is no GET of HTTP/1.1";
  }
  if (upgrade_fault(request)) {
    return upgrade_fault(request);
  }
  if (span_size(header_value(request, "Host")) == 0) {
    return "lacks a Host";
  }
  if (!span_equals(header_value(request, "Sec-WebSocket-Version"), "13")) {
    return "lacks 'Sec-WebSocket-Version: 13'";
  }
  return is_nonce(key) ? NULL : "lacks a Sec-WebSocket-Key of 16 bytes in base64";
}

char *handshake_respond(Span request, Span *token, Error *error) {
  const Span key = header_value(request, "Sec-WebSocket-Key");
  const char *fault = request_fault(request, key);
  if (fault) {
    error_set(error, ERROR_FAILURE, "not a WebSocket request: %s %s",
              span_quote(first_line(request)).text, fault);
    return NULL;
  }
  *token = header_value(request, "token");
  return text_format("HTTP/1.1 101 Web Socket Protocol Handshake\r\nConnection: Upgrade\r\n"
                     "Sec-WebSocket-Accept: %s\r\nUpgrade: websocket\r\n\r\n",
                     acceptance_of(key).text);
}
