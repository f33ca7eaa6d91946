// Decimal numbers, held exactly. Nothing here depends on the locale.
#pragma once

#include "base/span.h"

// digits * 10^exponent. The digits do not end in 0, so equal numbers are equal structs.
typedef struct {
  int64_t digits;
  int32_t exponent;
} Decimal;

#define DECIMAL_MOST_PLACES 30

// Skips white space and takes a number such as -3, .5 or 1e-2. It is rounded to 15 significant
// digits, which undoes what a trip through a double has added; plain digits are kept up to 18.
bool span_take_decimal(Span *rest, Decimal *number);

// The same for a span that holds nothing else.
bool decimal_parse(Span text, Decimal *number);

// The number `steps` / 10^places.
Decimal decimal_of(int64_t steps, int32_t places);

// False if the sum has more than 18 digits.
bool decimal_add(Decimal *sum, Decimal term);

// Rounded to 18 significant digits.
Decimal decimal_multiply(Decimal a, Decimal b);

// Negative, 0 or positive, as a is below, equal to or above b.
int decimal_compare(Decimal a, Decimal b);

// Halves go away from zero. Negative `places` leave the number as it is.
Decimal decimal_round(Decimal number, int32_t places);

// The greatest whole number that is at most number * 10^places, or +-INT64_MAX if it does not fit.
int64_t decimal_floor(Decimal number, int32_t places);

double decimal_to_double(Decimal number);

static inline int32_t decimal_places(Decimal number) {
  return number.exponent < 0 ? -number.exponent : 0;
}

static inline Decimal decimal_negate(Decimal number) {
  return (Decimal){-number.digits, number.exponent};
}

// Whole numbers have no point, and only what is far from 1 has an exponent.
typedef struct {
  char text[64];
} DecimalText;
DecimalText decimal_text(Decimal number);
