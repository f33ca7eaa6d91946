// MPS in fixed columns with names of at most 8 characters, which readers of the free form take too.
// So column 7 is x7 and row 7 is c7, unless a user's own names fit. Ten million of either outgrow
// that, and the file says FREE.
#include "formats/model/writer.h"

enum { MOST_FIXED_NAMES = 9999999, INDENT = 4, NAME_FIELD = 10, LINE_ROOM = 80 };

// A name, padded up to the next field. Each is spelt once and copied to many lines.
typedef struct {
  char text[15];
  uint8_t size;
} MpsField;

#define FIELD(text) ((MpsField){text, sizeof(text) - 1})

// `name` is NULL for the letter and the number.
static MpsField name_field(const Name *name, char letter, int32_t index) {
  char text[NAME_TEXT_SIZE];
  text[0] = letter;
  const size_t size =
      name ? name_text(name, text) : (size_t)(integer_text(text + 1, index + 1) - text);
  MpsField field = {.size = (uint8_t)MAX(size + 1, NAME_FIELD)};
  memset(field.text, ' ', sizeof field.text);
  memcpy(field.text, text, size);
  return field;
}

static MpsField column_field(const FileModel *model, int32_t column) {
  return name_field(model->names_columns ? &model->program.columns[column].name : NULL, 'x',
                    column);
}

static inline char *put_field(char *text, const MpsField *field) {
  memcpy(text, field, sizeof *field);
  return text + field->size;
}

// `indent` has INDENT characters.
static inline void write_entry(Writer *out, const char *indent, const MpsField *first,
                               const MpsField *second, Cost value) {
  char *const line = writer_room(out, LINE_ROOM);
  memcpy(line, indent, INDENT);
  char *const end = integer_text(put_field(put_field(line + INDENT, first), second), value);
  *end = '\n';
  writer_advance(out, end + 1);
}

static void write_rows(const Program *program, const MpsField *rows, Writer *out) {
  static const char *const kinds[] = {[AT_LEAST] = " G  ", [AT_MOST] = " L  ", [EQUAL] = " E  "};
  writer_text(out, "ROWS\n N  obj\n");
  for (int32_t row = 0; row < program->row_count; row++) {
    writer_annotate_row(out, program, row);
    writer_text(out, kinds[program->rows[row].sense]);
    writer_bytes(out, rows[row].text,
                 span_size(span_trim((Span){rows[row].text, rows[row].text + rows[row].size})));
    writer_text(out, "\n");
  }
}

static void write_columns(const FileModel *model, const MpsField *rows, Writer *out) {
  const Program *program = &model->program;
  Lists rows_of = lists_transpose(&program->terms, program->column_count);
  Cost *values = program_coefficients_by_column(program, &rows_of);
  writer_text(out, "COLUMNS\n    first     'MARKER'                 'INTORG'\n");
  for (int32_t column = 0; column < program->column_count && !out->stopped; column++) {
    const MpsField name = column_field(model, column);
    write_entry(out, "    ", &name, &FIELD("obj       "), program->columns[column].cost);
    for (int32_t i = rows_of.start.at[column]; i < rows_of.start.at[column + 1]; i++) {
      write_entry(out, "    ", &name, &rows[rows_of.items.at[i]], values ? values[i] : 1);
    }
  }
  writer_text(out, "    last      'MARKER'                 'INTEND'\n");
  memory_free(values);
  lists_free(&rows_of);
}

void write_mps(const FileModel *model, Writer *out) {
  const Program *program = &model->program;
  const bool fixed = MAX(program->column_count, program->row_count) <= MOST_FIXED_NAMES;
  writer_header(out);
  writer_text(out, fixed ? "NAME          gridc\n" : "NAME gridc FREE\n");

  MpsField *rows = NEW(MpsField, program->row_count);
  for (int32_t row = 0; row < program->row_count; row++) {
    rows[row] = name_field(model->names_rows ? &program->rows[row].name : NULL, 'c', row);
  }
  write_rows(program, rows, out);
  write_columns(model, rows, out);
  writer_text(out, "RHS\n");
  for (int32_t row = 0; row < program->row_count; row++) {
    if (program->rows[row].bound != 0) {
      write_entry(out, "    ", &FIELD("rhs       "), &rows[row], program->rows[row].bound);
    }
  }
  writer_text(out, "BOUNDS\n");
  for (int32_t column = 0; column < program->column_count; column++) {
    const MpsField name = column_field(model, column);
    write_entry(out, " UP ", &FIELD("bound     "), &name, 1);
  }
  memory_free(rows);
  writer_text(out, "ENDATA\n");
}
