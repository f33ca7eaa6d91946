// The rows below any text are read first. They show the table's form and width, by which the lines
// above are then judged: one that could be a damaged row is read as a row, so that its fault shows.
#include "frontends/table/lines.h"

#include "base/memory.h"

#include <string.h>

bool cell_table_take_cell(TableRow *rest, CellText *cell) {
  Span *const text = &rest->text;
  if (text->begin && rest->separator == ' ') {
    *text = span_trim(*text);
  }
  const bool may_be_blank = rest->separator != 0 && rest->separator != ' ';
  if (!text->begin || (text->begin == text->end && !may_be_blank)) {
    return false;
  }
  Span field = {text->begin, text->begin};
  if (rest->separator == 0) {
    field.end += MAX(span_character_size(*text), 1);
    text->begin = field.end;
  } else {
    if (field.end < text->end && (*field.end == '"' || *field.end == '\'')) {
      const char *closing = memchr(field.end + 1, *field.end, span_size(*text) - 1);
      field.end = closing ? closing : field.end;
    }
    while (field.end < text->end && *field.end != rest->separator &&
           (may_be_blank || (*field.end != '\t' && *field.end != '\n'))) {
      field.end++;
    }
    text->begin = field.end < text->end ? field.end + 1 : NULL;
  }
  if (span_size(field) == 1 && *field.begin > ' ') {
    *cell = (CellText){.text = field};
    return true;
  }
  const Span trimmed = span_trim(field), inside = span_unquoted(trimmed);
  const bool quoted = inside.begin != trimmed.begin;
  *cell = (CellText){.text = span_trim(inside), .quote = (char)(quoted ? *trimmed.begin : 0)};
  cell->spaced = span_size(quoted ? inside : field) > span_size(cell->text);
  return true;
}

bool cell_table_add_row(CellTable *table, Span text, char separator, Error *error) {
  const TableRow row = {text, line_cell_count(text, separator), separator};
  RESERVE(TableRow, table->rows, table->capacity, table->height + 1);
  table->rows[table->height++] = row;
  table->width = MAX(table->width, row.size);
  return (int64_t)MAX(table->width, 1) * table->height <= TABLE_MAX_CELLS ||
         FAIL_AT(table->source, text.begin, error, "the %s has more than the limit of %d cells",
                 table->rules->noun, TABLE_MAX_CELLS);
}

static Span first_line(Span text) {
  Span line = text = span_trim(text);
  span_take_line(&text, &line);
  return span_trim(line);
}

// The first row that is not blank decides, so that a stray comma further down is an error there.
static char find_separator(const CellTable *table, Span body) {
  const Span first = first_line(body);
  // Among amounts, a comma may be a decimal one.
  const int32_t amounts = table->rules->amounts_in_row;
  for (const char *separator = ";\t, "; amounts > 0 && *separator; separator++) {
    if (line_cell_count(first, *separator) == amounts) {
      return *separator;
    }
  }
  if (span_has(first, ';') || span_has(first, ',')) {
    return span_has(first, ';') ? ';' : ',';
  }
  if (span_has(body, '\t')) {
    // Tabs may also indent plain rows, whose cells then stand side by side.
    bool single = true;
    for (Span rest = body, word; single && span_take_word(&rest, &word);) {
      single = span_size(span_unquoted(word)) <= 1;
    }
    if (single || span_has(first, '\t')) {
      return '\t';
    }
  }
  const Span only = span_unquoted(first);
  const bool spelt_out =
      token_is_number(only) && strspn(only.begin, "0123456789") < span_size(only);
  return table->rules->numbers && (span_has(first, ' ') || spelt_out) ? ' ' : 0;
}

// Rows that only white space is lost from can be padded; where empty cells show, nothing was lost.
static bool read_lines(CellTable *table, Span body, Error *error) {
  const char separator = find_separator(table, body), empty = table->rules->empty;
  const bool shows_empty = table->rules->numbers || (empty != ' ' && span_has(body, empty));
  table->style = (TableStyle){separator ? TABLE_SPLIT : TABLE_PLAIN, .separator = separator};
  table->pads = !shows_empty && (separator == 0 || separator == '\t');
  const char *gap = NULL;
  for (Span line; span_take_line(&body, &line);) {
    const Span trimmed = span_trim(line), unquoted = span_unquoted(trimmed);
    if (line_is_comment(table, line)) {
      continue;
    }
    if (shows_empty ? line_is_void(line) : span_size(trimmed) == 0 && !table->pads) {
      // The height of a table of amounts is known, so a gap cannot join two unnoticed.
      gap = table->height > 0 && table->rules->amounts_in_row == 0 ? line.begin : NULL;
      continue;
    }
    if (gap) {
      return FAIL_AT(table->source, gap, error,
                     "a blank line inside the %s; a file holds one, with no gaps",
                     table->rules->noun);
    }
    const bool whole = separator || (table->pads && unquoted.begin == trimmed.begin);
    if (!cell_table_add_row(table, whole ? line : unquoted, separator, error)) {
      return false;
    }
  }
  return true;
}

// Code may stand before the brackets, as in `map = [[` or `array([[`.
static bool starts_brackets(Span line) {
  const char *bracket = memchr(line.begin, '[', span_size(line));
  const Span lead = span_trim((Span){line.begin, bracket ? bracket : line.begin});
  return bracket && (span_size(lead) == 0 || is_one_of(lead.end[-1], "(="));
}

static bool read_rows(CellTable *table, Span body, Error *error) {
  table->height = table->width = 0;
  table->pads = false;
  table->style = (TableStyle){0};
  return (starts_brackets(first_line(body)) ? cell_table_read_brackets : read_lines)(table, body,
                                                                                     error);
}

// The text less the lines of text above its first row, and the comments and blank lines round it.
// If every line has text, all are kept.
static Span find_body(const CellTable *table, bool skips_text) {
  Span body = {0};
  bool begun = false; // void lines may be rows, but not if a title follows them
  bool has_content = false;
  for (Span rest = source_span(table->source), line; span_take_line(&rest, &line);) {
    if (span_size(line) == 0 || line_is_comment(table, line)) {
      continue;
    }
    const bool opens = !begun && span_find(span_trim(line), "[") == span_trim(line).end - 1;
    if (skips_text && !begun && !opens && line_has_text(table, line)) {
      body.begin = NULL;
      has_content = false;
    } else {
      body = (Span){body.begin ? body.begin : line.begin, line.end};
      begun = begun || !line_is_void(line);
      has_content = has_content || span_size(span_trim(line)) > 0;
    }
  }
  return has_content ? body : (Span){0};
}

static void drop_first_rows(CellTable *table, int32_t count) {
  table->height -= count;
  memmove(table->rows, table->rows + count, (size_t)table->height * sizeof *table->rows);
}

// Reads the body, less a first line of numbers that gives its height, or both its sides.
static bool read_below_size(CellTable *table, Span body, Error *error) {
  const Span line = first_line(body), below = {line.end + (line.end < body.end), body.end};
  Span rest = line, token;
  int64_t sides[2] = {0};
  size_t count = 0;
  bool is_size = table->rules->numbers && !span_has(line, '[') && span_size(below) > 0;
  for (; is_size && line_take_token(&rest, &token); count++) {
    is_size = count < 2 && *token.begin != '0' && span_take_integer(&token, &sides[count]) &&
              span_size(token) == 0;
  }
  if (is_size && count > 0 && read_rows(table, below, error) && table->width > 0 &&
      !line_is_row(table, line)) {
    const int64_t width = table->width, height = table->height;
    if ((sides[0] == height && (count == 1 || sides[1] == width)) ||
        (sides[0] == width && sides[1] == height)) {
      return true;
    }
    if (line_cell_count(line, table->style.separator) != width) {
      return FAIL_AT(table->source, line.begin, error,
                     "this line is neither a row of the %dx%d %s below it, nor its size",
                     table->width, table->height, table->rules->noun);
    }
  }
  return read_rows(table, body, error);
}

static bool are_column_labels(const CellTable *table, Span line) {
  const TableRow row = {line, .separator = table->style.separator};
  return row_counts_from(row, 'A') && !line_is_row(table, line);
}

static bool read_from_first_row(CellTable *table, Span body, Error *error) {
  if (!read_below_size(table, body, error)) {
    return false;
  }
  for (Span rest = {table->source->bytes, body.begin}, line; span_take_line(&rest, &line);) {
    Span after = {line.end + 1, body.end}, next = after;
    span_take_line(&after, &next);
    const bool set_off = table->style.form == TABLE_SPLIT && !table->pads &&
                         (table->rules->numbers ? line_is_void(next) : span_size(next) == 0);
    if (!set_off && !line_is_void(line) && !line_is_comment(table, line) &&
        line_could_be_row(table, line) && !are_column_labels(table, line)) {
      return read_rows(table, (Span){line.begin, body.end}, error);
    }
  }
  return true;
}

// Whether the first column counts the rows from `first` on, from 0 or from 1.
static bool has_row_labels(const CellTable *table, int32_t first) {
  int64_t start = 0, label;
  for (int32_t y = first; y < table->height; y++) {
    TableRow row = table->rows[y];
    CellText cell;
    if (!cell_table_take_cell(&row, &cell) || !row.text.begin ||
        !span_take_integer(&cell.text, &label) || span_size(cell.text) > 0) {
      return false;
    }
    start = y == first ? label : start;
    if (label != start + y - first) {
      return false;
    }
  }
  return table->height > first && (start == 0 || start == 1);
}

// Whether the line has a blank corner, and then a label for each further column.
static bool heads_labelled_rows(const CellTable *table, Span line) {
  TableRow labels = {line, .separator = table->style.separator};
  CellText cell;
  if (!cell_table_take_cell(&labels, &cell) || span_size(cell.text) > 0) {
    return false;
  }
  const bool counts = row_counts_from(labels, '0');
  int32_t count = 1;
  while (cell_table_take_cell(&labels, &cell) && span_size(cell.text) > 0) {
    count++;
  }
  return count == table->width && count > 2 && (counts || !line_is_row(table, line));
}

static Span line_above(const CellTable *table) {
  Span line = {0};
  for (Span rest = {table->source->bytes, table->rows[0].text.begin};
       span_take_line(&rest, &line);) {
  }
  return line;
}

// Whether there is one row too many, and the first has no numbers or has 0, 1, 2 as pandas writes.
static bool has_header_above_amounts(const CellTable *table) {
  if (table->rules->amounts_in_row == 0 || table->height != table->rules->height + 1) {
    return false;
  }
  bool has_number = false;
  for (Span rest = table->rows[0].text, token; line_take_token(&rest, &token);) {
    has_number |= token_is_number(token);
  }
  return !has_number || row_counts_from(table->rows[0], '0');
}

// Drops a header above the columns, and the labels of both sides that meet in a blank corner.
static void drop_labels(CellTable *table) {
  if (table->style.form != TABLE_SPLIT) {
    return;
  }
  const Span top = table->rows[0].text;
  const bool corner = heads_labelled_rows(table, top) && has_row_labels(table, 1);
  const bool corner_above =
      heads_labelled_rows(table, line_above(table)) && has_row_labels(table, 0);
  if (corner || has_header_above_amounts(table) ||
      (table->height > 1 && are_column_labels(table, top))) {
    drop_first_rows(table, 1);
  }
  if (corner || corner_above) {
    notes_warn(table->notes, table->source, table->rows[0].text.begin,
               "the first column was skipped, as it numbers the rows");
    table->width--;
    for (TableRow *row = table->rows; row < table->rows + table->height; row++) {
      cell_table_take_cell(row, &(CellText){0});
      row->size--;
    }
  }
}

bool cell_table_starts_by_counting(const CellTable *table) {
  return table->height > 1 && table->width > 2 &&
         (row_counts_from(table->rows[0], '0') || row_counts_from(table->rows[0], '1'));
}

static bool row_is_void(const CellTable *table, int32_t y) {
  return table->style.form <= TABLE_SPLIT && line_is_void(table->rows[y].text);
}

// A blank row under a title may be a spacer, or a row of empty cells.
static void judge_spacers(CellTable *table) {
  const bool titled =
      !line_is_void(first_line((Span){table->source->bytes, table->rows[0].text.begin}));
  const int32_t wanted = table->rules->height;
  int32_t spacers = 0;
  while (titled && wanted > 0 && table->height - spacers > wanted && row_is_void(table, spacers)) {
    spacers++;
  }
  drop_first_rows(table, spacers);
  while (wanted > 0 && table->height > wanted && row_is_void(table, table->height - 1)) {
    table->height--;
  }
  if (titled && wanted == 0 && row_is_void(table, 0)) {
    notes_warn(table->notes, table->source, table->rows[0].text.begin,
               "this blank row was read as empty cells; if it only sets off the title, remove it");
  }
}

static void note_skipped(const CellTable *table, Span line, bool *warned) {
  const bool comment = line_is_comment(table, line);
  notes_skip(table->notes, table->source, line, comment ? "a comment" : "a title or header");
  const char *doubt = NULL;
  if (table->style.form == TABLE_PLAIN && line_cell_count(span_trim(line), 0) == table->width &&
      (!comment || span_has(line, (char)(table->pads ? ' ' : table->rules->empty)))) {
    doubt = comment ? "this line was taken for a comment, although it is as wide as the rows"
                    : "this line was taken for a title, although it is as wide as the rows";
  } else if (line.begin > table->rows[0].text.begin &&
             line.begin < table->rows[table->height - 1].text.begin) {
    doubt = "the rows above and below this comment were joined; a file holds one map or table";
  }
  if (doubt && !*warned) {
    notes_warn(table->notes, table->source, line.begin, doubt);
    *warned = true;
  }
}

static void note_skipped_lines(const CellTable *table, Span body) {
  const char *const top = table->style.form <= TABLE_SPLIT ? table->rows[0].text.begin : body.begin;
  bool warned = false;
  for (Span rest = source_span(table->source), line; span_take_line(&rest, &line);) {
    if (line.end < top ? !line_is_void(line) : line_is_comment(table, line)) {
      note_skipped(table, line, &warned);
    }
  }
}

bool cell_table_read(CellTable *table, const Source *source, const TableRules *rules, Notes *notes,
                     Error *error) {
  *table = (CellTable){.source = source, .rules = rules, .notes = notes};
  if (source->binary) {
    return FAIL_AT(source, source->bytes, error, "this is not a text file");
  }
  for (const char *symbol = rules->symbols; *symbol; symbol++) {
    table->is_symbol[(uint8_t)*symbol] = true;
  }
  Span body = find_body(table, true);
  body = body.begin ? body : find_body(table, false);
  if (body.begin && !read_from_first_row(table, body, error)) {
    return false;
  }
  if (table->width == 0) {
    return FAIL_AT(source, source->bytes, error, "there is no %s here", rules->noun);
  }
  drop_labels(table);
  notes_skip_unfenced(notes, source);
  note_skipped_lines(table, body);
  judge_spacers(table);
  return true;
}

bool cell_table_check_shape(const CellTable *table, Error *error) {
  const int32_t bracket = table->style.form > TABLE_SPLIT, first = table->rows[0].size;
  for (const TableRow *row = table->rows; row < table->rows + table->height; row++) {
    if (table->pads && row->size < table->width) {
      notes_warn(table->notes, table->source, row->text.begin,
                 "rows differ in length; short ones, such as this, were padded on the right");
      break;
    }
    if (!table->pads && row->size != first) {
      return FAIL_AT(table->source, row->text.begin - bracket, error,
                     "rows differ in length: this one has %d cells, and the first has %d",
                     row->size, first);
    }
  }
  return true;
}

void cell_table_free(CellTable *table) {
  memory_free(table->rows);
}
