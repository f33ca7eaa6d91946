// Objectives and their bounds, as whole numbers.
#pragma once

#include <inttypes.h>

typedef int64_t Cost;
#define PRI_COST PRId64

// Above every cost. So as a limit it is none, and it is the optimum where there is no solution.
#define COST_INFINITE INT64_MAX

// No problem's costs add up to more, so that a double holds every objective exactly.
#define COST_MOST ((Cost)1 << 53)

// `bound` less `offset`, where infinity stays infinite.
static inline Cost cost_less(Cost bound, Cost offset) {
  return bound == COST_INFINITE ? COST_INFINITE : bound - offset;
}

// The same for a sum.
static inline Cost cost_plus(Cost bound, Cost offset) {
  return cost_less(bound, -offset);
}

// A bound on a number of items, for which all bounds from INT32_MAX on say the same.
static inline int32_t cost_as_count(Cost bound) {
  return bound > INT32_MAX ? INT32_MAX : bound < -1 ? -1 : (int32_t)bound;
}

// The greatest common divisor of two that are not negative; that of 0 and `b` is `b`.
static inline Cost cost_gcd(Cost a, Cost b) {
  return b == 0 ? a : cost_gcd(b, a % b);
}

// The quotient, rounded up. The divisor is positive.
static inline Cost cost_divide_up(Cost number, Cost divisor) {
  return number / divisor + (number % divisor > 0);
}
