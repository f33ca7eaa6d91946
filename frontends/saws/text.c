// The text notation: `saws tick=T`, then the rows from y = 10 down. The board's size is fixed, so
// spaces, quotes and separators can be skipped wherever they stand without any risk of a misread.
#include "frontends/saws/position.h"

#include <ctype.h>

static bool is_filler(char letter) {
  return is_one_of(letter, " \t,;|\"'");
}

static bool is_cell(char letter) {
  return is_one_of(letter, ".#$Uu");
}

static Span skip_filler(Span span) {
  while (span.begin < span.end && is_filler(*span.begin)) {
    span.begin++;
  }
  return span;
}

// Takes `word` and any filler around it, if it is there.
static bool take(Span *rest, const char *word) {
  Span after = skip_filler(*rest);
  if (!span_take_text(&after, word)) {
    return false;
  }
  *rest = skip_filler(after);
  return true;
}

// Takes the `saws` of a header, but not that of a title.
static bool take_mark(Span *line) {
  if (!take(line, "saws")) {
    return false;
  }
  Span rest = *line;
  return (take(&rest, "tick") || take(&rest, "version")) &&
         (span_size(rest) == 0 || !isalpha((unsigned char)*rest.begin));
}

// Whether the line is a whole row with a coin or the unit, which no other puzzle has.
static bool is_telling_row(Span line) {
  if (span_size(line) != SAWS_WIDTH) {
    return false;
  }
  bool telling = false;
  for (const char *at = line.begin; at < line.end; at++) {
    if (!is_cell(*at)) {
      return false;
    }
    telling = telling || *at == '$' || *at == 'U';
  }
  return telling;
}

bool position_text_recognise(const Source *source) {
  Span rest = source_span(source), line;
  bool has_unit = false, has_coin = false;
  while (span_take_line(&rest, &line)) {
    if (is_telling_row(span_trim(line))) {
      has_unit = has_unit || span_find(line, "U") != NULL;
      has_coin = has_coin || span_find(line, "$") != NULL;
    } else if (take_mark(&line)) {
      return true;
    }
  }
  return has_unit && has_coin; // the header is missing, which the reader will say
}

// Takes `=N` after a key.
static bool take_value(Span *line, int64_t *value) {
  if (!take(line, "=")) {
    take(line, ":");
  }
  const bool taken = span_take_integer(line, value);
  *line = skip_filler(*line);
  return taken;
}

static bool read_header(const Source *source, Span line, Position *position, Error *error) {
  int64_t tick = -1, version = 0;
  while (span_size(line) > 0 && *line.begin != '#') {
    const char *at = line.begin;
    if (version == 0 && take(&line, "version")) {
      if (!take_value(&line, &version) || version != SAWS_TEXT_VERSION) {
        return FAIL_AT(source, at, error, "this gridc reads only version %d of saws positions",
                       SAWS_TEXT_VERSION);
      }
    } else if (tick < 0 && take(&line, "tick")) {
      if (!take_value(&line, &tick) || tick < 0 || tick >= SAWS_MAX_TICK) {
        return FAIL_AT(source, at, error, "the tick must be a whole number from 0 to %d",
                       SAWS_MAX_TICK - 1);
      }
    } else {
      return FAIL_AT(source, at, error, "unexpected %s in the line `saws tick=T`",
                     span_quote(line).text);
    }
  }
  if (tick < 0) {
    return FAIL_AT(source, line.begin, error, "the tick is missing: write `saws tick=T`");
  }
  position_set_tick(position, (int32_t)tick);
  return true;
}

// A comment starts with # or //, and has a word in it, which no row has.
static bool is_blank_or_comment(Span line) {
  line = skip_filler(line);
  if (!span_starts_with(line, "#")) {
    return span_size(line) == 0 || span_starts_with(line, "//");
  }
  for (const char *at = line.begin + 1; at + 1 < line.end; at++) {
    if (isalpha((unsigned char)at[0]) && isalpha((unsigned char)at[1]) && !is_cell(at[0])) {
      return true;
    }
  }
  return false;
}

static bool read_cell(const Source *source, const char *cell, Point at, SawsMessage *state,
                      Error *error) {
  state->floor[saws_tile(at)] = *cell != '#';
  if (*cell == '$') {
    state->coins[state->coin_count++] = at;
  } else if (toupper(*cell) == 'U') {
    if (state->you.lives > 0) {
      return FAIL_AT(source, cell, error, "a second unit: a position has one `U`");
    }
    state->you = (SawsUnit){.at = at, .lives = SAWS_LIVES};
  }
  return true;
}

static bool read_row(const Source *source, Span line, int32_t y, SawsMessage *state, Error *error) {
  int32_t x = 0;
  for (Span rest = skip_filler(line); span_size(rest) > 0; rest = skip_filler(rest), x++) {
    const char *cell = rest.begin;
    if (!is_cell(*cell)) {
      return FAIL_AT(source, cell, error,
                     "unknown cell at the start of %s: use . for floor, # for a gap, U for the "
                     "unit and $ for a coin",
                     span_quote(rest).text);
    }
    if (x == SAWS_WIDTH) {
      return FAIL_AT(source, cell, error, "this row has more than %d cells", SAWS_WIDTH);
    }
    if (!read_cell(source, cell, (Point){x, y}, state, error)) {
      return false;
    }
    rest.begin++;
  }
  return x == SAWS_WIDTH || FAIL_AT(source, line.end, error,
                                    "this row has %d cells, not %d (floor is `.`)", x, SAWS_WIDTH);
}

bool position_text_read(const Source *source, Position *position, Error *error) {
  Span rest = source_span(source), line;
  do {
    if (!span_take_line(&rest, &line)) {
      return FAIL_AT(source, source->bytes, error,
                     "expected the line `saws tick=T`, or the match generator's JSON");
    }
  } while (!take_mark(&line));
  const char *header = line.begin;
  notes_skip_above(&position->puzzle.notes, source, header, NULL);
  if (!read_header(source, line, position, error)) {
    return false;
  }
  int32_t rows = 0;
  while (span_take_line(&rest, &line)) {
    if (is_blank_or_comment(line)) {
      continue;
    }
    if (rows == SAWS_HEIGHT) {
      return FAIL_AT(source, line.begin, error, "%s follows the board's %d rows",
                     span_quote(line).text, SAWS_HEIGHT);
    }
    if (!read_row(source, line, SAWS_HEIGHT - ++rows, &position->state, error)) {
      return false;
    }
  }
  if (rows < SAWS_HEIGHT) {
    return FAIL_AT(source, rest.end, error, "the board has %d rows, not %d", rows, SAWS_HEIGHT);
  }
  return position->state.you.lives > 0 ||
         FAIL_AT(source, header, error, "the board has no unit: mark its tile with `U`");
}

void position_text_write(const Position *position, FILE *out) {
  char cells[SAWS_TILES];
  position_cells(position, cells);
  fprintf(out, "saws tick=%d\n", position_tick(position));
  position_print_cells(cells, "", out);
}
