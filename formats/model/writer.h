// What the writers of all formats share: the model that they take and a fast, buffered output.
// Some solver refuses or warns of each kind of emptiness, so a model that reaches a writer has a
// variable, a constraint and no empty clause.
#pragma once

#include "base/span.h"
#include "core/cnf.h"
#include "core/program.h"
#include "formats/model/format.h"
#include "formats/model/integer_text.h"

#include <stdio.h>
#include <string.h>

#define MPS_NAME_SIZE 8

struct FileModel {
  int32_t variable_count;
  int64_t constraint_count, literal_count;
  Program program;                // for MODEL_PROGRAM; every row and column has a name
  bool names_columns, names_rows; // MPS has their names, of at most MPS_NAME_SIZE, for numbers
  // For MODEL_CNF: sends the same clauses at every call, or leaves the sink stopped.
  void (*play)(const FileModel *model, ClauseSink *sink);
  IntVec costs;  // literals, none of them constant
  Cost *weights; // beside them, each above 0
};

typedef struct {
  FILE *stream;             // NULL only takes the checksum
  const char *header;       // lines, without comment marks; may be NULL
  bool annotate;            // a comment stands before each family of constraints
  const Deadline *deadline; // may be NULL
} WriteOptions;

typedef struct {
  uint32_t checksum;  // the CRC-32 of the file without comments
  int64_t header_end; // in bytes from the start
} WriteReceipt;

// False if the deadline passed or the stream failed. Without a receipt, no checksum is taken.
bool format_write(const Format *format, const FileModel *model, const WriteOptions *options,
                  WriteReceipt *receipt);

// The rest is for the writers themselves.

// Lines stay within this, where the format lets them wrap.
#define LINE_WIDTH 80
#define WRITER_BYTES (256 << 10)

struct Writer {
  WriteOptions options;
  char comment;
  bool stopped;
  WriteReceipt *receipt;
  int64_t flushed;
  size_t used, summed; // the checksum has taken or passed over so many of the bytes
  char bytes[WRITER_BYTES];
};

void writer_flush(Writer *out);
void writer_comment(Writer *out, Span line);
void writer_header(Writer *out);

// A comment on the constraints that follow, if comments are wanted there.
void writer_annotate(Writer *out, const char *text);

// Annotates a row that starts a family.
void writer_annotate_row(Writer *out, const Program *program, int32_t row);

// Room for `size` bytes, at most WRITER_BYTES. Fill it, then pass writer_advance() the end.
static inline char *writer_room(Writer *out, size_t size) {
  if (out->used + size > WRITER_BYTES) {
    writer_flush(out);
  }
  return out->bytes + out->used;
}

static inline void writer_advance(Writer *out, const char *end) {
  out->used = (size_t)(end - out->bytes);
}

static inline void writer_bytes(Writer *out, const char *bytes, size_t size) {
  memcpy(writer_room(out, size), bytes, size);
  out->used += size;
}

static inline void writer_text(Writer *out, const char *text) {
  writer_bytes(out, text, strlen(text));
}

// A short line, or part of one.
void writer_format(Writer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline void writer_integer(Writer *out, int64_t value) {
  writer_advance(out, integer_text(writer_room(out, INTEGER_TEXT_SIZE), value));
}

void write_cnf(const FileModel *model, Writer *out);
void write_wcnf(const FileModel *model, Writer *out);
void write_wcnf_old(const FileModel *model, Writer *out);
void write_opb(const FileModel *model, Writer *out);
void write_opb_2024(const FileModel *model, Writer *out);
void write_lp(const FileModel *model, Writer *out);
void write_mps(const FileModel *model, Writer *out);
