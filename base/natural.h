// Whole numbers of any size, on GMP's limbs but in our memory.
#pragma once

#include "base/memory.h"

#include <gmp.h>

// Zeroed is 0. Otherwise the last limb is not 0.
typedef struct {
  mp_limb_t *limbs;
  mp_size_t size;
} Natural;

// A copy of these limbs, the least significant first.
Natural natural_of(const mp_limb_t *limbs, mp_size_t size);
void natural_free(Natural *number);

// Neither may be 0.
void natural_multiply(Natural *product, const Natural *factor);

// The number, or INT64_MAX if it is larger.
int64_t natural_saturated(const mp_limb_t *limbs, mp_size_t size);

// In decimal digits. Release with memory_free().
char *natural_text(const Natural *number);
