#include "driver/emit/outside_cnf.h"

#include <inttypes.h>

// Clauses pass through a clause sink, so that they are counted as a built-in encoding's are.
typedef struct {
  RowSink rows;
  ClauseSink clauses;
  OutsideCnf *cnf;
  int64_t row_count;
} CnfReader;

static void hold(OutsideCnf *cnf, const Literal *literals, int32_t count) {
  vec_append(&cnf->held, literals, count);
  vec_push(&cnf->held, 0);
  cnf->file.constraint_count++;
  cnf->file.literal_count += count;
}

static void take_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  OutsideCnf *cnf = CONTAINER_OF(sink, CnfReader, clauses)->cnf;
  if (count > 0) {
    hold(cnf, literals, count);
  } else {
    hold(cnf, (const Literal[]){1}, 1);
    hold(cnf, (const Literal[]){-1}, 1);
  }
}

static void take_row(RowSink *sink, const FileRow *row) {
  CnfReader *reader = CONTAINER_OF(sink, CnfReader, rows);
  reader->row_count++;
  sink_clause(&reader->clauses, row->literals.at, row->literals.count);
}

// Solvers give no value to a variable that stands in no clause, so one that matters or that leaves
// a hole is made false.
static void fix_free_variables(OutsideCnf *cnf, int32_t least_count) {
  int32_t count = least_count;
  for (int32_t i = 0; i < cnf->held.count; i++) {
    count = MAX(count, abs(cnf->held.at[i]));
  }
  bool *used = NEW(bool, count + 1);
  for (int32_t i = 0; i < cnf->held.count; i++) {
    used[abs(cnf->held.at[i])] = true;
  }
  for (Literal variable = 1; variable <= count; variable++) {
    if (!used[variable]) {
      hold(cnf, (const Literal[]){-variable}, 1);
    }
  }
  cnf->file.variable_count = count;
  memory_free(used);
}

static void play(const FileModel *file, ClauseSink *sink) {
  const IntVec *held = &CONTAINER_OF(file, const OutsideCnf, file)->held;
  for (int32_t first = 0, end = 0; end < held->count && !sink->stopped; end++) {
    if (held->at[end] == 0) {
      sink_clause(sink, held->at + first, end - first);
      first = end + 1;
    }
  }
}

static bool is_whole(const ModelReader *file, int64_t row_count, Error *error) {
  if (file->fault.kind != ERROR_NONE) {
    return FAIL(error, ERROR_FAILURE, "%.1900s", file->fault.message);
  }
  if (file->declared_rows < 0) {
    return FAIL(error, ERROR_FAILURE, "its CNF has no line 'p cnf VARIABLES CLAUSES'");
  }
  return file->declared_rows == row_count ||
         FAIL(error, ERROR_FAILURE, "its CNF announces %" PRId64 " clauses, but has %" PRId64,
              file->declared_rows, row_count);
}

bool outside_cnf_read(OutsideCnf *cnf, const char *path, BuiltModel *opb, Error *error) {
  Source source;
  if (!source_read(&source, path, error)) {
    error->kind = error->kind == ERROR_INPUT ? ERROR_FAILURE : error->kind;
    return false;
  }
  source.name = "its CNF";
  CnfReader reader = {{.row = take_row}, {.clause = take_clause}, .cnf = cnf};
  ModelReader file = {format_named("cnf"), &source, opb->deadline, .stops_at_fault = true};
  reader_run(&file, &reader.rows);
  opb->stopped = deadline_passed(opb->deadline);
  const bool read = opb->stopped || is_whole(&file, reader.row_count, error);
  cnf->size =
      (ModelSize){file.variable_count, reader.clauses.clause_count, reader.clauses.literal_count};
  cnf->file.play = play;
  reader_free(&file);
  source_free(&source);
  if (read && !opb->stopped) {
    fix_free_variables(cnf, opb->file.variable_count);
  }
  return read;
}

void outside_cnf_free(OutsideCnf *cnf) {
  vec_free(&cnf->held);
  *cnf = (OutsideCnf){0};
}

bool outside_cnf_check(const BuiltModel *opb, const double *values, Error *error) {
  const Program *program = &opb->file.program;
  for (int32_t index = 0; index < program->row_count; index++) {
    Cost sum = 0;
    for (int32_t i = program->terms.start.at[index]; i < program->terms.start.at[index + 1]; i++) {
      sum += values[program->terms.items.at[i]] == 1 ? program_coefficient(program, i) : 0;
    }
    const Row *row = &program->rows[index];
    if ((row->sense != AT_MOST && sum < row->bound) ||
        (row->sense != AT_LEAST && sum > row->bound)) {
      return FAIL(error, ERROR_INVALID,
                  "the CNF allows values that break constraint %d of the OPB; are its first "
                  "variables x1 to x%d?",
                  index + 1, program->column_count);
    }
  }
  return true;
}
