// SHA-256 digests, as sha256sum prints them.
#pragma once

#include "base/span.h"

#include <nettle/sha2.h>
#include <nettle/version.h>

// Calls one of nettle's `_digest` functions, which took the array's size before version 4.
#if NETTLE_VERSION_MAJOR < 4
#define FINISH_HASH(function, context, array) function(context, sizeof(array), array)
#else
#define FINISH_HASH(function, context, array) function(context, array)
#endif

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
