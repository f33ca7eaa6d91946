// Whatever stands above the header is a title. Below it, `#` starts a comment.
#include "frontends/centaur/text.h"

#include "frontends/centaur/notation.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { TEXT_VERSION = 1, PAIRS_PER_LINE = 4 };

static const char DIGITS[] = "0123456789abcdef";

// What a spreadsheet or a tidy hand puts around and between symbols.
static bool is_filler(char symbol) {
  return symbol == ' ' || symbol == '\t' || symbol == ',' || symbol == ';' || symbol == '"';
}

// The line less its comment and the filler around it.
static Span content_of(Span line) {
  const char *comment = memchr(line.begin, '#', span_size(line));
  line.end = comment ? comment : line.end;
  while (line.begin < line.end && is_filler(*line.begin)) {
    line.begin++;
  }
  while (line.begin < line.end && is_filler(line.end[-1])) {
    line.end--;
  }
  return line;
}

// The next line that holds anything.
static bool take_content(Span *rest, Span *content) {
  Span line;
  while (span_take_line(rest, &line)) {
    *content = content_of(line);
    if (span_size(*content) > 0) {
      return true;
    }
  }
  return false;
}

static bool take_size(Span *line, int64_t *width, int64_t *height) {
  return span_take_integer(line, width) &&
         (span_take_text(line, "x") || span_take_text(line, "\u00d7")) &&
         span_take_integer(line, height);
}

// Takes lines up to the header, and leaves in `header` what follows its first word. Failing one
// with a size, the first line that starts with the word is a header too, if a malformed one.
static bool take_header(Span *rest, Span *header) {
  bool found = false;
  Span line, word;
  while (take_content(rest, &line)) {
    if (!span_take_text(&line, "centaur")) {
      continue;
    }
    const Span tail = line = content_of(line);
    int64_t width, height;
    if (take_size(&line, &width, &height)) {
      *header = tail;
      return true;
    }
    line = tail;
    if (!found && (!span_take_word(&line, &word) || isdigit((unsigned char)*word.begin))) {
      *header = tail;
      found = true;
    }
  }
  return found;
}

bool text_recognise(const Source *source) {
  Span rest = source_span(source), header;
  return take_header(&rest, &header);
}

// `header` keeps what follows the size and the version.
static bool read_header(const Source *source, Span *header, Point *size, Error *error) {
  const char *at = header->begin;
  int64_t width, height, version = TEXT_VERSION;
  if (!take_size(header, &width, &height)) {
    return FAIL_AT(source, at, error, "expected the farm's size, as in 'centaur 5x5'");
  }
  if (span_take_text(header, "version")) {
    span_take_text(header, "=");
    if (!span_take_integer(header, &version) || version < 1) {
      return FAIL_AT(source, header->begin, error, "expected a version number, from 1");
    }
  }
  if (version > TEXT_VERSION) {
    return FAIL_AT(source, at, error,
                   "this farm is in version %" PRId64 " of the format, and this gridc reads up to "
                   "version %d",
                   version, TEXT_VERSION);
  }
  Error cause;
  if (!farm_size_allowed(width, height, &cause)) {
    return FAIL_AT(source, at, error, "%s", cause.message);
  }
  *size = (Point){(int32_t)width, (int32_t)height};
  return true;
}

static bool read_hex_row(const Source *source, Span row, Farm *farm, int32_t y, Error *error) {
  int32_t count = 0;
  for (const char *at = row.begin; at < row.end; at++) {
    const int symbol = (unsigned char)*at;
    if (isxdigit(symbol)) {
      if (count < farm->width) {
        farm->open[y * farm->width + count] = (uint8_t)(symbol % 16 + 9 * (symbol > '9'));
      }
      count++;
    } else if (!is_filler(*at)) {
      return FAIL_AT(source, at, error, "expected a hex digit or a pair of fields, not %s",
                     span_quote((Span){at, row.end}).text);
    }
  }
  return count == farm->width ||
         FAIL_AT(source, row.begin, error, "this row has %d hex digit%s, but the farm is %d wide",
                 count, PLURAL(count), farm->width);
}

static bool read_hex(const Source *source, Span rest, Farm *farm, Error *error) {
  Span row = rest;
  for (int32_t y = 0; y < farm->height; y++) {
    const char *last_end = row.end;
    if (!take_content(&rest, &row)) {
      return FAIL_AT(source, last_end, error, "the farm ends after %d of its %d rows", y,
                     farm->height);
    }
    if (!read_hex_row(source, row, farm, y, error)) {
      return false;
    }
  }
  if (take_content(&rest, &row)) {
    return FAIL_AT(source, row.begin, error, "the farm's %d rows are followed by %s", farm->height,
                   span_quote(row).text);
  }
  farm_mirror(farm);
  return true;
}

static bool read_pairs(const Source *source, Span rest, Farm *farm, Error *error) {
  IntVec barriers = {0};
  const bool read = notation_read(farm, source, rest, ERROR_INPUT, &barriers, error);
  for (int32_t i = 0; i < barriers.count; i++) {
    farm_set_open(farm, barriers.at[i], false);
  }
  vec_free(&barriers);
  return read;
}

bool text_read(const Source *source, Farm *farm, TextForm *form, Notes *notes, Error *error) {
  Span rest = source_span(source), header, first;
  Point size;
  if (!take_header(&rest, &header)) {
    return FAIL_AT(source, source->bytes, error,
                   "expected a farm: a PNG, its base64 block, or text that starts 'centaur WxH'");
  }
  if (!read_header(source, &header, &size, error)) {
    return false;
  }
  notes_skip_above(notes, source, header.begin, NULL);
  const Span body = {header.begin, rest.end};
  rest = body;
  const bool pairs = !take_content(&rest, &first) || notation_start(first);
  *form = pairs ? TEXT_PAIRS : TEXT_HEX;
  *farm = farm_new(size.x, size.y, pairs);
  if (!(pairs ? read_pairs : read_hex)(source, body, farm, error)) {
    farm_free(farm);
    return false;
  }
  return true;
}

static void write_hex(const Farm *farm, FILE *out) {
  char *row = NEW(char, farm->width + 1);
  row[farm->width] = '\n';
  for (int32_t y = 0; y < farm->height; y++) {
    for (int32_t x = 0; x < farm->width; x++) {
      row[x] = DIGITS[farm->open[y * farm->width + x] % 16];
    }
    fwrite(row, 1, (size_t)farm->width + 1, out);
  }
  memory_free(row);
}

static void write_pairs(const Farm *farm, FILE *out) {
  int32_t count = 0;
  for (Passage passage = 0; passage < farm_field_count(farm) * FORWARD_COUNT; passage++) {
    if (!farm_is_open(farm, passage)) {
      fputs(count == 0 ? "" : count % PAIRS_PER_LINE == 0 ? ",\n" : ", ", out);
      fputs(notation_pair(farm, passage).text, out);
      count++;
    }
  }
  fputs(count == 0 ? "[]\n" : "\n", out);
}

void text_write(const Farm *farm, TextForm form, FILE *out) {
  fprintf(out, "centaur %dx%d\n", farm->width, farm->height);
  (form == TEXT_PAIRS ? write_pairs : write_hex)(farm, out);
}
