// OPB as the pseudo-Boolean competitions define it and clasp demands it: the counts on line 1,
// variables x1 to xN, a statement a line, and no relation but ">=" and "=".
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
