// Nettle does the hashing.
#include "base/digest.h"

#include <stdio.h>

void hasher_add(Hasher *hasher, const int32_t *values, int32_t count) {
  for (int32_t i = 0; i < count; i++) {
    const uint32_t value = (uint32_t)values[i];
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    sha256_update(hasher, sizeof bytes, bytes);
  }
}

Digest hasher_finish(Hasher *hasher) {
  uint8_t bytes[SHA256_DIGEST_SIZE];
  FINISH_HASH(sha256_digest, hasher, bytes);
  Digest digest;
  for (size_t i = 0; i < sizeof bytes; i++) {
    snprintf(digest.hex + 2 * i, 3, "%02x", bytes[i]);
  }
  return digest;
}

Digest digest_of(Span bytes) {
  Hasher hasher;
  sha256_init(&hasher);
  sha256_update(&hasher, span_size(bytes), (const uint8_t *)bytes.begin);
  return hasher_finish(&hasher);
}
