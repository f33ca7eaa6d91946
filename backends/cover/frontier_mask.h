// A set of the frontier's slots.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MASK_WORDS 2
#define MASK_SLOTS (64 * MASK_WORDS)

typedef struct {
  uint64_t word[MASK_WORDS];
} Mask;

#define MASK_FULL ((Mask){{UINT64_MAX, UINT64_MAX}})

static inline Mask mask_of(int32_t slot) {
  const uint64_t bit = (uint64_t)1 << (slot & 63);
  return (Mask){{slot < 64 ? bit : 0, slot < 64 ? 0 : bit}};
}

static inline Mask mask_or(Mask a, Mask b) {
  return (Mask){{a.word[0] | b.word[0], a.word[1] | b.word[1]}};
}

static inline Mask mask_and(Mask a, Mask b) {
  return (Mask){{a.word[0] & b.word[0], a.word[1] & b.word[1]}};
}

static inline Mask mask_xor(Mask a, Mask b) {
  return (Mask){{a.word[0] ^ b.word[0], a.word[1] ^ b.word[1]}};
}

static inline Mask mask_minus(Mask a, Mask b) {
  return (Mask){{a.word[0] & ~b.word[0], a.word[1] & ~b.word[1]}};
}

static inline bool mask_any(Mask mask) {
  return (mask.word[0] | mask.word[1]) != 0;
}

static inline bool mask_within(Mask inner, Mask outer) {
  return !mask_any(mask_minus(inner, outer));
}

static inline bool mask_equal(Mask a, Mask b) {
  return ((a.word[0] ^ b.word[0]) | (a.word[1] ^ b.word[1])) == 0;
}

static inline int32_t mask_size(Mask mask) {
  return __builtin_popcountll(mask.word[0]) + __builtin_popcountll(mask.word[1]);
}

// Of a mask that is not empty.
static inline int32_t mask_first(Mask mask) {
  return mask.word[0] ? __builtin_ctzll(mask.word[0]) : 64 + __builtin_ctzll(mask.word[1]);
}

// Removes and returns the first slot of a mask that is not empty.
static inline int32_t mask_take(Mask *mask) {
  const int32_t slot = mask_first(*mask);
  mask->word[1] &= mask->word[1] - (mask->word[0] == 0);
  mask->word[0] &= mask->word[0] - 1;
  return slot;
}
