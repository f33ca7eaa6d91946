#include "frontends/table/numbers.h"

#include "base/memory.h"
#include "base/output.h"
#include "frontends/table/lines.h"

#include <string.h>

typedef struct {
  Span text; // zeroed for no cell
  int32_t x, y;
} PlacedCell;

typedef struct {
  CellTable table;
  const NumberRules *rules;
  // The first cells with a point, with a comma that must be a decimal one, and with one that may
  // part thousands.
  PlacedCell point, comma, doubtful_comma;
} NumberReader;

static bool refuse(const NumberReader *reader, PlacedCell cell, const char *fault, Error *error) {
  return FAIL_AT(reader->table.source, cell.text.begin, error, "row %d, column %d: %s %s",
                 cell.y + 1, cell.x + 1,
                 span_size(cell.text) > 0 ? span_quote(cell.text).text : "the cell", fault);
}

static void remember(PlacedCell *first, PlacedCell cell) {
  *first = first->text.begin ? *first : cell;
}

static bool parse_number(NumberReader *reader, PlacedCell cell, Decimal *number) {
  if (decimal_parse(cell.text, number)) {
    if (!reader->point.text.begin && span_has(cell.text, '.')) {
      reader->point = cell;
    }
    return true;
  }
  char copy[64];
  const size_t size = span_size(cell.text);
  const char *const comma = memchr(cell.text.begin, ',', size);
  if (!comma || size > sizeof copy) {
    return false;
  }
  const size_t before = (size_t)(comma - cell.text.begin);
  memcpy(copy, cell.text.begin, size);
  copy[before] = '.';
  const bool doubtful = before >= 1 && before <= 3 && size == before + 4 && copy[0] != '0';
  remember(doubtful ? &reader->doubtful_comma : &reader->comma, cell);
  return decimal_parse((Span){copy, copy + size}, number);
}

static bool read_cell(NumberReader *reader, PlacedCell cell, Decimal *numbers, Error *error) {
  const NumberRules *rules = reader->rules;
  const int32_t index = cell.y * rules->width + cell.x;
  if (span_size(cell.text) == 0) {
    return !rules->needed[index] || refuse(reader, cell, "is blank, but needs a number", error);
  }
  Decimal *number = &numbers[index];
  if (!parse_number(reader, cell, number)) {
    return refuse(reader, cell, "is not a number", error);
  }
  if (number->digits < 0) {
    return refuse(reader, cell, "is negative", error);
  }
  if (rules->most_whole > 0 &&
      (decimal_places(*number) > 0 || decimal_floor(*number, 0) > rules->most_whole)) {
    char fault[64];
    snprintf(fault, sizeof fault, "is not a whole number from 0 to %d", rules->most_whole);
    return refuse(reader, cell, fault, error);
  }
  *number = rules->needed[index] ? *number : (Decimal){0}; // so that it adds no places
  return true;
}

static bool read_row(NumberReader *reader, const TableRow *row, int32_t y, Decimal *numbers,
                     Error *error) {
  const int32_t width = reader->rules->width;
  TableRow rest = *row;
  int32_t count = 0, filled = 0; // a trailing separator adds a blank cell
  for (CellText cell; cell_table_take_cell(&rest, &cell); count++) {
    filled = span_size(cell.text) > 0 ? count + 1 : filled;
    if (count < width && !read_cell(reader, (PlacedCell){cell.text, count, y}, numbers, error)) {
      return false;
    }
  }
  count = count < width ? count : MAX(filled, width);
  return count == width ||
         FAIL_AT(reader->table.source, row->text.begin, error,
                 "row %d has %d column%s, but the map has %d", y + 1, count, PLURAL(count), width);
}

static bool check_decimal_marks(const NumberReader *reader, Error *error) {
  if (reader->comma.text.begin) {
    return !reader->point.text.begin ||
           refuse(reader, reader->point, "has a point, but other numbers have a decimal comma",
                  error);
  }
  return !reader->doubtful_comma.text.begin ||
         refuse(reader, reader->doubtful_comma,
                "may have a decimal comma or one between thousands; write a point, or no comma",
                error);
}

static int32_t count_void_lines(const CellTable *table) {
  int32_t count = 0;
  for (Span rest = source_span(table->source), line; span_take_line(&rest, &line);) {
    count += line_is_void(line);
  }
  return count;
}

static bool needs_row(const NumberRules *rules, int32_t y) {
  return memchr(rules->needed + y * rules->width, true, (size_t)rules->width) != NULL;
}

static bool read_rows(NumberReader *reader, Decimal *numbers, Error *error) {
  const CellTable *table = &reader->table;
  const NumberRules *rules = reader->rules;
  // Blank rows are not among the table's. They may stand for all those that need no number.
  int32_t needed_rows = 0;
  for (int32_t y = 0; y < rules->height; y++) {
    needed_rows += needs_row(rules, y);
  }
  const bool is_whole = table->height == rules->height;
  if (!is_whole &&
      (table->height != needed_rows || count_void_lines(table) < rules->height - needed_rows)) {
    return FAIL(error, ERROR_INPUT,
                "%s: the table has %d row%s and %d column%s, but the map has %d and %d%s",
                table->source->name, table->height, PLURAL(table->height), table->width,
                PLURAL(table->width), rules->height, rules->width,
                table->height == rules->height + 1 && cell_table_starts_by_counting(table)
                    ? "; if the first row numbers the columns, remove it"
                    : "");
  }
  const TableRow *row = table->rows;
  for (int32_t y = 0; y < rules->height; y++) {
    if ((is_whole || needs_row(rules, y)) && !read_row(reader, row++, y, numbers, error)) {
      return false;
    }
  }
  return check_decimal_marks(reader, error);
}

Decimal *number_table_read(const PuzzleOption *option, const NumberRules *rules, Notes *notes,
                           Error *error) {
  char *name = option->path ? text_format("%s", option->path) : text_format("--%s", option->name);
  Source source = source_from_bytes(name, option->value, strlen(option->value));
  const TableRules table_rules = {.noun = "table",
                                  .symbols = "0123456789",
                                  .empty = '0',
                                  .numbers = true,
                                  .height = rules->height,
                                  .amounts_in_row = rules->width};
  NumberReader reader = {.rules = rules};
  Decimal *numbers = NEW(Decimal, rules->width * rules->height);
  if (!cell_table_read(&reader.table, &source, &table_rules, notes, error) ||
      !read_rows(&reader, numbers, error)) {
    memory_free(numbers);
    numbers = NULL;
  }
  cell_table_free(&reader.table);
  source_free(&source);
  memory_free(name);
  return numbers;
}
