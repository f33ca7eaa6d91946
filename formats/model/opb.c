// OPB as the pseudo-Boolean competitions define it and clasp demands it: the counts on line 1,
// variables x1 to xN, a statement a line, and no relation but ">=" and "=".
#include "formats/model/scan.h"
#include "formats/model/writer.h"

static inline void write_term(Writer *out, Cost coefficient, int32_t column) {
  char *at = writer_room(out, 2 * INTEGER_TEXT_SIZE + 4);
  *at = '+';
  at = integer_text(at + (coefficient >= 0), coefficient);
  *at++ = ' ';
  *at++ = 'x';
  at = integer_text(at, column + 1);
  *at++ = ' ';
  writer_advance(out, at);
}

static void write_objective(const Program *program, Writer *out) {
  bool started = false;
  for (int32_t column = 0; column < program->column_count; column++) {
    if (program->columns[column].cost != 0) {
      if (!started) {
        writer_text(out, "min: ");
      }
      write_term(out, program->columns[column].cost, column);
      started = true;
    }
  }
  writer_text(out, started ? ";\n" : "");
}

static void write_row(const Program *program, int32_t index, Writer *out) {
  const Row *row = &program->rows[index];
  const int32_t sign = row->sense == AT_MOST ? -1 : 1;
  for (int32_t i = program->terms.start.at[index]; i < program->terms.start.at[index + 1]; i++) {
    write_term(out, sign * program_coefficient(program, i), program->terms.items.at[i]);
  }
  if (lists_size(&program->terms, index) == 0) {
    write_term(out, 0, 0);
  }
  writer_text(out, row->sense == EQUAL ? "= " : ">= ");
  writer_integer(out, sign * row->bound);
  writer_text(out, " ;\n");
}

// `more` ends the first line.
static void write_program(const Program *program, const char *more, Writer *out) {
  char counts[2 * LINE_WIDTH];
  snprintf(counts, sizeof counts, "#variable= %d #constraint= %d%s", program->column_count,
           program->row_count, more);
  writer_comment(out, span_of(counts));
  writer_header(out);
  write_objective(program, out);
  for (int32_t row = 0; row < program->row_count && !out->stopped; row++) {
    writer_annotate_row(out, program, row);
    write_row(program, row, out);
  }
}

void write_opb(const FileModel *model, Writer *out) {
  write_program(&model->program, "", out);
}

// Since 2024 the competition also asks for the number of equalities, and for the bits of the
// largest sum of magnitudes in a statement. clasp 3.3 refuses both.
void write_opb_2024(const FileModel *model, Writer *out) {
  const Program *program = &model->program;
  int32_t equalities = 0, bits = 1;
  int64_t largest = 0;
  for (int32_t column = 0; column < program->column_count; column++) {
    largest += llabs(program->columns[column].cost);
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    int64_t sum = llabs(program->rows[row].bound);
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      sum += llabs(program_coefficient(program, i));
    }
    largest = MAX(largest, sum);
    equalities += program->rows[row].sense == EQUAL;
  }
  while (largest >> bits) {
    bits++;
  }
  char more[LINE_WIDTH];
  snprintf(more, sizeof more, " #equal= %d intsize= %d", equalities, bits);
  write_program(program, more, out);
}

typedef struct {
  const char *start; // NULL between statements
  bool objective;
  char relation;      // 0 until it is read
  double sum, number; // the number is the next literal's coefficient, or the right side
  bool has_number;
  int64_t size;
} OpbStatement;

static bool take_literal(Scan *scan, Span *line, OpbStatement *statement) {
  const bool negated = span_take_text(line, "~");
  int64_t number = 0;
  if (!span_take_text(line, "x") || !span_take_integer(line, &number) || number < 1) {
    return false;
  }
  const double value = scan_numbered(scan, number);
  statement->sum += statement->number * (negated ? 1 - value : value);
  scan->unfamiliar = scan->unfamiliar || !statement->has_number; // a product
  statement->has_number = false;
  statement->size++;
  return true;
}

static void end_statement(Scan *scan, OpbStatement *statement) {
  if (statement->objective) {
    scan->objective = statement->sum;
  } else {
    scan_constraint(scan, statement->start, statement->size,
                    relation_holds(statement->sum, statement->relation, statement->number));
  }
  *statement = (OpbStatement){0};
}

static void take_token(Scan *scan, Span *line, OpbStatement *statement) {
  const char first = *line->begin;
  if (first == ';') {
    line->begin++;
    end_statement(scan, statement);
  } else if (first == '<' || first == '>' || first == '=') {
    line->begin++;
    statement->relation = (char)(statement->relation ? statement->relation : first);
  } else if (first != 'x' && span_take_real(line, &statement->number)) {
    statement->has_number = true;
  } else if (first == 'm' && (span_take_text(line, "min:") || span_take_text(line, "max:"))) {
    statement->objective = true;
  } else if (!take_literal(scan, line, statement)) {
    scan->unfamiliar = true;
    line->begin += line->begin < line->end;
  }
}

void scan_opb(Scan *scan) {
  Span line = scan->rest;
  int64_t declared = 0;
  if (span_take_text(&line, "* #variable=") && span_take_integer(&line, &declared)) {
    scan_declare(scan, declared);
  }
  OpbStatement statement = {0};
  while (scan_line(scan, &line)) {
    while (line = span_trim(line), line.begin < line.end) {
      statement.start = statement.start ? statement.start : line.begin;
      take_token(scan, &line, &statement);
    }
  }
}
