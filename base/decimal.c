#include "base/decimal.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

enum { READ_DIGITS = 15, HELD_DIGITS = 18, MOST_EXPONENT = 100000 };

// Wide enough for the product of two numbers' digits.
__extension__ typedef __int128 Wide;

static Wide power_of_ten(int32_t exponent) {
  Wide power = 1;
  while (exponent-- > 0) {
    power *= 10;
  }
  return power;
}

Decimal decimal_of(int64_t steps, int32_t places) {
  for (; steps != 0 && steps % 10 == 0; steps /= 10) {
    places--;
  }
  return (Decimal){steps, steps == 0 ? 0 : -places};
}

static Decimal drop_digits(Wide digits, int32_t exponent, int32_t count) {
  if (count > 0) {
    const Wide unit = power_of_ten(count);
    digits = (digits + (digits < 0 ? -unit : unit) / 2) / unit;
  }
  return decimal_of((int64_t)digits, -(exponent + count));
}

static Decimal shorten(Wide digits, int32_t exponent) {
  int32_t excess = 0;
  for (Wide rest = digits / power_of_ten(HELD_DIGITS); rest != 0; rest /= 10) {
    excess++;
  }
  return drop_digits(digits, exponent, excess);
}

static bool digit_at(const Span *span) {
  return span->begin < span->end && *span->begin >= '0' && *span->begin <= '9';
}

static bool take_byte(Span *span, char byte) {
  const bool found = span->begin < span->end && *span->begin == byte;
  span->begin += found;
  return found;
}

// Takes a sign if there is one, and says whether it was a minus.
static bool take_minus(Span *span) {
  return !take_byte(span, '+') && take_byte(span, '-');
}

// The "e" of 2e is left, as it may start a name.
static bool take_exponent(Span *rest, int64_t *exponent) {
  Span after = *rest;
  if (!take_byte(&after, 'e') && !take_byte(&after, 'E')) {
    return false;
  }
  const bool negative = take_minus(&after);
  if (!digit_at(&after)) {
    return false;
  }
  int64_t size = 0;
  for (; digit_at(&after); after.begin++) {
    size = MIN(10 * size + (*after.begin - '0'), INT32_MAX);
  }
  *exponent += negative ? -size : size;
  *rest = after;
  return true;
}

bool span_take_decimal(Span *rest, Decimal *number) {
  span_take_text(rest, "");
  Span after = *rest;
  const bool negative = take_minus(&after);
  int64_t digits = 0, exponent = 0;
  int32_t count = 0;
  bool has_digit = false, has_point = false;
  for (;; after.begin++) {
    has_point = has_point || take_byte(&after, '.');
    if (!digit_at(&after)) {
      break;
    }
    has_digit = true;
    if (count < HELD_DIGITS) {
      digits = 10 * digits + (*after.begin - '0');
      count += digits != 0;
      exponent -= has_point;
    } else {
      exponent += !has_point;
    }
  }
  if (!has_digit) {
    return false;
  }
  const bool plain = !take_exponent(&after, &exponent) && !has_point;
  *number = drop_digits(negative ? -digits : digits,
                        (int32_t)MAX(MIN(exponent, MOST_EXPONENT), -MOST_EXPONENT),
                        plain ? 0 : MAX(count - READ_DIGITS, 0));
  *rest = after;
  return true;
}

bool decimal_parse(Span text, Decimal *number) {
  return span_take_decimal(&text, number) && span_size(span_trim(text)) == 0;
}

bool decimal_add(Decimal *sum, Decimal term) {
  if (sum->digits == 0 || term.digits == 0) {
    *sum = term.digits == 0 ? *sum : term;
    return true;
  }
  const int32_t exponent = MIN(sum->exponent, term.exponent);
  if (MAX(sum->exponent, term.exponent) - exponent > HELD_DIGITS) {
    return false;
  }
  const Wide digits = sum->digits * power_of_ten(sum->exponent - exponent) +
                      term.digits * power_of_ten(term.exponent - exponent);
  *sum = shorten(digits, exponent);
  return digits / power_of_ten(HELD_DIGITS) == 0;
}

Decimal decimal_multiply(Decimal a, Decimal b) {
  return shorten((Wide)a.digits * b.digits, a.exponent + b.exponent);
}

int decimal_compare(Decimal a, Decimal b) {
  const int32_t shift = MAX(MIN(a.exponent - b.exponent, HELD_DIGITS + 1), -HELD_DIGITS - 1);
  const Wide left = a.digits * power_of_ten(shift), right = b.digits * power_of_ten(-shift);
  return (left > right) - (left < right);
}

Decimal decimal_round(Decimal number, int32_t places) {
  const int32_t excess = places < 0 ? 0 : MAX(decimal_places(number) - places, 0);
  return excess > HELD_DIGITS + 1 ? (Decimal){0}
                                  : drop_digits(number.digits, number.exponent, excess);
}

int64_t decimal_floor(Decimal number, int32_t places) {
  const int32_t shift = number.exponent + places;
  if (shift == 0) {
    return number.digits;
  }
  const Wide unit = power_of_ten(MIN(abs(shift), HELD_DIGITS + 1));
  const Wide whole =
      shift > 0 ? number.digits * unit : number.digits / unit - (number.digits % unit < 0);
  return (int64_t)MAX(MIN(whole, INT64_MAX), -INT64_MAX);
}

double decimal_to_double(Decimal number) {
  // Up to here a power of ten is exact as a double, so the result is rounded once.
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  if ((size_t)abs(number.exponent) < COUNT_OF(powers)) {
    const double power = powers[abs(number.exponent)];
    return number.exponent < 0 ? (double)number.digits / power : (double)number.digits * power;
  }
  // Without a point, which is the locale's.
  DecimalText copy;
  snprintf(copy.text, sizeof copy.text, "%" PRId64 "e%d", number.digits, number.exponent);
  return strtod(copy.text, NULL);
}

DecimalText decimal_text(Decimal number) {
  DecimalText out;
  const int32_t places = decimal_places(number);
  if (abs(number.exponent) > DECIMAL_MOST_PLACES) {
    snprintf(out.text, sizeof out.text, "%" PRId64 "e%d", number.digits, number.exponent);
  } else if (places == 0) {
    snprintf(out.text, sizeof out.text, "%" PRId64 "%.*d", number.digits, number.exponent, 0);
  } else {
    const Wide unit = power_of_ten(places), size = llabs(number.digits);
    snprintf(out.text, sizeof out.text, "%s%" PRId64 ".%0*" PRId64, number.digits < 0 ? "-" : "",
             (int64_t)(size / unit), MIN(places, DECIMAL_MOST_PLACES), (int64_t)(size % unit));
  }
  return out;
}
