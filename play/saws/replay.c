// The record is checked line by line, so that the page's script can trust it, and then goes into
// the page as it is.
#include "play/saws/replay.h"

#include "play/saws/chronicle.h"

#include <string.h>

static const unsigned char page[] = {
#include "play/saws/replay/page.html.inc"
};
static const unsigned char style[] = {
#include "play/saws/replay/page.css.inc"
};
static const unsigned char script[] = {
#include "play/saws/replay/page.js.inc"
};

typedef struct {
  json_int_t least, most;
} FieldRange;

// A unit that fell lies just off the board.
static const FieldRange unit_ranges[] = {
    {-1, SAWS_WIDTH}, {-1, SAWS_HEIGHT}, {0, INT32_MAX}, {0, INT32_MAX}};
static const FieldRange saw_ranges[] = {
    {0, SAWS_WIDTH - 1}, {0, SAWS_HEIGHT - 1}, {-1, 1}, {-1, 1}};

static bool in_range(const json_t *value, FieldRange range) {
  return json_is_integer(value) && json_integer_value(value) >= range.least &&
         json_integer_value(value) <= range.most;
}

// Whether each element of the list is an array of `width` integers in their ranges.
static bool holds_rows(const json_t *list, const FieldRange *ranges, size_t width) {
  bool fits = json_is_array(list);
  for (size_t i = 0; fits && i < json_array_size(list); i++) {
    const json_t *row = json_array_get(list, i);
    fits = json_array_size(row) == width;
    for (size_t column = 0; fits && column < width; column++) {
      fits = in_range(json_array_get(row, column), ranges[column]);
    }
  }
  return fits;
}

// Each of these returns what is wrong with a line, or NULL.

static const char *header_fault(json_t *line) {
  const char *format, *names[SAWS_SIDES];
  json_int_t version;
  if (json_unpack(line, "{s:s,s:I}", "format", &format, "version", &version) != 0 ||
      strcmp(format, RECORD_FORMAT) != 0 || version < 1) {
    return "not the record of a saws match; --record makes one";
  }
  if (version > RECORD_VERSION) {
    return "this record's version is newer than this gridc";
  }
  if (json_unpack(line, "{s:[ss!]}", "bots", &names[0], &names[1]) != 0) {
    return "\"bots\" must be two names";
  }
  const json_t *map = json_object_get(line, "map");
  bool fits = json_array_size(map) == SAWS_HEIGHT;
  for (size_t y = 0; fits && y < SAWS_HEIGHT; y++) {
    const char *row = json_string_value(json_array_get(map, y));
    fits = row && strspn(row, ".#") == SAWS_WIDTH && row[SAWS_WIDTH] == '\0';
  }
  return fits ? NULL : "\"map\" must be 11 rows of 20 cells, each . or #";
}

static const char *frame_fault(const json_t *line, json_int_t *last_tick) {
  const json_t *tick = json_object_get(line, "tick"), *units = json_object_get(line, "units");
  const json_t *coins = json_object_get(line, "coins"), *saws = json_object_get(line, "saws");
  if (!in_range(tick, (FieldRange){*last_tick + 1, RECORD_MAX_TICKS})) {
    return "\"tick\" must rise from line to line, from 0 to at most 40000";
  }
  *last_tick = json_integer_value(tick);
  if (json_array_size(units) != SAWS_SIDES || !holds_rows(units, unit_ranges, 4)) {
    return "\"units\" must be two of [x, y, points, lives]";
  }
  if (json_array_size(coins) != SAWS_COINS || !holds_rows(coins, saw_ranges, 2)) {
    return "\"coins\" must be two of [x, y] on the board";
  }
  if (saws && (json_array_size(saws) > SAWS_MAX_SAWS || !holds_rows(saws, saw_ranges, 4))) {
    return "\"saws\" must be a list of [x, y, dx, dy] on the board";
  }
  return NULL;
}

static const char *outcome_fault(const json_t *line) {
  const json_t *winner = json_object_get(line, "winner"), *losses = json_object_get(line, "losses");
  const FieldRange sides = {0, SAWS_SIDES - 1};
  bool fits = (json_is_null(winner) || in_range(winner, sides)) && json_is_array(losses);
  for (size_t i = 0; fits && i < json_array_size(losses); i++) {
    const json_t *loss = json_array_get(losses, i);
    fits = in_range(json_object_get(loss, "side"), sides) &&
           in_range(json_object_get(loss, "tick"), (FieldRange){0, RECORD_MAX_TICKS}) &&
           json_is_string(json_object_get(loss, "cause"));
  }
  return fits ? NULL : "expected a \"tick\", or the outcome with its \"winner\" and \"losses\"";
}

typedef struct {
  bool begun, ended;
  json_int_t last_tick;
} RecordReading;

static const char *line_fault(Span text, RecordReading *progress) {
  if (span_size(text) > SAWS_MAX_MESSAGE) {
    return "this line is longer than the limit of 1 MB";
  }
  if (progress->ended) {
    return "nothing may follow the outcome";
  }
  json_t *line = json_loadb(text.begin, span_size(text), JSON_REJECT_DUPLICATES, NULL);
  const bool is_frame = json_object_get(line, "tick") != NULL;
  const char *fault = !progress->begun ? header_fault(line)
                      : !line          ? "this line is not one JSON object"
                      : is_frame       ? frame_fault(line, &progress->last_tick)
                                       : outcome_fault(line);
  progress->ended = progress->begun && !is_frame;
  progress->begun = true;
  json_decref(line);
  return fault;
}

static bool check_record(const Source *record, Error *error) {
  RecordReading progress = {.last_tick = -1};
  Span rest = source_span(record), line;
  while (span_take_line(&rest, &line)) {
    const char *fault = span_size(span_trim(line)) > 0 ? line_fault(line, &progress) : NULL;
    if (fault) {
      return FAIL_AT(record, line.begin, error, "%s", fault);
    }
  }
  return progress.last_tick >= 0 ||
         FAIL_AT(record, rest.end, error, "the record holds no tick of a saws match");
}

bool replay_write_html(const Source *record, FILE *out, Error *error) {
  if (!check_record(record, error)) {
    return false;
  }
  fprintf(out, "%s<style>\n%s</style>\n<script id=\"record\" type=\"application/jsonl\">\n",
          (const char *)page, (const char *)style);
  // In JSON a < can stand only in a string, where this escape keeps it from ending the script.
  for (const char *at = record->bytes; at < record->bytes + record->size; at++) {
    if (*at == '<') {
      fputs("\\u003c", out);
    } else {
      fputc(*at, out);
    }
  }
  fprintf(out, "</script>\n<script>\n%s</script>\n", (const char *)script);
  return true;
}
