// CPLEX LP, in the part of the language that glpsol, cbc, highs and scip all read alike: keywords
// in column 1, spaces between all tokens, short lines, and no constant in the objective.
#include "formats/model/writer.h"

enum { LEAD_SIZE = 32, SHORT_NAME = 16 };

typedef struct {
  Writer *out;
  size_t width; // of the line so far
  // Column i's name is the text from name_start[i] to name_start[i + 1].
  char *names;
  size_t *name_start;
} LpWriter;

static void spell_names(const Program *program, LpWriter *lp) {
  size_t capacity = NAME_TEXT_SIZE, size = 0;
  lp->names = NEW(char, capacity);
  lp->name_start = NEW(size_t, program->column_count + 1);
  for (int32_t column = 0; column < program->column_count; column++) {
    RESERVE(char, lp->names, capacity, size + NAME_TEXT_SIZE);
    size += name_text(&program->columns[column].name, lp->names + size);
    lp->name_start[column + 1] = size;
  }
}

// Starts a new line if `size` more characters would not fit on this one.
static inline void make_way(LpWriter *lp, size_t size, const char *indent) {
  if (lp->width + size > LINE_WIDTH) {
    writer_text(lp->out, "\n");
    writer_text(lp->out, indent);
    lp->width = strlen(indent);
  }
  lp->width += size;
}

static void write_label(LpWriter *lp, const Name *name) {
  char text[NAME_TEXT_SIZE];
  const size_t size = name_text(name, text);
  writer_text(lp->out, " ");
  writer_bytes(lp->out, text, size);
  writer_text(lp->out, ":");
  lp->width = size + 2;
}

static inline size_t name_size(const LpWriter *lp, int32_t column) {
  return lp->name_start[column + 1] - lp->name_start[column];
}

// Writes the lead and the name. Copies of a fixed size are the fastest, and both have room to
// spare.
static inline void write_name(LpWriter *lp, const char lead[LEAD_SIZE], size_t lead_size,
                              int32_t column) {
  const char *name = lp->names + lp->name_start[column];
  const size_t size = name_size(lp, column);
  char *const at = writer_room(lp->out, LEAD_SIZE + NAME_TEXT_SIZE);
  memcpy(at, lead, LEAD_SIZE);
  memcpy(at + lead_size, name, SHORT_NAME);
  if (size > SHORT_NAME) {
    memcpy(at + lead_size, name, size);
  }
  writer_advance(lp->out, at + lead_size + size);
}

static void write_term(LpWriter *lp, bool first, Cost coefficient, int32_t column) {
  char lead[LEAD_SIZE] = " + ", *end = lead + (first && coefficient >= 0 ? 1 : 3);
  if (coefficient < 0) {
    lead[1] = '-';
  }
  if (llabs(coefficient) != 1) {
    end = integer_text(end, llabs(coefficient));
    *end++ = ' ';
  }
  const size_t lead_size = (size_t)(end - lead);
  make_way(lp, lead_size + name_size(lp, column), "  ");
  write_name(lp, lead, lead_size, column);
}

// Every column is listed, as glpsol numbers them by first appearance and scip knows no others.
static void write_objective(const Program *program, LpWriter *lp) {
  write_label(lp, &(Name){.prefix = "obj"});
  for (int32_t column = 0; column < program->column_count; column++) {
    write_term(lp, column == 0, program->columns[column].cost, column);
  }
}

static void write_row(const Program *program, int32_t index, LpWriter *lp) {
  static const char *const relations[] = {[AT_LEAST] = " >= ", [AT_MOST] = " <= ", [EQUAL] = " = "};
  const Row *row = &program->rows[index];
  const int32_t first = program->terms.start.at[index], end = program->terms.start.at[index + 1];
  write_label(lp, &row->name);
  for (int32_t i = first; i < end; i++) {
    write_term(lp, i == first, program_coefficient(program, i), program->terms.items.at[i]);
  }
  if (first == end) {
    write_term(lp, true, 0, 0);
  }
  char bound[INTEGER_TEXT_SIZE];
  const size_t size = (size_t)(integer_text(bound, row->bound) - bound);
  make_way(lp, strlen(relations[row->sense]) + size, "  ");
  writer_text(lp->out, relations[row->sense]);
  writer_bytes(lp->out, bound, size);
  writer_text(lp->out, "\n");
}

static void write_binaries(const Program *program, LpWriter *lp) {
  lp->width = 0;
  for (int32_t column = 0; column < program->column_count; column++) {
    make_way(lp, 1 + name_size(lp, column), "");
    write_name(lp, (const char[LEAD_SIZE]){' '}, 1, column);
  }
}

void write_lp(const FileModel *model, Writer *out) {
  const Program *program = &model->program;
  LpWriter lp = {.out = out};
  spell_names(program, &lp);
  writer_header(out);
  writer_text(out, "Minimize\n");
  write_objective(program, &lp);
  writer_text(out, "\nSubject To\n");
  for (int32_t row = 0; row < program->row_count && !out->stopped; row++) {
    writer_annotate_row(out, program, row);
    write_row(program, row, &lp);
  }
  writer_text(out, "Binary\n");
  write_binaries(program, &lp);
  writer_text(out, "\nEnd\n");
  memory_free(lp.names);
  memory_free(lp.name_start);
}
