// The HTTP exchange that opens a WebSocket (RFC 6455, section 4), as text in and text out.
#pragma once

#include "base/error.h"
#include "base/span.h"

enum { HANDSHAKE_MAX_BYTES = 16384, HANDSHAKE_NONCE_BYTES = 16 };

typedef struct {
  char text[32];
} HandshakeKey;

HandshakeKey handshake_key(const uint8_t nonce[HANDSHAKE_NONCE_BYTES]);

// Whether the text can be sent as a header's value.
bool handshake_can_carry(const char *text);

// The client's request. Release with memory_free().
char *handshake_request(const char *host, uint16_t port, const HandshakeKey *key,
                        const char *token);

// Checks that the server's response accepts the key.
bool handshake_check_response(Span response, const HandshakeKey *key, Error *error);

// Checks a request, finds its token (empty if it has none) and returns the response that accepts
// it; NULL with an error if it is no proper request. Release with memory_free().
char *handshake_respond(Span request, Span *token, Error *error);
