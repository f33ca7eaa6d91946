// Telling a table's rows from the other text that people leave in a file.
#pragma once

#include "frontends/table/table.h"

bool span_has(Span text, char byte);

// The text inside a pair of quotes, or the text itself.
Span span_unquoted(Span text);

// Takes the next run of characters that are not punctuation.
bool line_take_token(Span *rest, Span *token);

// A decimal number, perhaps with an exponent, or TRUE or FALSE.
bool token_is_number(Span token);

// A line of nothing but white space, separators and quotes.
bool line_is_void(Span line);

// A line that starts with "# " or "//" and is not made of cells alone.
bool line_is_comment(const CellTable *table, Span line);

// Whether the line has text that makes it a title, unless line_could_be_row().
bool line_has_text(const CellTable *table, Span line);

// Whether the line, above the rows that the table has, might be one more with a slip in it.
bool line_could_be_row(const CellTable *table, Span line);

// Whether the line would be a sound row of the table.
bool line_is_row(const CellTable *table, Span line);

int32_t line_cell_count(Span line, char separator);

// Whether the row's cells are at least two labels that count up from `first`: 0, 1, or A as in
// spreadsheets.
bool row_counts_from(TableRow row, char first);
