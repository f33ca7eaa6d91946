#include "base/memory.h"
#include "core/scale.h"
#include "tests/unit.h"

#include <string.h>

static Decimal parsed(const char *text) {
  Decimal number;
  assert_true(decimal_parse(span_of(text), &number));
  return number;
}

TEST(numbers_are_read_to_fifteen_digits_and_printed_plainly) {
  static const char *const cases[][2] = {
      {"1.000000000000000056e-01", "0.1"},
      {"2.999999999999999889e-01", "0.3"},
      {"0.30000000000000004", "0.3"},
      {" +12.50 ", "12.5"},
      {"-.5", "-0.5"},
      {"3.", "3"},
      {"-0.0", "0"},
      {"1E3", "1000"},
      {"0.000000000000000000000123", "0.000000000000000000000123"},
      {"9007199254740991", "9007199254740991"},
      {"100000000000000000000", "100000000000000000000"},
      {"1e99999999999999999999", "1e100000"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_string_equal(decimal_text(parsed(cases[i][0])).text, cases[i][1]);
  }
  static const char *const wrong[] = {"", ".", "-", "e5", "1e", "1,5", "1.2.3", "nan", "0x10"};
  for (size_t i = 0; i < COUNT_OF(wrong); i++) {
    assert_false(decimal_parse(span_of(wrong[i]), &(Decimal){0}));
  }
}

TEST(arithmetic_is_exact_or_says_so) {
  Decimal sum = parsed("0.1");
  assert_true(decimal_add(&sum, parsed("-20.35")));
  assert_string_equal(decimal_text(sum).text, "-20.25");
  assert_false(decimal_add(&sum, parsed("1e-17")));
  assert_string_equal(decimal_text(decimal_multiply(parsed("2.5"), parsed("-0.4"))).text, "-1");
  assert_string_equal(decimal_text(decimal_round(parsed("-2.345"), 2)).text, "-2.35");
  assert_string_equal(decimal_text(decimal_round(parsed("1e-400"), 2)).text, "0");
  assert_int_equal(decimal_floor(parsed("-1e-400"), 2), -1);
  assert_int_equal(decimal_floor(parsed("2.349"), 2), 234);
  assert_int_equal(decimal_floor(parsed("1e400"), 0), INT64_MAX);
}

TEST(a_list_takes_the_least_scale_or_names_the_rounding_that_fits) {
  int64_t wholes[3];
  int32_t places;
  Error error;
  const Decimal fine[] = {parsed("1.50"), parsed("200"), parsed("0.125")};
  assert_true(scale_numbers(fine, 3, NO_ROUNDING, "the costs", wholes, &places, &error));
  assert_int_equal(places, 3);
  assert_memory_equal(wholes, ((const int64_t[]){1500, 200000, 125}), sizeof wholes);
  const Decimal thirds[] = {parsed("0.3333333333333333"), parsed("100"), parsed("0")};
  assert_false(scale_numbers(thirds, 3, NO_ROUNDING, "the costs", wholes, &places, &error));
  assert_non_null(strstr(error.message, "--decimals N, where N is at most 12"));
  assert_true(scale_numbers(thirds, 3, 12, "the costs", wholes, &places, &error));
  assert_int_equal(wholes[0], 333333333333);
  const Decimal huge[] = {parsed("9007199254740992"), parsed("1")};
  assert_true(scale_numbers(huge, 1, NO_ROUNDING, "the costs", wholes, &places, &error));
  assert_false(scale_numbers(huge, 2, NO_ROUNDING, "the costs", wholes, &places, &error));
}

TEST(a_bound_becomes_the_dearest_cost_that_meets_it) {
  const Scale least = {.places = 1, .constant = -25}, most = {1, 40, .maximises = true};
  assert_int_equal(scale_cost(&least, parsed("-0.55")), 19);
  assert_string_equal(scale_text(&least, 19).text, "-0.6");
  assert_int_equal(scale_cost(&most, parsed("1.25")), 27);
  assert_string_equal(scale_text(&most, 27).text, "1.3");
  assert_int_equal(scale_cost(&most, parsed("5")), -10);
  assert_true(scale_gap(&most, 10, 20) == 0.5);
  assert_true(scale_gap(&least, 0, 5) == 0.25);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_are_read_to_fifteen_digits_and_printed_plainly),
      cmocka_unit_test(arithmetic_is_exact_or_says_so),
      cmocka_unit_test(a_list_takes_the_least_scale_or_names_the_rounding_that_fits),
      cmocka_unit_test(a_bound_becomes_the_dearest_cost_that_meets_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
