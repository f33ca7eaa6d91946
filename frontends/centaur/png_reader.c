// libpng decodes one row at a time, and each goes to the survey. No picture is ever held whole, not
// even an interlaced one.
#include "frontends/centaur/picture.h"
#include "frontends/centaur/survey.h"

#include <png.h>
#include <string.h>

// The most that deflate can shrink its input.
enum { BEST_COMPRESSION = 1032 };

typedef struct {
  png_structp png;
  png_infop info;
  Span rest;
  uint8_t *row;
  Survey survey;
  Error *error;
} PngReader;

bool picture_is_png(Span bytes) {
  return span_starts_with(bytes, "\x89PNG");
}

static void on_error(png_structp png, png_const_charp message) {
  const PngReader *reader = png_get_error_ptr(png);
  error_set(reader->error, ERROR_INPUT, "the PNG is damaged: %s", message);
  png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
  (void)png;
  (void)message;
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
  PngReader *reader = png_get_io_ptr(png);
  if (size > span_size(reader->rest)) {
    png_error(png, "it is cut short");
  }
  memcpy(bytes, reader->rest.begin, size);
  reader->rest.begin += size;
}

static bool read_header(PngReader *reader) {
  png_structp png = reader->png;
  png_set_read_fn(png, reader, on_read);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but the pixels' own
  png_read_info(png, reader->info);
  const uint32_t width = png_get_image_width(png, reader->info);
  const uint32_t height = png_get_image_height(png, reader->info);
  if (png_get_rowbytes(png, reader->info) / BEST_COMPRESSION > span_size(reader->rest) / height) {
    return FAIL(reader->error, ERROR_INPUT,
                "the PNG is damaged or cut short: it claims %ux%u pixels, more than its %zu bytes "
                "of data can hold",
                width, height, span_size(reader->rest));
  }
  return survey_start(&reader->survey, width, height, reader->error);
}

static bool read_rows(PngReader *reader) {
  png_structp png = reader->png;
  png_set_expand(png);
  png_set_strip_16(png);
  png_set_gray_to_rgb(png);
  png_read_update_info(png, reader->info);
  reader->row = NEW(uint8_t, png_get_rowbytes(png, reader->info));
  const bool interlaced = png_get_interlace_type(png, reader->info) != PNG_INTERLACE_NONE;
  for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
    PixelRow row = {.bytes = reader->row, .channels = png_get_channels(png, reader->info)};
    if (interlaced) {
      row.y = PNG_PASS_START_ROW(pass);
      row.first = PNG_PASS_START_COL(pass);
      row.shift = PNG_PASS_COL_SHIFT(pass);
    }
    for (; row.y < reader->survey.rows * TILE;
         row.y += interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1) {
      png_read_row(png, reader->row, NULL);
      if (!survey_row(&reader->survey, &row, reader->error)) {
        return false;
      }
    }
  }
  png_read_end(png, NULL);
  return true;
}

static bool read_guarded(PngReader *reader) {
  if (setjmp(png_jmpbuf(reader->png))) {
    return false;
  }
  return read_header(reader) && read_rows(reader);
}

bool picture_read_png(Span bytes, Farm *farm, Error *error) {
  PngReader reader = {.rest = bytes, .error = error};
  reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
  reader.info = png_create_info_struct(reader.png);
  if (!reader.info) {
    memory_exhausted();
  }
  const bool read = read_guarded(&reader) && survey_finish(&reader.survey, farm, error);
  png_destroy_read_struct(&reader.png, &reader.info, NULL);
  survey_free(&reader.survey);
  memory_free(reader.row);
  return read;
}
