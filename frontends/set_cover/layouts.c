#include "frontends/set_cover/layouts.h"

#include "frontends/pace/pace.h"

typedef struct {
  const Source *source;
  CoverFile *file;
  Span rest, line, word;
  Error *error;
} CoverReader;

static bool take_word(CoverReader *reader) {
  while (!span_take_word(&reader->line, &reader->word)) {
    if (!pace_take_content(&reader->rest, &reader->line)) {
      reader->word = reader->line = (Span){reader->rest.end, reader->rest.end};
      return false;
    }
  }
  return true;
}

static Quoted word_found(const CoverReader *reader) {
  return span_size(reader->word) > 0 ? span_quote(reader->word) : (Quoted){"the end of the file"};
}

// numpy writes whole numbers with a point too.
static bool take_whole(CoverReader *reader, const char *what, int32_t least, int32_t most,
                       int32_t *whole) {
  Decimal number;
  if (take_word(reader) && decimal_parse(reader->word, &number) && decimal_places(number) == 0) {
    const int64_t value = decimal_floor(number, 0);
    if (value >= least && value <= most) {
      *whole = (int32_t)value;
      return true;
    }
  }
  return FAIL_AT(reader->source, reader->word.begin, reader->error,
                 "expected %s from %d to %d, but found %s", what, least, most,
                 word_found(reader).text);
}

static bool take_cost(CoverReader *reader, int32_t column) {
  CoverFile *file = reader->file;
  RESERVE(Decimal, file->costs, file->cost_capacity, column + 1);
  return (take_word(reader) && decimal_parse(reader->word, &file->costs[column]) &&
          file->costs[column].digits >= 0) ||
         FAIL_AT(reader->source, reader->word.begin, reader->error,
                 "expected the cost of set %d, a number that is not negative, but found %s",
                 column + 1, word_found(reader).text);
}

static bool take_list(CoverReader *reader, const char *member, int32_t most) {
  Lists *lists = &reader->file->lists;
  int32_t size;
  if (!take_whole(reader, "the length of a list", 0, PACE_MAX_COUNT, &size)) {
    return false;
  }
  for (int32_t number; size-- > 0; vec_push(&lists->items, number - 1)) {
    if (!take_whole(reader, member, 1, most, &number)) {
      return false;
    }
  }
  lists_close(lists);
  return true;
}

static bool read_all(CoverReader *reader) {
  CoverFile *file = reader->file;
  const bool by_rows = file->layout == LAYOUT_ROWS;
  bool read = take_whole(reader, "a number of elements", 0, PACE_MAX_COUNT, &file->row_count) &&
              take_whole(reader, "a number of sets", 0, PACE_MAX_COUNT, &file->column_count);
  for (int32_t column = 0; read && column < file->column_count; column++) {
    read =
        take_cost(reader, column) && (by_rows || take_list(reader, "an element", file->row_count));
  }
  for (int32_t row = 0; read && by_rows && row < file->row_count; row++) {
    read = take_list(reader, "a set", file->column_count);
  }
  return read &&
         (!take_word(reader) || FAIL_AT(reader->source, reader->word.begin, reader->error,
                                        "unexpected %s after the %d lists that the header states",
                                        word_found(reader).text, file->lists.count));
}

bool cover_file_read(CoverFile *file, CoverLayout layout, const Source *source, Error *error) {
  *file = (CoverFile){.layout = layout};
  const Span start = {source->bytes, source->bytes};
  CoverReader reader = {source, file, source_span(source), start, start, error};
  const bool read = read_all(&reader);
  file->reached = read ? NULL : reader.word.begin;
  return read;
}

static void write_list(const Lists *lists, int32_t index, FILE *out) {
  fprintf(out, "%d", lists_size(lists, index));
  for (const int32_t *at = lists_begin(lists, index); at < lists_end(lists, index); at++) {
    fprintf(out, " %d", *at + 1);
  }
  fputc('\n', out);
}

void cover_file_write(const CoverFile *file, FILE *out) {
  const bool by_rows = file->layout == LAYOUT_ROWS;
  fprintf(out, "%d %d\n", file->row_count, file->column_count);
  for (int32_t column = 0; column < file->column_count; column++) {
    const bool ends_line = by_rows && column + 1 == file->column_count;
    fprintf(out, "%s%c", decimal_text(file->costs[column]).text, ends_line ? '\n' : ' ');
    if (!by_rows) {
      write_list(&file->lists, column, out);
    }
  }
  for (int32_t row = 0; by_rows && row < file->row_count; row++) {
    write_list(&file->lists, row, out);
  }
}

void cover_file_free(CoverFile *file) {
  memory_free(file->costs);
  lists_free(&file->lists);
  *file = (CoverFile){0};
}

Lists cover_file_rows(const CoverFile *file) {
  if (file->layout == LAYOUT_COLUMNS) {
    return lists_transpose(&file->lists, file->row_count);
  }
  Lists columns = lists_transpose(&file->lists, file->column_count);
  const Lists rows = lists_transpose(&columns, file->row_count);
  lists_free(&columns);
  return rows;
}
