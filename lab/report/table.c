// The notations for people share one layout and one loop, and differ in the marks between cells.
#include "lab/report/table.h"

#include "base/memory.h"
#include "base/output.h"

#include <math.h>
#include <string.h>

#define NUMBER_SIZE 48
#define MOST_DECIMALS 4

static void add_cell(Table *table, TableColumn column, TableCell cell) {
  if (table->row_count == 0) {
    table->columns[table->column_count++] = column;
  }
  RESERVE(TableCell, table->cells, table->cell_capacity, table->cell_count + 1);
  table->cells[table->cell_count++] = cell;
}

void table_text(Table *table, const char *key, const char *heading, const char *text) {
  add_cell(table, (TableColumn){key, heading, CELL_TEXT, false}, (TableCell){text, NAN});
}

void table_number(Table *table, TableColumn column, double number) {
  add_cell(table, column, (TableCell){NULL, isfinite(number) ? number : NAN});
}

void table_end_row(Table *table) {
  table->row_count++;
}

void table_free(Table *table) {
  memory_free(table->cells);
}

static const TableCell *cell_at(const Table *table, int32_t row, int32_t column) {
  return &table->cells[(size_t)row * (size_t)table->column_count + (size_t)column];
}

DecimalText figure_text(double number) {
  DecimalText figure;
  const bool is_whole = number == floor(number) && fabs(number) <= 1e18;
  snprintf(figure.text, sizeof figure.text, is_whole ? "%.0f" : "%.15g", number);
  return figure;
}

int32_t text_width(const char *text) {
  int32_t width = 0;
  for (; *text; text++) {
    width += (*text & 0xc0) != 0x80;
  }
  return width;
}

// The columns that are shown.
typedef struct {
  int32_t count;
  struct {
    int32_t index, decimals, width;
    bool is_text;
  } columns[TABLE_MAX_COLUMNS];
} TableLayout;

// Row -1 is the headings.
static const char *cell_text(const Table *table, int32_t row, int32_t column, int32_t decimals,
                             char number[NUMBER_SIZE]) {
  if (row < 0) {
    return table->columns[column].heading;
  }
  const TableCell *cell = cell_at(table, row, column);
  if (isnan(cell->number)) {
    return cell->text ? cell->text : "-";
  }
  if (table->columns[column].kind == CELL_EXACT) {
    snprintf(number, NUMBER_SIZE, "%.31s", figure_text(cell->number).text);
  } else {
    snprintf(number, NUMBER_SIZE, "%.*f", decimals, cell->number);
  }
  return number;
}

// Enough for three digits of the column's least number, or -1 if the column is not worth showing.
static int32_t choose_decimals(const Table *table, int32_t column) {
  const TableColumn *about = &table->columns[column];
  bool filled = false;
  double least = INFINITY;
  for (int32_t row = 0; row < table->row_count; row++) {
    const TableCell *cell = cell_at(table, row, column);
    filled |= cell->text || fabs(cell->number) > 0 || (cell->number == 0 && !about->hides_zeros);
    least = cell->number > 0 ? fmin(least, cell->number) : least;
  }
  if (!filled || !about->heading) {
    return -1;
  }
  const double wanted = fmax(1, fmin(2 - floor(log10(least)), MOST_DECIMALS));
  return about->kind == CELL_DECIMAL ? (int32_t)wanted : 0;
}

static TableLayout lay_out(const Table *table) {
  TableLayout layout = {0};
  for (int32_t column = 0; column < table->column_count; column++) {
    const int32_t decimals = choose_decimals(table, column);
    if (decimals < 0) {
      continue;
    }
    int32_t width = 0;
    for (int32_t row = -1; row < table->row_count; row++) {
      char number[NUMBER_SIZE];
      const int32_t needed = text_width(cell_text(table, row, column, decimals, number));
      width = MAX(width, needed);
    }
    layout.columns[layout.count].index = column;
    layout.columns[layout.count].decimals = decimals;
    layout.columns[layout.count].width = width;
    layout.columns[layout.count++].is_text = table->columns[column].kind == CELL_TEXT;
  }
  return layout;
}

typedef struct {
  const char *row_start, *between, *row_end;
  const char *text_cell, *number_cell; // before each cell of that kind
  void (*write)(FILE *out, const char *text);
  bool pads;
} TableNotation;

static void write_rows(const Table *table, const TableLayout *layout, const TableNotation *notation,
                       int32_t first, int32_t end, FILE *out) {
  for (int32_t row = first; row < end; row++) {
    fputs(notation->row_start, out);
    for (int32_t i = 0; i < layout->count; i++) {
      char number[NUMBER_SIZE];
      const bool is_text = layout->columns[i].is_text;
      const char *text =
          cell_text(table, row, layout->columns[i].index, layout->columns[i].decimals, number);
      const int32_t padding = notation->pads ? layout->columns[i].width - text_width(text) : 0;
      fprintf(out, "%s%s%*s", i ? notation->between : "",
              is_text ? notation->text_cell : notation->number_cell, is_text ? 0 : padding, "");
      notation->write(out, text);
      fprintf(out, "%*s", is_text ? padding : 0, "");
    }
    fputs(notation->row_end, out);
  }
}

void plain_text(FILE *out, const char *text) {
  fputs(text, out);
}

void table_write_text(const Table *table, FILE *out) {
  static const TableNotation notation = {"", "  ", "\n", "", "", plain_text, true};
  const TableLayout layout = lay_out(table);
  write_rows(table, &layout, &notation, -1, table->row_count, out);
}

void markdown_text(FILE *out, const char *text) {
  for (; *text; text++) {
    fprintf(out, "%s%c", strchr("\\`*_[]<>|&~$", *text) ? "\\" : "", *text);
  }
}

void table_write_markdown(const Table *table, FILE *out) {
  static const TableNotation notation = {"| ", " | ", " |\n", "", "", markdown_text, false};
  const TableLayout layout = lay_out(table);
  write_rows(table, &layout, &notation, -1, 0, out);
  for (int32_t i = 0; i < layout.count; i++) {
    fputs(layout.columns[i].is_text ? "| --- " : "| ---: ", out);
  }
  fputs("|\n", out);
  write_rows(table, &layout, &notation, 0, table->row_count, out);
}

void latex_text(FILE *out, const char *text) {
  // A bracket or a star that opens a row would be read as part of the \\ before it.
  static const char *const escapes[128] = {['\\'] = "\\textbackslash{}",
                                           ['~'] = "\\textasciitilde{}",
                                           ['^'] = "\\textasciicircum{}",
                                           ['<'] = "\\textless{}",
                                           ['>'] = "\\textgreater{}",
                                           ['|'] = "\\textbar{}",
                                           ['['] = "{[}",
                                           ['*'] = "{*}"};
  for (; *text; text++) {
    const unsigned char byte = (unsigned char)*text;
    if (byte < COUNT_OF(escapes) && escapes[byte]) {
      fputs(escapes[byte], out);
    } else {
      fprintf(out, "%s%c", strchr("&%$#_{}", byte) ? "\\" : "", byte);
    }
  }
}

void table_write_latex(const Table *table, FILE *out) {
  static const TableNotation notation = {"", " & ", " \\\\\n", "", "", latex_text, true};
  const TableLayout layout = lay_out(table);
  const int32_t body_end = table->row_count - table->has_footer;
  fputs("\\begin{tabular}{", out);
  for (int32_t i = 0; i < layout.count; i++) {
    fputc(layout.columns[i].is_text ? 'l' : 'r', out);
  }
  fputs("}\n\\toprule\n", out);
  write_rows(table, &layout, &notation, -1, 0, out);
  fputs("\\midrule\n", out);
  write_rows(table, &layout, &notation, 0, body_end, out);
  fputs(table->has_footer ? "\\midrule\n" : "", out);
  write_rows(table, &layout, &notation, body_end, table->row_count, out);
  fputs("\\bottomrule\n\\end{tabular}", out);
}

void table_write_html(const Table *table, FILE *out) {
  static const TableNotation head = {
      "<tr>", "", "\n", "<th class=text>", "<th>", output_markup_text, false};
  static const TableNotation body = {
      "<tr>", "", "\n", "<td class=text>", "<td>", output_markup_text, false};
  const TableLayout layout = lay_out(table);
  const int32_t body_end = table->row_count - table->has_footer;
  fputs("<table><thead>", out);
  write_rows(table, &layout, &head, -1, 0, out);
  fputs("<tbody>", out);
  write_rows(table, &layout, &body, 0, body_end, out);
  fputs("<tfoot>", out);
  write_rows(table, &layout, &body, body_end, table->row_count, out);
  fputs("</table>", out);
}

// An apostrophe keeps a spreadsheet from running the text as a formula.
static void csv_text(FILE *out, const char *text) {
  const bool is_formula = strspn(text + strspn(text, " "), "=+-@") > 0;
  const bool quoted = is_formula || strpbrk(text, ",;\"");
  fprintf(out, "%s%s", quoted ? "\"" : "", is_formula ? "'" : "");
  for (; *text; text++) {
    fprintf(out, "%s%c", *text == '"' ? "\"" : "", *text);
  }
  fputs(quoted ? "\"" : "", out);
}

void table_write_csv(const Table *table, bool with_header, FILE *out) {
  for (int32_t row = with_header ? -1 : 0; row < table->row_count; row++) {
    for (int32_t column = 0; column < table->column_count; column++) {
      const TableCell cell =
          row < 0 ? (TableCell){table->columns[column].key, NAN} : *cell_at(table, row, column);
      if (cell.text) {
        csv_text(out, cell.text);
      } else if (!isnan(cell.number) && table->columns[column].kind == CELL_EXACT) {
        fputs(figure_text(cell.number).text, out);
      } else if (!isnan(cell.number)) {
        fprintf(out, cell.number == floor(cell.number) ? "%.0f" : "%.9g", cell.number);
      }
      fputc(column + 1 < table->column_count ? ',' : '\n', out);
    }
  }
}
