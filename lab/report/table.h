// A table of text and numbers, and the notations that it can be written in.
#pragma once

#include "base/decimal.h"

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define TABLE_MAX_COLUMNS 24

typedef enum { CELL_TEXT, CELL_COUNT, CELL_DECIMAL, CELL_EXACT } CellKind;

typedef struct {
  const char *key;     // in CSV
  const char *heading; // elsewhere; NULL leaves the column to CSV
  CellKind kind;
  bool hides_zeros; // left out if it holds only zeros, as any column is if it holds nothing
} TableColumn;

typedef struct {
  const char *text; // not owned; NULL is nothing
  double number;    // NAN is nothing
} TableCell;

// Zeroed means empty.
typedef struct {
  TableColumn columns[TABLE_MAX_COLUMNS];
  int32_t column_count, row_count;
  TableCell *cells;
  size_t cell_count, cell_capacity;
  bool has_footer; // the last row stands apart
} Table;

// A row is its cells, then table_end_row(). The first row defines the columns.
void table_text(Table *table, const char *key, const char *heading, const char *text);
void table_number(Table *table, TableColumn column, double number);
void table_end_row(Table *table);
void table_free(Table *table);

void table_write_text(const Table *table, FILE *out);
void table_write_markdown(const Table *table, FILE *out);
void table_write_latex(const Table *table, FILE *out);
void table_write_html(const Table *table, FILE *out);

// Every column, and numbers in full.
void table_write_csv(const Table *table, bool with_header, FILE *out);

// Each writes text so that it stays text in that notation.
void plain_text(FILE *out, const char *text);
void markdown_text(FILE *out, const char *text);
void latex_text(FILE *out, const char *text);

// A finite number with all the digits that a result gives it.
DecimalText figure_text(double number);

// In characters, taking the text as UTF-8.
int32_t text_width(const char *text);
