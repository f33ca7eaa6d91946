// Pictures are drawn, edited as pixels, saved again by libpng, and read back.
#include "base/output.h"
#include "frontends/centaur/layout.h"
#include "frontends/centaur/picture.h"
#include "tests/frontends/centaur/support.h"
#include "tests/unit.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

enum { BLACK = 0, GREY = 128, WHITE = 255 };

typedef struct {
  int32_t width, height;
  uint8_t *grey;
} Canvas;

typedef struct {
  int colour_type, depth, interlace;
} Style;

static const Style PLAIN = {PNG_COLOR_TYPE_GRAY, 8, PNG_INTERLACE_NONE};

static Span span_of_capture(const Capture *capture) {
  return (Span){capture->text, capture->text + capture->size};
}

static Capture drawn(const Farm *farm, const Overlay *overlay) {
  Capture png;
  Error error;
  capture_open(&png);
  assert_true(picture_write_png(farm, overlay, png.stream, &error));
  capture_close(&png);
  return png;
}

static Canvas canvas_of(const Farm *farm) {
  const Capture png = drawn(farm, NULL);
  png_image image = {.version = PNG_IMAGE_VERSION};
  assert_true(png_image_begin_read_from_memory(&image, png.text, png.size));
  assert_int_equal(image.format, PNG_FORMAT_RGB);
  image.format = PNG_FORMAT_GRAY;
  const Canvas canvas = {(int32_t)image.width, (int32_t)image.height,
                         NEW(uint8_t, image.width * image.height)};
  assert_true(png_image_finish_read(&image, NULL, canvas.grey, 0, NULL));
  memory_free(png.text);
  return canvas;
}

// With an alpha channel, the paper is transparent black.
static void fill_row(const uint8_t *grey, int32_t width, Style style, uint8_t *row) {
  const int32_t bytes = style.depth == 16 ? 2 : 1;
  const int32_t colour = bytes * (style.colour_type % 4 == PNG_COLOR_TYPE_RGB ? 3 : 1);
  const int32_t alpha = style.colour_type & PNG_COLOR_MASK_ALPHA ? bytes : 0;
  for (int32_t x = 0; x < width; x++) {
    for (int32_t i = 0; i < colour + alpha; i++) {
      const int value = style.depth == 1 ? grey[x] == WHITE : grey[x];
      *row++ = (uint8_t)(!alpha ? value : i < colour ? BLACK : WHITE - value);
    }
  }
}

static Capture saved(const Canvas *canvas, Style style) {
  Capture file;
  capture_open(&file);
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file.stream);
  png_set_compression_level(png, 0);
  png_set_filter(png, 0, PNG_FILTER_NONE);
  png_set_IHDR(png, info, (uint32_t)canvas->width, (uint32_t)canvas->height, style.depth,
               style.colour_type, style.interlace, 0, 0);
  if (style.colour_type == PNG_COLOR_TYPE_PALETTE) {
    png_set_PLTE(png, info, (const png_color[]){{9, 9, 9}, {250, 250, 250}}, 2);
  }
  png_write_info(png, info);
  png_set_packing(png);
  uint8_t *row = NEW(uint8_t, 8 * canvas->width);
  for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
    for (int32_t y = 0; y < canvas->height; y++) {
      fill_row(canvas->grey + y * canvas->width, canvas->width, style, row);
      png_write_row(png, row);
    }
  }
  png_write_end(png, NULL);
  png_destroy_write_struct(&png, &info);
  memory_free(row);
  capture_close(&file);
  return file;
}

// Frees the file. True if it gave the farm; else `error` says why it gave none.
static bool reads_as(Capture file, const Farm *farm, Error *error) {
  Farm read;
  const bool readable = picture_read_png(span_of_capture(&file), &read, error);
  if (readable) {
    assert_true(farms_equal(&read, farm));
    farm_free(&read);
  }
  memory_free(file.text);
  return readable;
}

static void assert_refused(Capture file, const Farm *farm, const char *cause) {
  Error error;
  assert_false(reads_as(file, farm, &error));
  if (error.kind != ERROR_INPUT || !strstr(error.message, cause)) {
    fail_msg("'%s' lacks '%s'", error.message, cause);
  }
}

// The part of the canvas from `corner` on, magnified.
static Capture saved_view(const Canvas *canvas, Point corner, Point size, int32_t zoom) {
  const Canvas view = {size.x, size.y, NEW(uint8_t, size.x * size.y)};
  for (int32_t i = 0; i < size.x * size.y; i++) {
    view.grey[i] =
        canvas->grey[(corner.y + i / size.x / zoom) * canvas->width + corner.x + i % size.x / zoom];
  }
  const Capture file = saved(&view, PLAIN);
  memory_free(view.grey);
  return file;
}

static void blot(const Canvas *canvas, Point centre, Point reach, uint8_t grey) {
  for (int32_t y = centre.y - reach.y; y < centre.y + reach.y; y++) {
    memset(canvas->grey + y * canvas->width + centre.x - reach.x, grey, 2 * (size_t)reach.x);
  }
}

TEST(the_walls_are_where_the_service_has_them) {
  static const Point marks[DIRECTION_COUNT] = {{63, 32}, {59, 59}, {32, 63}, {4, 59},
                                               {0, 32},  {4, 4},   {32, 0},  {59, 4}};
  Farm farm = random_farm(&(Random){1}, 4, 3, 0.5);
  const Canvas canvas = canvas_of(&farm);
  assert_true(canvas.width == 64 * 6 && canvas.height == 64 * 6);
  for (int32_t i = 0; i < 12 * DIRECTION_COUNT; i++) {
    const Point field = farm_point(&farm, i / DIRECTION_COUNT), mark = marks[i % DIRECTION_COUNT];
    const int32_t x = 64 + 64 * field.x + mark.x, y = 128 + 64 * field.y + mark.y;
    assert_int_equal(canvas.grey[y * canvas.width + x],
                     farm_leads(&farm, field, (Direction)(i % DIRECTION_COUNT)) ? WHITE : BLACK);
  }
  memory_free(canvas.grey);
  farm_free(&farm);
}

TEST(every_kind_of_png_gives_the_farm) {
  static const Style styles[] = {
      {PNG_COLOR_TYPE_GRAY, 1, PNG_INTERLACE_NONE},
      {PNG_COLOR_TYPE_GRAY, 16, PNG_INTERLACE_NONE},
      {PNG_COLOR_TYPE_GRAY_ALPHA, 8, PNG_INTERLACE_NONE},
      {PNG_COLOR_TYPE_PALETTE, 1, PNG_INTERLACE_ADAM7},
      {PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7},
      {PNG_COLOR_TYPE_RGB_ALPHA, 16, PNG_INTERLACE_NONE},
  };
  Farm farm = random_farm(&(Random){2}, 4, 3, 0.5);
  const Canvas canvas = canvas_of(&farm);
  for (size_t i = 0; i < COUNT_OF(styles); i++) {
    assert_true(reads_as(saved(&canvas, styles[i]), &farm, &(Error){0}));
  }
  memory_free(canvas.grey);
  farm_free(&farm);
}

TEST(a_drawn_answer_hides_nothing) {
  Farm farm = random_farm(&(Random){3}, 3, 4, 0.6);
  IntVec barriers = {0};
  for (Passage passage = 0; passage < 9 * FORWARD_COUNT; passage++) {
    if (farm_is_open(&farm, passage)) {
      vec_push(&barriers, passage);
    }
  }
  Overlay overlay = {&barriers, pastures_find(&farm, &(Rules){0}, &barriers)};
  assert_true(overlay.pastures.apart);
  assert_true(reads_as(drawn(&farm, &overlay), &farm, &(Error){0}));
  pastures_free(&overlay.pastures);
  vec_free(&barriers);
  farm_free(&farm);
}

// With every passage open, the ends of a cropped farm's passages still agree.
TEST(cropping_and_scaling_are_named) {
  Farm farm = farm_new(4, 4, true);
  const Canvas canvas = canvas_of(&farm);
  const Point size = {canvas.width, canvas.height}, origin = {0, 0};
  const Point narrow = {size.x - TILE, size.y}, low = {size.x, size.y - TILE};
  assert_refused(saved_view(&canvas, origin, (Point){size.x - 5, size.y}, 1), &farm, "cropped");
  assert_refused(saved_view(&canvas, origin, narrow, 1), &farm, "cropped");
  assert_refused(saved_view(&canvas, origin, low, 1), &farm, "cropped");
  assert_refused(saved_view(&canvas, (Point){TILE, 0}, narrow, 1), &farm, "cropped");
  assert_refused(saved_view(&canvas, (Point){0, TILE}, low, 1), &farm, "cropped");
  assert_refused(saved_view(&canvas, (Point){7, 0}, narrow, 1), &farm, "cropped");
  assert_refused(saved_view(&canvas, origin, (Point){2 * size.x, 2 * size.y}, 2), &farm, "scaled");
  assert_refused(saved_view(&canvas, origin, (Point){256, 384}, 1), &farm, "at least 3x3");
  memory_free(canvas.grey);
  farm_free(&farm);
}

TEST(a_barrier_at_one_end_only_is_named) {
  Farm farm = farm_new(3, 3, true);
  farm.open[4] ^= 1 << NORTH;
  assert_refused(drawn(&farm, NULL), &farm, "between (1, 0) and (1, 1) is open at one end");
  farm_free(&farm);
}

// Each blot is centred on a doorway or a crossing, where it changes both ends alike.
TEST(marks_never_give_another_farm) {
  Random random = {4};
  Farm farm = random_farm(&random, 3, 3, 0.5);
  const Canvas clean = canvas_of(&farm);
  int32_t outcomes[2] = {0, 0};
  for (int32_t i = 0; i < test_scaled(60); i++) {
    Canvas canvas = clean;
    canvas.grey = CLONE(uint8_t, clean.grey, clean.width * clean.height);
    const Point centre = {TILE + 32 * random_below(&random, 7),
                          2 * TILE + 32 * random_below(&random, 7)};
    const Point reach = {3 + random_below(&random, 10), 3 + random_below(&random, 10)};
    blot(&canvas, centre, reach, i % 2 ? BLACK : GREY);
    Error error;
    const bool read = reads_as(saved(&canvas, PLAIN), &farm, &error);
    assert_true(read || strstr(error.message, "annotated"));
    outcomes[read]++;
    memory_free(canvas.grey);
  }
  assert_true(outcomes[0] > 0 && outcomes[1] > 0);
  memory_free(clean.grey);
  farm_free(&farm);
}

static Capture with_claimed_size(Capture file, uint32_t width, uint32_t height) {
  uint8_t *header = (uint8_t *)file.text + 12;
  png_save_uint_32(header + 4, width);
  png_save_uint_32(header + 8, height);
  png_save_uint_32(header + 17, (uint32_t)crc32(0, header, 17));
  return file;
}

TEST(damage_to_the_file_is_named) {
  Farm farm = farm_new(3, 3, true);
  Capture file = drawn(&farm, NULL);
  file.size -= 20;
  assert_refused(file, &farm, "cut short");
  file = drawn(&farm, NULL);
  file.text[file.size - 14] ^= 1;
  assert_refused(file, &farm, "damaged");
  assert_refused(with_claimed_size(drawn(&farm, NULL), 64 * 3002, 64 * 3003), &farm, "claims");
  assert_refused(with_claimed_size(drawn(&farm, NULL), 1U << 30, 1U << 30), &farm, "claims");
  farm_free(&farm);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_walls_are_where_the_service_has_them),
      cmocka_unit_test(every_kind_of_png_gives_the_farm),
      cmocka_unit_test(a_drawn_answer_hides_nothing),
      cmocka_unit_test(cropping_and_scaling_are_named),
      cmocka_unit_test(a_barrier_at_one_end_only_is_named),
      cmocka_unit_test(marks_never_give_another_farm),
      cmocka_unit_test(damage_to_the_file_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
