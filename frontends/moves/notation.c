// Reads moves as people save them: in any case, on one line or many, with commas, quotes or
// brackets, or under a title. A word that begins like a move but
// is none is always an error, so that a slip is never taken for a title.
#include "frontends/moves/notation.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const Option option_horizon = {
    .name = "horizon",
    .kind = OPTION_TEXT,
    .value_name = "H",
    .help = "saws, route: the most moves that an answer may take (200 for saws, else no limit)"};

bool moves_read_horizon(const PuzzleOptions *options, int32_t most, Cost *horizon, Error *error) {
  const char *text = puzzle_options_text(options, &option_horizon);
  Span rest = span_of(text != NULL ? text : "");
  return text == NULL ||
         (span_take_integer(&rest, horizon) && span_size(rest) == 0 && *horizon >= 0 &&
          *horizon <= most) ||
         FAIL(error, ERROR_INPUT, "--horizon must be a whole number from 0 to %d, not %s", most,
              span_quote(span_of(text)).text);
}

static bool is_separator(char letter) {
  return isspace((unsigned char)letter) || (letter != '\0' && strchr(",;|\"'[]", letter) != NULL);
}

static bool take_word(Span *rest, Span *word) {
  while (rest->begin < rest->end && is_separator(*rest->begin)) {
    rest->begin++;
  }
  word->begin = rest->begin;
  while (rest->begin < rest->end && !is_separator(*rest->begin)) {
    rest->begin++;
  }
  word->end = rest->begin;
  return span_size(*word) > 0;
}

static bool begins_like_move(Span word) {
  for (Move move = 0; move < MOVE_COUNT; move++) {
    if (strncasecmp(word.begin, move_name(move), MIN(span_size(word), 2)) == 0 &&
        span_size(word) <= strlen(move_name(move)) + 1) {
      return true;
    }
  }
  return false;
}

static bool is_title(Span line) {
  int32_t words = 0, moves = 0;
  for (Span word; take_word(&line, &word); words++) {
    moves += begins_like_move(word);
  }
  return 2 * moves < words;
}

static bool read_line(const Source *source, Span line, int32_t most, Answer *answer, Error *error) {
  for (Span word; take_word(&line, &word);) {
    Move move;
    if (*word.begin == '#' || span_starts_with(word, "//")) {
      break;
    }
    if (answer->count == most) {
      return FAIL_AT(source, word.begin, error, "more than the limit of %d moves", answer->count);
    }
    if (move_named(word, &move)) {
      vec_push(answer, (int32_t)move);
    } else if (answer->count > 0 || word.end[-1] != ':') { // a label may lead
      return FAIL_AT(source, word.begin, error, "%s is not UP, DOWN, LEFT, RIGHT or WAIT",
                     span_quote(word).text);
    }
  }
  return true;
}

bool moves_read(const Source *source, int32_t most, Answer *answer, Notes *notes, Error *error) {
  *answer = (Answer){0};
  Span rest = source_span(source), line, title = {0};
  bool read = true;
  while (read && span_take_line(&rest, &line)) {
    Span from_first = line, first;
    const bool starts_with_move = take_word(&from_first, &first) && move_named(first, &(Move){0});
    if (answer->count == 0 && !starts_with_move && is_title(line)) {
      title = line;
      notes_skip(notes, source, line, "a title");
    } else {
      read = read_line(source, line, most, answer, error);
    }
  }
  if (read && answer->count == 0 && title.begin != NULL) {
    read = read_line(source, title, most, answer, error); // a title of nothing is a mistake
  }
  if (!read) {
    vec_free(answer);
  }
  return read;
}

void moves_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  (void)puzzle;
  (void)colour;
  for (int32_t i = 0; i < answer->count; i++) {
    fprintf(out, "%s%s", i > 0 ? " " : "", move_name((Move)answer->at[i]));
  }
  fputc('\n', out);
}

void moves_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  (void)puzzle;
  json_t *moves = answer != NULL ? json_array() : json_null();
  for (int32_t i = 0; answer != NULL && i < answer->count; i++) {
    json_array_append_new(moves, json_string(move_name((Move)answer->at[i])));
  }
  json_object_set_new(result, MOVES_KEY, moves);
}
