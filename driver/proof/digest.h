// SHA-256 digests, as sha256sum prints them.
#pragma once

#include "base/span.h"

#include <nettle/sha2.h>

typedef struct {
  char hex[2 * SHA256_DIGEST_SIZE + 1];
} Digest;

typedef struct sha256_ctx Hasher;

// Adds integers as four bytes each, the lowest first.
void hasher_add(Hasher *hasher, const int32_t *values, int32_t count);

#define HASH(hasher, ...)                                                                          \
  hasher_add(hasher, (const int32_t[]){__VA_ARGS__},                                               \
             (int32_t)(sizeof((const int32_t[]){__VA_ARGS__}) / sizeof(int32_t)))

Digest hasher_finish(Hasher *hasher);
Digest digest_of(Span bytes);
