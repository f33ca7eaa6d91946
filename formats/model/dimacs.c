// DIMACS CNF and both forms of weighted CNF. They differ in the line that gives the counts and in
// what stands before a hard clause. Each cost literal becomes a soft unit clause.
#include "formats/model/writer.h"

#include <inttypes.h>

typedef struct {
  ClauseSink sink;
  Writer *out;
  const char *mark; // stands before each clause
  size_t mark_size;
} ClauseWriter;

static void write_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  const ClauseWriter *writer = CONTAINER_OF(sink, ClauseWriter, sink);
  Writer *const out = writer->out;
  if (writer->mark_size > 0) {
    writer_bytes(out, writer->mark, writer->mark_size);
  }
  for (int32_t i = 0; i < count; i++) {
    char *const end = integer_text(writer_room(out, INTEGER_TEXT_SIZE + 1), literals[i]);
    *end = ' ';
    writer_advance(out, end + 1);
  }
  writer_text(out, "0\n");
  sink->stopped = out->stopped;
}

static void write_family(ClauseSink *sink, const char *description) {
  writer_annotate(CONTAINER_OF(sink, ClauseWriter, sink)->out, description);
}

static void write_hard_clauses(const FileModel *model, const char *mark, Writer *out) {
  ClauseWriter writer = {{.clause = write_clause, .family = write_family}, out, mark, strlen(mark)};
  model->play(model, &writer.sink);
  out->stopped = out->stopped || writer.sink.stopped;
}

static Cost total_weight(const FileModel *model) {
  Cost total = 0;
  for (int32_t i = 0; i < model->costs.count; i++) {
    total += model->weights[i];
  }
  return total;
}

static void write_soft_clauses(const FileModel *model, Writer *out) {
  if (model->costs.count > 0) {
    writer_annotate(out, total_weight(model) == model->costs.count
                             ? "the objective: each of these that is broken costs 1"
                             : "the objective: each of these that is broken costs its weight");
  }
  for (int32_t i = 0; i < model->costs.count; i++) {
    writer_integer(out, model->weights[i]);
    writer_text(out, " ");
    writer_integer(out, -model->costs.at[i]);
    writer_text(out, " 0\n");
  }
}

void write_cnf(const FileModel *model, Writer *out) {
  writer_header(out);
  writer_format(out, "p cnf %d %" PRId64 "\n", model->variable_count, model->constraint_count);
  write_hard_clauses(model, "", out);
}

void write_wcnf(const FileModel *model, Writer *out) {
  writer_header(out);
  write_hard_clauses(model, "h ", out);
  write_soft_clauses(model, out);
}

void write_wcnf_old(const FileModel *model, Writer *out) {
  const Cost top = total_weight(model) + 1;
  char mark[INTEGER_TEXT_SIZE + 2];
  snprintf(mark, sizeof mark, "%" PRI_COST " ", top);
  writer_header(out);
  writer_format(out, "p wcnf %d %" PRId64 " %" PRI_COST "\n", model->variable_count,
                model->constraint_count + model->costs.count, top);
  write_hard_clauses(model, mark, out);
  write_soft_clauses(model, out);
}
