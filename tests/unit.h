// cmocka, with the headers that it needs first. Unit tests run from the top of the checkout.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// A number of seeded cases, times GRIDC_TEST_SCALE for a longer search.
static inline int32_t test_scaled(int32_t count) {
  const char *scale = getenv("GRIDC_TEST_SCALE");
  return scale ? count * (int32_t)strtol(scale, NULL, 10) : count;
}
