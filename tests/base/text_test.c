#include "base/choice.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/process.h"
#include "base/source.h"
#include "tests/unit.h"

#include <string.h>

#define ASSERT_CLEANED(bytes, expected) assert_cleaned(bytes, sizeof(bytes) - 1, expected)

static void assert_cleaned(const char *bytes, size_t size, const char *expected) {
  Source source = source_from_bytes("text", bytes, size);
  assert_false(source.binary);
  assert_string_equal(source.bytes, expected);
  assert_int_equal(source.size, strlen(expected));
  source_free(&source);
}

TEST(text_becomes_utf8_with_line_feeds) {
  ASSERT_CLEANED("a\r\nb\rc\n", "a\nb\nc\n");
  ASSERT_CLEANED("\xef\xbb\xbfx\xc2\xa0y", "x y");
  ASSERT_CLEANED("\xff\xfex\0\r\0\n\0\xe9\0", "x\n\xc3\xa9");
  ASSERT_CLEANED("\xfe\xff\0x\xd8\x3d\xde\x00", "x\xf0\x9f\x98\x80");
  ASSERT_CLEANED("x\0y\0", "xy");
  ASSERT_CLEANED("", "");
}

TEST(a_code_fence_keeps_its_inside_and_every_line_number) {
  ASSERT_CLEANED("Look:\n```text\ne.\n```\nThanks", "\n\ne.\n\n");
  ASSERT_CLEANED("e.\n```\n", "e.\n\n");
}

TEST(a_picture_is_left_alone) {
  Source source = source_from_bytes("picture", "\x89PNG\r\n", 6);
  assert_true(source.binary);
  assert_int_equal(source.size, 6);
  source_free(&source);
}

TEST(errors_count_characters_and_not_bytes) {
  Source source = source_from_bytes("f", "a\n\xc3\xa9x", 5);
  Error error;
  assert_false(FAIL_AT(&source, source.bytes + 4, &error, "bad"));
  assert_string_equal(error.message, "f:2:2: bad");
  source_free(&source);
}

TEST(integers_do_not_overflow) {
  int64_t value = 0;
  Span text = span_of(" -12x 9999999999999999999");
  assert_true(span_take_integer(&text, &value));
  assert_true(value == -12);
  assert_false(span_take_integer(&text, &value));
  assert_true(span_take_text(&text, "X"));
  assert_false(span_take_integer(&text, &value));
}

TEST(quoted_and_marked_up_text_is_harmless) {
  assert_string_equal(span_quote(span_of("a\033\xff\xc3\xa9")).text, "'a\\x1b\\xff\xc3\xa9'");
  Capture page;
  capture_open(&page);
  output_markup_text(page.stream, "<a&\"\xff");
  capture_close(&page);
  assert_string_equal(page.text, "&#60;a&#38;&#34;&#xfffd;");
  memory_free(page.text);
}

TEST(a_slip_finds_its_word) {
  const Choices choices = {{"solve", "serve", "time-limit"}, 3};
  assert_string_equal(choices_nearest(&choices, "sovle"), "solve");
  assert_string_equal(choices_nearest(&choices, "timelimit"), "time-limit");
  assert_string_equal(choices_nearest(&choices, "time"), "time-limit");
  assert_null(choices_nearest(&choices, "banana"));
}

TEST(command_lines_split_as_in_a_shell) {
  CommandLine line = {0};
  Error error;
  assert_true(command_line_split(&line, " a\\ b 'c \"d' \"e\\\"\" --in={m},{m} ''", &error));
  assert_true(command_line_fill(&line, "{m}", "{m} x"));
  const char *const expected[] = {"a b", "c \"d", "e\"", "--in={m} x,{m} x", ""};
  assert_int_equal(line.count, 5);
  for (size_t i = 0; i < line.count; i++) {
    assert_string_equal(line.words[i], expected[i]);
  }
  assert_false(command_line_split(&line, "'open", &error));
  command_line_free(&line);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(text_becomes_utf8_with_line_feeds),
      cmocka_unit_test(a_code_fence_keeps_its_inside_and_every_line_number),
      cmocka_unit_test(a_picture_is_left_alone),
      cmocka_unit_test(errors_count_characters_and_not_bytes),
      cmocka_unit_test(integers_do_not_overflow),
      cmocka_unit_test(quoted_and_marked_up_text_is_harmless),
      cmocka_unit_test(a_slip_finds_its_word),
      cmocka_unit_test(command_lines_split_as_in_a_shell),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
