// Integers as text, which is most of what a model writer does. printf would be many times slower.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define INTEGER_TEXT_SIZE 20

// The eight digits of a number below 10^8, one a byte, the first in the lowest. Each step splits
// every lane in two, dividing by a multiplication that is exact over the lane's range.
static inline uint64_t eight_digits(uint32_t number) {
  const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
  const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
  const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
  return tens | (twos - 10 * tens) << 8;
}

// Writes those digits but the first `skipped`, and returns their end. Touches eight bytes.
static inline char *put_digits(char *text, uint64_t digits, int skipped) {
  uint64_t bytes = (digits | 0x3030303030303030) >> 8 * skipped;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  bytes = __builtin_bswap64(bytes);
#endif
  memcpy(text, &bytes, sizeof bytes);
  return text + 8 - skipped;
}

enum { EIGHT_DIGITS = 100000000 };

// For a number below 10^16. Touches at most 16 bytes, and at most 10 for one of 32 bits.
static inline char *small_integer_text(char *text, uint64_t number) {
  if (number < 10) {
    *text = (char)('0' + number);
    return text + 1;
  }
  const bool is_short = number < EIGHT_DIGITS;
  const uint64_t first = eight_digits((uint32_t)(is_short ? number : number / EIGHT_DIGITS));
  text = put_digits(text, first, __builtin_ctzll(first) / 8);
  return is_short ? text : put_digits(text, eight_digits((uint32_t)(number % EIGHT_DIGITS)), 0);
}

// Writes no NUL, and returns the end. Any of INTEGER_TEXT_SIZE bytes may be overwritten.
static inline char *integer_text(char *text, int64_t value) {
  const uint64_t size = value < 0 ? 0U - (uint64_t)value : (uint64_t)value;
  *text = '-';
  text += value < 0;
  if (size < EIGHT_DIGITS) {
    return small_integer_text(text, size);
  }
  text = small_integer_text(text, size / EIGHT_DIGITS);
  return put_digits(text, eight_digits((uint32_t)(size % EIGHT_DIGITS)), 0);
}
