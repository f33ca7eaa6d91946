// Finds a map's notation and reads it. docs/nullifier.md states the rules for doubtful input.
#include "frontends/nullifier/builder.h"

#include <string.h>

static bool has(Span text, char byte) {
  return memchr(text.begin, byte, span_size(text)) != NULL;
}

// The first row that is not blank decides, so that a stray comma further down is an error there.
static char find_separator(const Builder *builder, Span body) {
  Span first = body, rows = span_trim(body);
  span_take_line(&rows, &first);
  if (has(first, ',') || has(first, ';')) {
    return has(first, ',') ? ',' : ';';
  }
  if (has(body, '\t')) {
    // Tabs may also indent plain rows, whose cells then stand side by side.
    Span word;
    bool single = true;
    for (Span rest = body; single && span_take_word(&rest, &word);) {
      single = span_size(span_unquoted(word)) <= 1;
    }
    if (single || has(span_trim(first), '\t')) {
      return '\t';
    }
  }
  return builder->symbols.alphabet.digits && has(span_trim(first), ' ') ? ' ' : 0;
}

static bool read_fields(Builder *builder, Span row, char separator) {
  Span field;
  if (separator == ' ') {
    while (span_take_word(&row, &field)) {
      if (!builder_add_field(builder, field)) {
        return false;
      }
    }
    return true;
  }
  for (;;) {
    const char *next = memchr(row.begin, separator, span_size(row));
    if (!builder_add_field(builder, (Span){row.begin, next ? next : row.end})) {
      return false;
    }
    if (!next) {
      return true;
    }
    row.begin = next + 1;
  }
}

// Rows that only white space is lost from can be padded; where empty cells show, nothing was lost.
static bool read_rows(Builder *builder, Span body) {
  const char separator = find_separator(builder, body);
  const char empty = builder->symbols.alphabet.symbol[CELL_EMPTY];
  const bool shows_empty = builder->symbols.alphabet.digits || (empty != ' ' && has(body, empty));
  builder->notation.layout = separator ? LAYOUT_SPLIT : LAYOUT_PLAIN;
  builder->notation.separator = separator;
  builder->pads = !shows_empty && (separator == 0 || separator == '\t');
  const char *const first_row = body.begin;
  const char *gap = NULL;
  for (Span line; span_take_line(&body, &line);) {
    const Span trimmed = span_trim(line);
    if (line_is_comment(&builder->symbols, line)) {
      continue;
    }
    if (shows_empty ? line_is_void(line) : span_size(trimmed) == 0 && !builder->pads) {
      gap = builder->row_sizes.count > 0 ? line.begin : NULL;
      continue;
    }
    if (gap) {
      return FAIL_AT(builder->source, gap, builder->error,
                     "a blank line inside the map; a file holds one map, with no gaps");
    }
    const Span unquoted = span_unquoted(trimmed);
    const Span plain = builder->pads && unquoted.begin == trimmed.begin ? line : unquoted;
    if (!(separator ? read_fields(builder, line, separator)
                    : builder_add_characters(builder, plain)) ||
        !builder_end_row(builder, line.begin)) {
      return false;
    }
  }
  if (separator && builder->saw_blank && builder->saw_empty_symbol) {
    builder_warn(builder, first_row,
                 "blank cells, such as one after a trailing separator, were read as empty cells");
  }
  builder->notation.quote = 0; // a spreadsheet's quotes carry no meaning
  return true;
}

static bool expected(const Builder *builder, Span rest, const char *what) {
  rest = span_trim(rest);
  Span found = rest;
  span_take_line(&rest, &found);
  return FAIL_AT(builder->source, found.begin, builder->error, "expected %s, but found %s", what,
                 span_size(found) ? span_quote(found).text : "the end of the map");
}

// From just after a row's opening bracket.
static bool read_nested_row(Builder *builder, Span *rest) {
  const char *const opening = rest->begin - 1;
  Span row = {rest->begin, rest->begin};
  while (row.end < rest->end && *row.end != ']' && *row.end != '[') {
    row.end++;
  }
  if (row.end == rest->end || *row.end == '[') {
    return FAIL_AT(builder->source, opening, builder->error, "this row has no closing bracket");
  }
  if (span_size(row) == 0) {
    return FAIL_AT(builder->source, opening, builder->error, "this row has no cells");
  }
  rest->begin = row.end + 1;
  const bool digits = builder->symbols.alphabet.digits;
  const Span trimmed = span_trim(row);
  if (span_size(trimmed) > 0 && trimmed.end[-1] == ',' &&
      (digits || has(row, '"') || has(row, '\''))) {
    row.end = trimmed.end - 1; // an empty cell would have been written out
  }
  builder->notation.separator = digits && !has(row, ',') && has(trimmed, ' ') ? ' ' : ',';
  return read_fields(builder, row, builder->notation.separator) &&
         builder_end_row(builder, opening);
}

// From just after a row's opening quote.
static bool read_row_string(Builder *builder, Span *rest) {
  const char *const opening = rest->begin - 1;
  const char *const closing = memchr(rest->begin, *opening, span_size(*rest));
  if (!closing || closing == rest->begin) {
    return FAIL_AT(builder->source, opening, builder->error, "this row has no %s",
                   closing ? "cells" : "closing quote");
  }
  builder->notation.layout = LAYOUT_ROW_STRINGS;
  builder->notation.quote = *opening;
  rest->begin = closing + 1;
  return builder_add_characters(builder, (Span){opening + 1, closing}) &&
         builder_end_row(builder, opening);
}

// Whether the first bracket holds rows, and is not itself the first of several rows.
static bool has_outer_brackets(Span body) {
  span_take_text(&body, "[");
  const char *closing = memchr(body.begin, ']', span_size(body));
  const bool more_rows = closing && has((Span){closing, body.end}, '[');
  return span_take_text(&body, "[") ||
         (!more_rows && (span_take_text(&body, "\"") || span_take_text(&body, "'")));
}

static bool read_brackets(Builder *builder, Span body) {
  builder->notation.layout = LAYOUT_NESTED;
  builder->notation.one_line = !has(span_trim(body), '\n');
  const bool outer = has_outer_brackets(body) && span_take_text(&body, "[");
  while (outer ? !span_take_text(&body, "]") : span_size(span_trim(body)) > 0) {
    const bool nested = span_take_text(&body, "[");
    if (!nested && !span_take_text(&body, "\"") && !span_take_text(&body, "'")) {
      return expected(builder, body, outer ? "a row or the closing bracket" : "a row");
    }
    if (!(nested ? read_nested_row(builder, &body) : read_row_string(builder, &body))) {
      return false;
    }
    span_take_text(&body, ",");
  }
  span_take_text(&body, ";");
  return span_size(span_trim(body)) == 0 || expected(builder, body, "nothing after the map");
}

// A title as wide as a plain map could be its first row, written in other symbols.
static bool check_title(Builder *builder, Span title) {
  title = span_trim(title);
  int64_t width = 0;
  for (const char *at = title.begin; at < title.end; at++) {
    width += !byte_continues_character(*at);
  }
  if (builder->notation.layout != LAYOUT_PLAIN || width != builder->width) {
    return true;
  }
  const char empty = builder->symbols.alphabet.symbol[CELL_EMPTY];
  if (empty != ' ' && !builder->symbols.alphabet.digits && has(title, empty)) {
    return builder_add_characters(builder, title);
  }
  builder_warn(builder, title.begin,
               "this line was taken for a title, although it is as wide as the map");
  return true;
}

// A row that starts with a blocked cell and a blank one, and has a slip, looks like a comment.
static void check_comments(const Builder *builder, Span text) {
  for (Span line; builder->notation.layout == LAYOUT_PLAIN && span_take_line(&text, &line);) {
    const char empty = (char)(builder->pads ? ' ' : builder->symbols.alphabet.symbol[CELL_EMPTY]);
    if (span_size(line) == (size_t)builder->width && line_is_comment(&builder->symbols, line) &&
        has(line, empty)) {
      builder_warn(builder, line.begin,
                   "this line was taken for a comment, although it is as wide as the map");
    }
  }
}

// "e . e" is five cells by the rules, but was probably meant as three.
static void check_spacing(const Builder *builder, const Grid *grid, Span body) {
  bool alternates =
      grid->notation.layout == LAYOUT_PLAIN && grid->width > 2 && builder->saw_empty_symbol;
  for (Span line, rest = body; alternates && span_take_line(&rest, &line);) {
    line = span_trim(line);
    for (size_t i = 1; i < span_size(line); i += 2) {
      alternates &= line.begin[i] == ' ';
    }
  }
  if (alternates) {
    builder_warn(builder, body.begin,
                 "the spaces between the symbols were read as empty cells; "
                 "if they only separate cells, remove them");
  }
}

bool grid_read(Grid *grid, const Source *source, const GridRules *rules, Error *error) {
  if (source->binary) {
    return FAIL_AT(source, source->bytes, error, "this is not a text file");
  }
  const Span text = source_json_array(source, "grid");
  Builder builder = {.source = source,
                     .rules = rules,
                     .error = error,
                     .symbols =
                         symbols_of(rules->alphabet ? *rules->alphabet : alphabet_guess(text))};
  Span title;
  const Span body = map_body(&builder.symbols, text, &title);
  bool read;
  if (span_size(body) == 0) {
    // Where everything looks like a title, the first odd symbol is the likely cause.
    const Span all = span_trim(text);
    read = (span_size(all) == 0 || builder_add_characters(&builder, all)) &&
           FAIL_AT(source, source->bytes, error, "there is no map here");
  } else if (span_starts_with(span_trim(body), "[")) {
    read = read_brackets(&builder, body);
  } else {
    read = read_rows(&builder, body);
  }
  read = read &&
         (builder.width > 0 || FAIL_AT(source, body.begin, error, "the map has no cells")) &&
         (!title.begin || check_title(&builder, title));
  if (read) {
    builder_finish(&builder, grid);
    check_comments(&builder, text);
    check_spacing(&builder, grid, body);
  }
  builder_free(&builder);
  return read;
}

bool grid_read_marked(Grid *grid, const Source *source, const Alphabet *first,
                      const Alphabet *second, Error *error) {
  Error complaint, unheard;
  if (grid_read(grid, source, &(GridRules){.alphabet = first, .with_nullifiers = true},
                &complaint) ||
      grid_read(grid, source, &(GridRules){.alphabet = second, .with_nullifiers = true},
                &unheard)) {
    return true;
  }
  *error = complaint;
  return false;
}
