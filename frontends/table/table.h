// Text as a table of cells, however people, spreadsheets and programs write one. Cells stay pieces
// of the source, so that whoever gives them a meaning can point at a bad one.
// docs/reference/maps.md states the rules for doubtful input.
#pragma once

#include "frontends/notes.h"

#define TABLE_MAX_CELLS 64000000

// What a caller's cells look like, which tells rows from titles and comments.
typedef struct {
  const char *noun;    // for messages, such as "map"
  const char *symbols; // the characters that cells are made of
  char empty;          // the symbol that a blank cell stands for
  bool numbers;        // cells may also be written as 1.0e+00 or TRUE, and spaces part them
  int32_t height;      // if known: blank rows that make the table higher are dropped
  bool is_below_title; // so a line that is as wide as the rows is no title
  // If not 0, cells are amounts such as 12 or 2,5, and a row should have this many.
  int32_t amounts_in_row;
} TableRules;

typedef enum {
  TABLE_PLAIN,       // e.e
  TABLE_SPLIT,       // e,.,e
  TABLE_ROW_STRINGS, // ["e.e"]
  TABLE_NESTED,      // [[e, ,e]]
} TableForm;

typedef struct {
  TableForm form;
  char separator; // between cells, or 0
  char quote;     // round each row of TABLE_ROW_STRINGS
  bool one_line;  // brackets without line breaks
} TableStyle;

typedef struct {
  Span text;
  int32_t size;   // in cells
  char separator; // 0 if each character is a cell
} TableRow;

typedef struct {
  const Source *source;
  const TableRules *rules;
  Notes *notes;
  bool is_symbol[256];
  TableStyle style;
  bool pads; // white space may have been lost, so a short row ends in blank cells
  TableRow *rows;
  size_t capacity;
  int32_t height, width; // that of the widest row
} CellTable;

typedef struct {
  Span text; // without quotes and white space; empty for a blank cell
  char quote;
  bool spaced; // it had white space
} CellText;

// Finds the rows, and notes each line that is none. Free the table even after a failure.
bool cell_table_read(CellTable *table, const Source *source, const TableRules *rules, Notes *notes,
                     Error *error);
void cell_table_free(CellTable *table);

// Takes the next cell from a copy of a row; false at its end.
bool cell_table_take_cell(TableRow *rest, CellText *cell);

// Fails if rows differ in length, or warns if the table pads. Judge the cells first, since a bad
// one is the likelier cause.
bool cell_table_check_shape(const CellTable *table, Error *error);

// Whether the first row is 0, 1, 2, ... or 1, 2, 3, ..., and so may be meant as column labels.
bool cell_table_starts_by_counting(const CellTable *table);

// For readers of one form of table.
bool cell_table_add_row(CellTable *table, Span text, char separator, Error *error);
bool cell_table_read_brackets(CellTable *table, Span body, Error *error);
