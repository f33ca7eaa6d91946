// Tables in brackets, as the puzzle's statement, JSON, Python and numpy write them.
#include "frontends/table/lines.h"

#include <string.h>

static bool expected(const CellTable *table, Span rest, const char *what, Error *error) {
  rest = span_trim(rest);
  Span found = rest;
  span_take_line(&rest, &found);
  return FAIL_AT(table->source, found.begin, error, "expected %s, but found %s", what,
                 span_size(found) ? span_quote(found).text : "the end");
}

// From just after a row's opening bracket.
static bool read_nested_row(CellTable *table, Span *rest, Error *error) {
  Span row = {rest->begin, rest->begin};
  while (row.end < rest->end && *row.end != ']' && *row.end != '[') {
    row.end++;
  }
  const bool closed = row.end < rest->end && *row.end == ']';
  if (!closed || span_size(row) == 0) {
    return FAIL_AT(table->source, row.begin - 1, error, "this row has no %s",
                   closed ? "cells" : "closing bracket");
  }
  rest->begin = row.end + 1;
  const Span trimmed = span_trim(row);
  const bool spells_out = table->rules->numbers || span_has(row, '"') || span_has(row, '\'');
  if (spells_out && span_size(trimmed) > 0 && trimmed.end[-1] == ',') {
    row.end = trimmed.end - 1; // an empty cell would have been written out
  }
  const bool spaced = spells_out && !span_has(row, ',') && line_cell_count(row, ' ') > 1;
  table->style.separator = spaced ? ' ' : ',';
  return cell_table_add_row(table, row, table->style.separator, error);
}

// From just after a row's opening quote.
static bool read_row_string(CellTable *table, Span *rest, Error *error) {
  const char *const opening = rest->begin - 1;
  const char *const closing = memchr(rest->begin, *opening, span_size(*rest));
  if (!closing || closing == rest->begin) {
    return FAIL_AT(table->source, opening, error, "this row has no %s",
                   closing ? "cells" : "closing quote");
  }
  table->style.form = TABLE_ROW_STRINGS;
  table->style.quote = *opening;
  rest->begin = closing + 1;
  return cell_table_add_row(table, (Span){opening + 1, closing}, 0, error);
}

// Whether the first bracket holds rows, and is not itself the first of several rows.
static bool has_outer_brackets(Span body) {
  span_take_text(&body, "[");
  const char *closing = memchr(body.begin, ']', span_size(body));
  const bool more_rows = closing && span_has((Span){closing, body.end}, '[');
  return span_take_text(&body, "[") ||
         (!more_rows && (span_take_text(&body, "\"") || span_take_text(&body, "'")));
}

// What closes `array([...], dtype=int)`.
static void take_end_of_call(Span *rest) {
  Span after = *rest;
  if (span_take_text(&after, ")") || (span_take_text(&after, ",") && !span_has(after, '['))) {
    const char *closing = memrchr(rest->begin, ')', span_size(*rest));
    rest->begin = closing ? closing + 1 : rest->begin;
  }
}

bool cell_table_read_brackets(CellTable *table, Span body, Error *error) {
  const Span lead = {body.begin, memchr(body.begin, '[', span_size(body))};
  body.begin = lead.end;
  table->style.form = TABLE_NESTED;
  table->style.one_line = !span_has(span_trim(body), '\n');
  const bool outer = has_outer_brackets(body) && span_take_text(&body, "[");
  while (outer ? !span_take_text(&body, "]") : span_size(span_trim(body)) > 0) {
    const bool nested = span_take_text(&body, "[");
    if (!nested && !span_take_text(&body, "\"") && !span_take_text(&body, "'")) {
      return expected(table, body, outer ? "a row or the closing bracket" : "a row", error);
    }
    if (!(nested ? read_nested_row : read_row_string)(table, &body, error)) {
      return false;
    }
    span_take_text(&body, ",");
  }
  if (span_has(lead, '(')) {
    take_end_of_call(&body);
  }
  span_take_text(&body, ";");
  return span_size(span_trim(body)) == 0 ||
         expected(table, body, "nothing after the last bracket", error);
}
