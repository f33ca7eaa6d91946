// A file goes through one buffer, which is either written out or only summed.
#include "backends/format/writer.h"

#include <stdarg.h>
#include <zlib.h>

void writer_flush(Writer *out) {
  FILE *const stream = out->options.stream;
  if (!stream) {
    out->checksum = (uint32_t)crc32_z(out->checksum, (const Bytef *)out->bytes, out->used);
  } else if (!out->stopped) {
    out->stopped = fwrite(out->bytes, 1, out->used, stream) != out->used;
  }
  out->stopped = out->stopped || deadline_passed(out->options.deadline);
  out->used = 0;
}

static void write_comment(Writer *out, Span line) {
  writer_bytes(out, (const char[]){out->comment, ' '}, span_size(line) > 0 ? 2 : 1);
  writer_bytes(out, line.begin, span_size(line));
  writer_text(out, "\n");
}

void writer_header(Writer *out) {
  Span rest = span_of(out->options.header ? out->options.header : ""), line;
  while (span_take_line(&rest, &line)) {
    write_comment(out, line);
  }
}

void writer_annotate(Writer *out, const char *text) {
  Span rest = span_of(out->options.annotate ? text : ""), word, line = {0};
  while (span_take_word(&rest, &word)) {
    if (line.begin && word.end - line.begin > LINE_WIDTH - 2) {
      write_comment(out, line);
      line.begin = NULL;
    }
    line = (Span){line.begin ? line.begin : word.begin, word.end};
  }
  if (line.begin) {
    write_comment(out, line);
  }
}

void writer_annotate_row(Writer *out, const Program *program, int32_t row) {
  // Of several families that start here, all but the last are empty.
  for (int32_t i = program->family_count - 1; i >= 0; i--) {
    if (program->families[i].first_row == row) {
      writer_annotate(out, program->families[i].description);
      return;
    }
  }
}

void writer_format(Writer *out, const char *format, ...) {
  enum { ROOM = 256 };
  char *const text = writer_room(out, ROOM);
  va_list arguments;
  va_start(arguments, format);
  const int size = vsnprintf(text, ROOM, format, arguments);
  va_end(arguments);
  writer_advance(out, text + MIN(size, ROOM - 1));
}

static bool run_writer(const Format *format, const FileModel *model, const WriteOptions *options,
                       uint32_t *checksum) {
  Writer *out = NEW(Writer, 1);
  out->options = *options;
  out->comment = format->comment;
  format->write(model, out);
  writer_flush(out);
  const bool whole = !out->stopped;
  *checksum = out->checksum;
  free(out);
  return whole;
}

bool format_write(const Format *format, const FileModel *model, const WriteOptions *options) {
  uint32_t unused = 0;
  return run_writer(format, model, options, &unused);
}

bool format_checksum(const Format *format, const FileModel *model, const Deadline *deadline,
                     uint32_t *checksum) {
  return run_writer(format, model, &(WriteOptions){.deadline = deadline}, checksum);
}
