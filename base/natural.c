#include "base/natural.h"

_Static_assert(GMP_NUMB_BITS == 64, "limbs are taken for 64-bit words");

static mp_size_t significant(const mp_limb_t *limbs, mp_size_t size) {
  while (size > 0 && limbs[size - 1] == 0) {
    size--;
  }
  return size;
}

Natural natural_of(const mp_limb_t *limbs, mp_size_t size) {
  return (Natural){CLONE(mp_limb_t, limbs, size), significant(limbs, size)};
}

void natural_free(Natural *number) {
  memory_free(number->limbs);
  *number = (Natural){0};
}

void natural_multiply(Natural *product, const Natural *factor) {
  const Natural *longer = product->size >= factor->size ? product : factor;
  const Natural *shorter = longer == product ? factor : product;
  const mp_size_t size = longer->size + shorter->size;
  mp_limb_t *limbs = NEW(mp_limb_t, size);
  mpn_mul(limbs, longer->limbs, longer->size, shorter->limbs, shorter->size);
  natural_free(product);
  *product = (Natural){limbs, significant(limbs, size)};
}

int64_t natural_saturated(const mp_limb_t *limbs, mp_size_t size) {
  size = significant(limbs, size);
  return size == 0 ? 0 : size > 1 || limbs[0] > INT64_MAX ? INT64_MAX : (int64_t)limbs[0];
}

char *natural_text(const Natural *number) {
  enum { DIGITS_PER_LIMB = 20 };
  static const mp_limb_t zero = 0;
  mpz_t view;
  mpz_roinit_n(view, number->size ? number->limbs : &zero, number->size);
  return mpz_get_str(NEW(char, DIGITS_PER_LIMB * number->size + 3), 10, view);
}
