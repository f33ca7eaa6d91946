// MPS in fixed columns with names of at most 8 characters, which readers of the free form take too.
// So column 7 is x7 and row 7 is c7. Ten million of either outgrow that, and the file says FREE.
#include "formats/model/scan.h"
#include "formats/model/writer.h"

enum { MOST_FIXED_NAMES = 9999999, INDENT = 4, NAME_FIELD = 10, LINE_ROOM = 80 };

// A name, padded up to the next field. Each is spelt once and copied to many lines.
typedef struct {
  char text[15];
  uint8_t size;
} MpsField;

#define FIELD(text) ((MpsField){text, sizeof(text) - 1})

static MpsField name_field(char letter, int32_t index) {
  MpsField field = {{letter}, 0};
  const size_t size =
      (size_t)(small_integer_text(field.text + 1, (uint32_t)index + 1) - field.text);
  memset(field.text + size, ' ', sizeof field.text - size);
  field.size = (uint8_t)MAX(size + 1, NAME_FIELD);
  return field;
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

static void write_rows(const Program *program, Writer *out) {
  static const char *const kinds[] = {[AT_LEAST] = " G  c", [AT_MOST] = " L  c", [EQUAL] = " E  c"};
  writer_text(out, "ROWS\n N  obj\n");
  for (int32_t row = 0; row < program->row_count; row++) {
    writer_annotate_row(out, program, row);
    writer_text(out, kinds[program->rows[row].sense]);
    writer_integer(out, row + 1);
    writer_text(out, "\n");
  }
}

static void write_columns(const Program *program, const MpsField *rows, Writer *out) {
  Lists rows_of = lists_transpose(&program->terms, program->column_count);
  Cost *values = program_coefficients_by_column(program, &rows_of);
  writer_text(out, "COLUMNS\n    first     'MARKER'                 'INTORG'\n");
  for (int32_t column = 0; column < program->column_count && !out->stopped; column++) {
    const MpsField name = name_field('x', column);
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
  write_rows(program, out);
  MpsField *rows = NEW(MpsField, program->row_count);
  for (int32_t row = 0; row < program->row_count; row++) {
    rows[row] = name_field('c', row);
  }
  write_columns(program, rows, out);
  writer_text(out, "RHS\n");
  for (int32_t row = 0; row < program->row_count; row++) {
    if (program->rows[row].bound != 0) {
      write_entry(out, "    ", &FIELD("rhs       "), &rows[row], program->rows[row].bound);
    }
  }
  writer_text(out, "BOUNDS\n");
  for (int32_t column = 0; column < program->column_count; column++) {
    const MpsField name = name_field('x', column);
    write_entry(out, " UP ", &FIELD("bound     "), &name, 1);
  }
  memory_free(rows);
  writer_text(out, "ENDATA\n");
}

typedef struct {
  const char *at;
  char relation; // 0 for an objective
  double sum, bound;
  int64_t size;
} MpsRow;

enum { MAX_FIELDS = 5 };

typedef struct {
  Scan *scan;
  WordTable row_names;
  MpsRow *rows;
  size_t row_capacity;
  Span fields[MAX_FIELDS]; // of the current line
  int32_t field_count;
} MpsReader;

static double number_in(MpsReader *reader, int32_t field) {
  double number = 0;
  Span text = reader->fields[field];
  reader->scan->unfamiliar |= !span_take_real(&text, &number);
  return number;
}

static char relation_for(Span kind) {
  static const struct {
    const char *row, *bound;
    char relation;
  } kinds[] = {{"G", "LO", '>'}, {"L", "UP", '<'}, {"E", "FX", '='}};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    if (WORD_AMONG(kind, kinds[i].row, kinds[i].bound)) {
      return kinds[i].relation;
    }
  }
  return 0;
}

static void read_row(MpsReader *reader) {
  const int32_t row = words_add(&reader->row_names, reader->fields[1]);
  RESERVE(MpsRow, reader->rows, reader->row_capacity, row + 1);
  reader->rows[row] =
      (MpsRow){reader->fields[0].begin, .relation = relation_for(reader->fields[0])};
}

// A line ends in pairs of a row and a number. Adds each number, times these, to its row.
static void read_pairs(MpsReader *reader, double to_sum, double to_bound) {
  for (int32_t field = reader->field_count % 2; field < reader->field_count; field += 2) {
    const int32_t row = words_find(&reader->row_names, reader->fields[field]);
    const double number = number_in(reader, field + 1);
    if (row == NO_WORD) {
      reader->scan->unfamiliar = true;
    } else {
      reader->rows[row].sum += to_sum * number;
      reader->rows[row].bound += to_bound * number;
      reader->rows[row].size += to_bound == 0;
    }
  }
}

static void read_column(MpsReader *reader) {
  if (!span_equals(reader->fields[1], "'MARKER'")) {
    read_pairs(reader, scan_named(reader->scan, reader->fields[0]), 0);
  }
}

static void read_right_side(MpsReader *reader) {
  read_pairs(reader, 0, 1);
}

static void read_bound(MpsReader *reader) {
  const char relation = relation_for(reader->fields[0]);
  if (relation && reader->field_count > 2) {
    const double value = scan_named(reader->scan, reader->fields[reader->field_count - 2]);
    const double bound = number_in(reader, reader->field_count - 1);
    scan_bound(reader->scan, reader->fields[0].begin, relation_holds(value, relation, bound));
  }
}

static void read_unfamiliar(MpsReader *reader) {
  reader->scan->unfamiliar = true;
}

typedef void LineReader(MpsReader *reader);

static LineReader *reader_for_section(Span name) {
  static const struct {
    const char *name;
    LineReader *read;
  } sections[] = {{"ROWS", read_row},
                  {"COLUMNS", read_column},
                  {"RHS", read_right_side},
                  {"BOUNDS", read_bound}};
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    if (WORD_AMONG(name, sections[i].name)) {
      return sections[i].read;
    }
  }
  return read_unfamiliar;
}

static void judge_rows(const MpsReader *reader) {
  bool has_objective = false;
  for (int32_t index = 0; index < reader->row_names.count; index++) {
    const MpsRow *row = &reader->rows[index];
    if (row->relation) {
      scan_constraint(reader->scan, row->at, row->size,
                      relation_holds(row->sum, row->relation, row->bound));
    } else if (!has_objective) {
      reader->scan->objective = row->sum;
      has_objective = true;
    }
  }
}

void scan_mps(Scan *scan) {
  MpsReader reader = {.scan = scan};
  LineReader *read = read_unfamiliar;
  for (Span line; scan_line(scan, &line);) {
    const char *const start = line.begin;
    reader.field_count = 0;
    while (reader.field_count < MAX_FIELDS &&
           span_take_word(&line, &reader.fields[reader.field_count])) {
      reader.field_count++;
    }
    if (reader.fields[0].begin == start) {
      read = reader_for_section(reader.fields[0]);
    } else if (reader.field_count > 1) {
      read(&reader);
    }
  }
  judge_rows(&reader);
  words_free(&reader.row_names);
  memory_free(reader.rows);
}
