// A file goes through one buffer, which is written out, summed, or both.
#include "formats/model/writer.h"

#include <stdarg.h>
#include <zlib.h>

static void sum_new_bytes(Writer *out) {
  if (out->receipt) {
    const Bytef *const first = (const Bytef *)out->bytes + out->summed;
    out->receipt->checksum =
        (uint32_t)crc32_z(out->receipt->checksum, first, out->used - out->summed);
  }
  out->summed = out->used;
}

void writer_flush(Writer *out) {
  FILE *const stream = out->options.stream;
  sum_new_bytes(out);
  out->stopped = out->stopped ||
                 (stream && fwrite(out->bytes, 1, out->used, stream) != out->used) ||
                 deadline_passed(out->options.deadline);
  out->flushed += (int64_t)out->used;
  out->used = out->summed = 0;
}

void writer_comment(Writer *out, Span line) {
  writer_room(out, span_size(line) + 3);
  sum_new_bytes(out);
  writer_bytes(out, (const char[]){out->comment, ' '}, span_size(line) > 0 ? 2 : 1);
  writer_bytes(out, line.begin, span_size(line));
  writer_text(out, "\n");
  out->summed = out->used;
}

void writer_header(Writer *out) {
  Span rest = span_of(out->options.header ? out->options.header : ""), line;
  while (span_take_line(&rest, &line)) {
    writer_comment(out, line);
  }
  if (out->receipt) {
    out->receipt->header_end = out->flushed + (int64_t)out->used;
  }
}

void writer_annotate(Writer *out, const char *text) {
  Span rest = span_of(out->options.annotate ? text : ""), word, line = {0};
  while (span_take_word(&rest, &word)) {
    if (line.begin && word.end - line.begin > LINE_WIDTH - 2) {
      writer_comment(out, line);
      line.begin = NULL;
    }
    line = (Span){line.begin ? line.begin : word.begin, word.end};
  }
  if (line.begin) {
    writer_comment(out, line);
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

bool format_write(const Format *format, const FileModel *model, const WriteOptions *options,
                  WriteReceipt *receipt) {
  Writer *out = NEW(Writer, 1);
  out->options = *options;
  out->comment = format->comment;
  out->receipt = receipt;
  if (receipt) {
    *receipt = (WriteReceipt){0};
  }
  format->write(model, out);
  writer_flush(out);
  const bool whole = !out->stopped;
  memory_free(out);
  return whole;
}
