// Every frontend's parsers. A byte 0x01 ends the puzzle and starts an answer; another starts a
// range, and a third a table of costs for a map with walls. Whatever parses must lower, print, and
// read back as the same puzzle.
#include "base/output.h"
#include "frontends/answer.h"
#include "frontends/frontend.h"

#include <string.h>

extern const Frontend dominating_set_frontend;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A few bytes can state a large empty puzzle, which only costs time.
enum { MAX_TEXT_TO_LOWER = 20000, MAX_NUMBER_DIGITS = 4 };

static Span take_part(Span *rest) {
  const char *mark = memchr(rest->begin, 1, span_size(*rest));
  const bool is_picture = span_starts_with(*rest, "\x89PNG");
  const Span part = {rest->begin, mark && !is_picture ? mark : rest->end};
  rest->begin = part.end + (part.end < rest->end);
  return part;
}

static bool has_long_number(const Source *source) {
  for (const char *at = source->bytes; *at; at++) {
    if (strspn(at, "0123456789") > MAX_NUMBER_DIGITS) {
      return true;
    }
  }
  return false;
}

static Capture written(const Puzzle *puzzle) {
  Capture text;
  capture_open(&text);
  puzzle->frontend->write(puzzle, text.stream);
  capture_close(&text);
  return text;
}

static void exercise(const Puzzle *puzzle, const PuzzleOptions *options,
                     const Source *answer_text) {
  const Frontend *frontend = puzzle->frontend;
  const Capture text = written(puzzle);
  Source source = source_from_bytes("again", text.text, text.size);
  Error error;
  if (text.size < MAX_TEXT_TO_LOWER && !has_long_number(&source)) {
    Puzzle *again = puzzle_parse(frontend, &source, options, &error);
    const Capture text_again = again ? written(again) : (Capture){0};
    if (!again || strcmp(text.text, text_again.text) != 0) {
      abort();
    }
    memory_free(text_again.text);
    puzzle_free(again);
    Problem problem = {0};
    frontend->lower(puzzle, &problem);
    problem_free(&problem);
    AnswerFile file;
    if (answer_file_read(&file, puzzle, answer_text, &error)) {
      frontend->check(puzzle, &file.answer, &error);
    }
    vec_free(&file.answer);
  }
  source_free(&source);
  memory_free(text.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Span rest = {(const char *)data, (const char *)data + size};
  Source parts[4];
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    const Span part = take_part(&rest);
    parts[i] = source_from_bytes("fuzz", part.begin, span_size(part));
  }
  PuzzleOption given[] = {
      {"range", parts[2].bytes, NULL}, {"costs", parts[3].bytes, NULL}, {"walls", "on", NULL}};
  const PuzzleOptions options = {given, parts[3].size > 0 ? COUNT_OF(given) : parts[2].size > 0};
  Error error;
  Puzzle *puzzle = puzzle_parse(NULL, &parts[0], &options, &error);
  if (!puzzle) { // graphs are read only on request
    puzzle = puzzle_parse(&dominating_set_frontend, &parts[0], &options, &error);
  }
  if (puzzle) {
    exercise(puzzle, &options, &parts[1]);
  }
  puzzle_free(puzzle);
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    source_free(&parts[i]);
  }
  return 0;
}
