// Seeded random numbers (SplitMix64), the same on every platform.
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state; // any value is a good seed
} Random;

// Scrambles 64 bits one to one; also a good hash of an integer.
static inline uint64_t random_mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

static inline uint64_t random_next(Random *random) {
  return random_mix(random->state += 0x9e3779b97f4a7c15U);
}

// From 0 to bound - 1.
static inline int32_t random_below(Random *random, int32_t bound) {
  return (int32_t)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

// From 0 up to, but never, 1.
static inline double random_unit(Random *random) {
  return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline void random_shuffle(Random *random, int32_t *values, int32_t count) {
  for (int32_t i = count - 1; i > 0; i--) {
    const int32_t other = random_below(random, i + 1);
    const int32_t value = values[i];
    values[i] = values[other];
    values[other] = value;
  }
}
