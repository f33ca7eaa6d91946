// Reads a header in two walks: the first finds where each field stands, the second parses them.
// Keys that it does not know, and comments that users add, are passed over.
#include "driver/emit/header.h"

#include "base/output.h"

#define HEXADECIMAL "0123456789ABCDEFabcdef"

typedef enum {
  FIELD_FORMAT,
  FIELD_OPTIONS,
  FIELD_STEP,
  FIELD_CONSTANT,
  FIELD_AT_MOST,
  FIELD_AT_LEAST,
  FIELD_LIMIT,
  FIELD_OFFSET,
  FIELD_OPTIMUM,
  FIELD_EXPECTED,
  FIELD_VARIABLE_COUNT,
  FIELD_PUZZLE,
  FIELD_TEXT,
  FIELD_FORCED,
  FIELD_VARIABLES,
  FIELD_AUXILIARY,
  FIELD_CHECKSUM,
  FIELD_PUZZLE_OPTIONS, // all of them, each under its own name
  FIELD_COUNT,
} HeaderField;

static const char *key_of(HeaderField field) {
  static const char *const keys[FIELD_PUZZLE_OPTIONS] = {
      "format", "options", "step",      "constant",  "at-most",        "at-least",
      "limit",  "offset",  "optimum",   "expected",  "variable-count", "puzzle",
      "text",   "forced",  "variables", "auxiliary", "checksum"};
  return keys[field];
}

typedef struct {
  const Source *source;
  int64_t version;
  Span lines;               // after the mark, up to and with the checksum
  Span fields[FIELD_COUNT]; // from a field's first line to its last; zeroed if it is absent
} HeaderReader;

// What follows a comment mark and one space; empty if the line is no such comment.
static Span comment_text(Span line) {
  line = span_trim(line);
  const bool comment = span_size(line) > 2 && line.begin[1] == ' ' && strchr("c\\*", *line.begin);
  return (Span){comment ? line.begin + 2 : line.end, line.end};
}

static bool field_value(Span line, const char *key, Span *value) {
  const Span text = comment_text(line);
  const size_t size = strlen(key);
  if (span_size(text) <= size || text.begin[size] != ':' || !span_starts_with(text, key)) {
    return false;
  }
  *value = span_trim((Span){text.begin + size + 1, text.end});
  return true;
}

static bool take_value(Span *lines, const char *key, Span *value) {
  for (Span line; span_take_line(lines, &line);) {
    if (field_value(line, key, value)) {
      return true;
    }
  }
  return false;
}

bool header_take_entry(HeaderList *list, Span *label, Span *item) {
  while (!span_take_word(&list->words, label)) {
    if (!take_value(&list->lines, list->key, &list->words)) {
      return false;
    }
  }
  const char *sign = memchr(label->begin, '=', span_size(*label));
  *item = (Span){sign ? sign + 1 : label->begin, label->end};
  label->end = sign ? sign : label->end;
  return true;
}

static bool find_mark(HeaderReader *reader, Error *error) {
  const Source *source = reader->source;
  reader->lines = source_span(source);
  for (Span line; !source->binary && span_take_line(&reader->lines, &line);) {
    Span text = comment_text(line);
    if (span_take_text(&text, HEADER_MARK) && span_take_integer(&text, &reader->version)) {
      return (reader->version >= 1 && reader->version <= HEADER_VERSION) ||
             FAIL_AT(source, line.begin, error,
                     "this model's header is of version %lld; this gridc reads up to version %d",
                     (long long)reader->version, HEADER_VERSION);
    }
  }
  return FAIL_AT(source, source->bytes, error,
                 "no header: the model must come from gridc emit, without --no-comments, and be "
                 "named before the answer");
}

static HeaderField field_of(const HeaderReader *reader, Span line) {
  Span value;
  for (HeaderField field = 0; field < FIELD_PUZZLE_OPTIONS; field++) {
    if (field_value(line, key_of(field), &value)) {
      const bool is_newer =
          field == FIELD_STEP || field == FIELD_CONSTANT || field == FIELD_AT_LEAST;
      return is_newer && reader->version == 1 ? FIELD_COUNT : field;
    }
  }
  for (size_t i = 0; frontend_option_at(i); i++) {
    if (field_value(line, frontend_option_at(i)->name, &value)) {
      return FIELD_PUZZLE_OPTIONS;
    }
  }
  return FIELD_COUNT;
}

static bool find_fields(HeaderReader *reader, Error *error) {
  for (Span rest = reader->lines, line; span_take_line(&rest, &line);) {
    const HeaderField field = field_of(reader, line);
    if (field < FIELD_COUNT) {
      Span *const lines = &reader->fields[field];
      *lines = (Span){lines->begin ? lines->begin : line.begin, line.end};
    }
    if (field == FIELD_CHECKSUM) {
      reader->lines.end = line.end;
      return true;
    }
  }
  return FAIL_AT(reader->source, reader->lines.end, error,
                 "the header is cut short: it ends before its checksum");
}

static bool single_value(const HeaderReader *reader, HeaderField field, Span *value, Error *error) {
  Span lines = reader->fields[field];
  if (!take_value(&lines, key_of(field), value)) {
    return FAIL_AT(reader->source, reader->fields[FIELD_CHECKSUM].begin, error,
                   "the header lacks '%s:'", key_of(field));
  }
  return lines.begin == lines.end ||
         FAIL_AT(reader->source, value->begin, error, "the header has '%s:' twice", key_of(field));
}

static bool refuse_value(const HeaderReader *reader, HeaderField field, Span value, Error *error) {
  return FAIL_AT(reader->source, value.begin, error, "%s is no value for '%s:'",
                 span_quote(value).text, key_of(field));
}

// Reads an objective in the units of `scale`. Only a limit may lie below every cost.
static bool read_cost(const HeaderReader *reader, HeaderField field, const Scale *scale, Cost *cost,
                      Error *error) {
  Span value;
  if (!single_value(reader, field, &value, error)) {
    return false;
  }
  const bool is_limit = field == FIELD_AT_MOST || field == FIELD_AT_LEAST || field == FIELD_LIMIT;
  if ((is_limit || field == FIELD_OPTIMUM) && span_equals(value, "none")) {
    *cost = COST_INFINITE;
    return true;
  }
  Decimal number;
  if (!decimal_parse(value, &number) || decimal_places(number) > scale->places) {
    return refuse_value(reader, field, value, error);
  }
  *cost = scale_cost(scale, number);
  return *cost >= 0 || is_limit || field == FIELD_CONSTANT ||
         refuse_value(reader, field, value, error);
}

static bool read_scale(const HeaderReader *reader, Scale *scale, Error *error) {
  Span value;
  Decimal step;
  if (!single_value(reader, FIELD_STEP, &value, error)) {
    return false;
  }
  if (!decimal_parse(value, &step) || llabs(step.digits) != 1 || step.exponent > 0 ||
      decimal_places(step) > DECIMAL_MOST_PLACES) {
    return refuse_value(reader, FIELD_STEP, value, error);
  }
  *scale = (Scale){decimal_places(step), .maximises = step.digits < 0};
  return read_cost(reader, FIELD_CONSTANT, &(Scale){.places = scale->places}, &scale->constant,
                   error);
}

static bool read_claim(const HeaderReader *reader, const Scale *scale, ModelClaim *claim,
                       Error *error) {
  claim->optimum = OPTIMUM_UNKNOWN;
  return read_cost(reader, scale->maximises ? FIELD_AT_LEAST : FIELD_AT_MOST, scale,
                   &claim->at_most, error) &&
         read_cost(reader, FIELD_LIMIT, scale, &claim->limit, error) &&
         read_cost(reader, FIELD_OFFSET, &(Scale){0}, &claim->offset, error) &&
         (!reader->fields[FIELD_OPTIMUM].begin ||
          read_cost(reader, FIELD_OPTIMUM, scale, &claim->optimum, error));
}

static bool read_kinds(const HeaderReader *reader, Header *header, Error *error) {
  Span format, puzzle;
  if (!single_value(reader, FIELD_FORMAT, &format, error) ||
      !single_value(reader, FIELD_PUZZLE, &puzzle, error)) {
    return false;
  }
  for (size_t i = 0; format_at(i); i++) {
    header->format = span_equals(format, format_at(i)->name) ? format_at(i) : header->format;
  }
  for (size_t i = 0; frontend_at(i); i++) {
    header->frontend =
        span_equals(puzzle, frontend_at(i)->name) ? frontend_at(i) : header->frontend;
  }
  const Span unknown = header->format ? puzzle : format;
  return (header->format && header->frontend) ||
         FAIL_AT(reader->source, unknown.begin, error, "unknown %s %s",
                 header->format ? "puzzle" : "format", span_quote(unknown).text);
}

// Returns where the piece is malformed, or NULL.
static const char *unquote_piece(Span piece, FILE *out) {
  if (span_size(piece) < 2 || *piece.begin != '|' || !strchr("|+", piece.end[-1])) {
    return piece.begin;
  }
  for (const char *at = piece.begin + 1; at < piece.end - 1; at++) {
    if (*at != '%') {
      putc_unlocked(*at, out);
    } else if (is_one_of(at[1], HEXADECIMAL) && is_one_of(at[2], HEXADECIMAL)) {
      putc_unlocked((int)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16), out);
      at += 2;
    } else {
      return at;
    }
  }
  fputs(piece.end[-1] == '|' ? "\n" : "", out);
  return NULL;
}

// Fills `text` even if it fails.
static bool read_quoted(const HeaderReader *reader, HeaderField field, const char *key,
                        Capture *text, Error *error) {
  const char *fault = NULL;
  capture_open(text);
  for (Span lines = reader->fields[field], piece; !fault && take_value(&lines, key, &piece);) {
    fault = unquote_piece(piece, text->stream);
  }
  capture_close(text);
  return !fault || FAIL_AT(reader->source, fault, error,
                           "expected text between '|' and '|' or '+', with '%%' only before two "
                           "hexadecimal digits");
}

static bool read_puzzle(const HeaderReader *reader, Header *header, Error *error) {
  Capture text;
  bool fine = read_quoted(reader, FIELD_TEXT, key_of(FIELD_TEXT), &text, error);
  header->puzzle = source_from_bytes("its puzzle", text.text, text.size);
  memory_free(text.text);
  const Option *option;
  for (size_t i = 0; fine && (option = frontend_option_at(i)); i++) {
    fine = read_quoted(reader, FIELD_PUZZLE_OPTIONS, option->name, &text, error);
    for (size_t at = 0; fine && at < text.size; at += strlen(text.text + at) + 1) {
      puzzle_options_add(&header->options, option, text.text + at, NULL);
    }
    memory_free(text.text);
  }
  return fine;
}

static HeaderList list_of(const HeaderReader *reader, HeaderField field) {
  return (HeaderList){reader->fields[field], .key = key_of(field)};
}

static Assist assist_among(HeaderList options) {
  for (Span name, value; header_take_entry(&options, &name, &value);) {
    for (Assist assist = ASSIST_NONE; assist <= ASSIST_BOUNDS; assist++) {
      if (span_equals(name, "assist") && span_equals(value, assist_name(assist))) {
        return assist;
      }
    }
  }
  return ASSIST_NONE;
}

static bool checksum_matches(const HeaderReader *reader, const Format *format) {
  uint32_t checksum = reader_checksum(format, reader->source);
  Span rest = reader->lines, line = rest, stated;
  while (span_take_line(&rest, &line) && rest.begin < rest.end) {
    if (field_of(reader, line) < FIELD_COUNT) {
      checksum = header_sum_field(checksum, comment_text(line));
    }
  }
  char text[9];
  snprintf(text, sizeof text, "%08x", checksum);
  return field_value(line, key_of(FIELD_CHECKSUM), &stated) && span_equals(stated, text);
}

bool header_read(Header *header, const Source *model, Error *error) {
  *header = (Header){0};
  HeaderReader reader = {.source = model};
  if (!find_mark(&reader, error) || !find_fields(&reader, error) ||
      !read_kinds(&reader, header, error) ||
      (reader.version > 1 && !read_scale(&reader, &header->scale, error)) ||
      !read_claim(&reader, &header->scale, &header->claim, error) ||
      !read_cost(&reader, FIELD_VARIABLE_COUNT, &(Scale){0}, &header->variable_count, error) ||
      !read_puzzle(&reader, header, error)) {
    return false;
  }
  header->forced = list_of(&reader, FIELD_FORCED);
  header->variables = list_of(&reader, FIELD_VARIABLES);
  header->auxiliary = list_of(&reader, FIELD_AUXILIARY);
  header->assist = assist_among(list_of(&reader, FIELD_OPTIONS));
  header->edited = !checksum_matches(&reader, header->format);
  return true;
}

void header_free(Header *header) {
  source_free(&header->puzzle);
  puzzle_options_free(&header->options);
  *header = (Header){0};
}
