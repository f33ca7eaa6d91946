// The picture is painted one row of tiles at a time, and libpng compresses each such strip.
#include "frontends/centaur/layout.h"
#include "frontends/centaur/palette.h"
#include "frontends/centaur/picture.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

enum { CHANNELS = 3, HOME_SIZE = 16, BARRIER_THICKNESS = 4 };
enum {
  GLYPH_WIDTH = 3,
  GLYPH_HEIGHT = 5,
  DOT = 2,
  ADVANCE = (GLYPH_WIDTH + 1) * DOT,
  LABEL_GAP = 8
};

// An octal digit is a row of three dots.
static const uint16_t GLYPHS[10] = {075557, 026227, 071747, 071717, 055711,
                                    074717, 074757, 071111, 075757, 075717};

typedef struct {
  const Farm *farm;
  const Overlay *overlay;
  Farm fenced; // the farm with the overlay's barriers
  uint8_t *pixels;
  size_t row_bytes;
} PixelStrip;

static void paint_square(const PixelStrip *strip, Point corner, int32_t size, uint32_t colour) {
  for (int32_t y = corner.y; y < corner.y + size; y++) {
    uint8_t *pixel = strip->pixels + (size_t)y * strip->row_bytes + (size_t)corner.x * CHANNELS;
    for (int32_t x = 0; x < size; x++) {
      *pixel++ = (uint8_t)(colour >> 16);
      *pixel++ = (uint8_t)(colour >> 8);
      *pixel++ = (uint8_t)colour;
    }
  }
}

static void paint_stroke(const PixelStrip *strip, int32_t left, Stroke stroke, uint32_t colour) {
  stroke.start.x += left;
  for (int32_t i = 0; i < stroke.length; i++) {
    paint_square(strip, stroke_pixel(stroke, i), 1, colour);
  }
}

// Centred on the tile that starts at corner.x.
static void paint_number(const PixelStrip *strip, Point corner, int32_t number) {
  char digits[16];
  const int32_t count = snprintf(digits, sizeof digits, "%d", number);
  corner.x += (TILE + DOT - count * ADVANCE) / 2;
  for (int32_t i = 0; i < count; i++, corner.x += ADVANCE) {
    for (int32_t dot = 0; dot < GLYPH_WIDTH * GLYPH_HEIGHT; dot++) {
      if (GLYPHS[digits[i] - '0'] >> (GLYPH_WIDTH * GLYPH_HEIGHT - 1 - dot) & 1) {
        const Point at = {corner.x + dot % GLYPH_WIDTH * DOT, corner.y + dot / GLYPH_WIDTH * DOT};
        paint_square(strip, at, DOT, LABEL_COLOUR);
      }
    }
  }
}

// The doorway itself stays white, so that the picture still shows the farm without the answer.
static void paint_new_barrier(const PixelStrip *strip, int32_t left, Direction way) {
  const Point towards = direction_offset(way);
  for (int32_t inset = 1; inset <= BARRIER_THICKNESS * (towards.x && towards.y ? 2 : 1); inset++) {
    paint_stroke(strip, left, layout_doorway(way, inset), BARRIER_COLOUR);
  }
}

static void paint_overlay(const PixelStrip *strip, Point field, int32_t left) {
  const Pastures *pastures = &strip->overlay->pastures;
  const int32_t index = farm_field(strip->farm, field), centaur = pastures->owner[index] - 1;
  if (centaur >= 0) {
    paint_square(strip, (Point){left + SHADE_INSET, SHADE_INSET}, TILE - 2 * SHADE_INSET,
                 SHADE_COLOURS[centaur]);
    if (farm_field(strip->farm, pastures->homes[centaur]) == index) {
      const int32_t inset = (TILE - HOME_SIZE) / 2;
      paint_square(strip, (Point){left + inset, inset}, HOME_SIZE, HOME_COLOURS[centaur]);
    }
  }
  for (Direction way = 0; way < DIRECTION_COUNT; way++) {
    if (farm_leads(strip->farm, field, way) && !farm_leads(&strip->fenced, field, way)) {
      paint_new_barrier(strip, left, way);
    }
  }
}

static void paint_field(const PixelStrip *strip, Point field) {
  const int32_t left = layout_tile(field).x;
  if (strip->overlay) {
    paint_overlay(strip, field, left);
  }
  for (int32_t post = 0; post < POST_COUNT; post++) {
    paint_stroke(strip, left, layout_post(post), WALL_COLOUR);
  }
  for (Direction way = 0; way < DIRECTION_COUNT; way++) {
    if (!farm_leads(strip->farm, field, way)) {
      paint_stroke(strip, left, layout_doorway(way, 0), WALL_COLOUR);
    }
  }
}

// `y` is a row of the farm, or of the margins above and below it.
static void paint_strip(const PixelStrip *strip, int32_t y) {
  memset(strip->pixels, UINT8_MAX, TILE * strip->row_bytes);
  const bool in_farm = y >= 0 && y < strip->farm->height;
  if (in_farm) {
    paint_number(strip, (Point){0, (TILE - GLYPH_HEIGHT * DOT) / 2}, y);
  }
  for (Point field = {0, y}; field.x < strip->farm->width; field.x++) {
    if (in_farm) {
      paint_field(strip, field);
    } else if (y == -1) {
      const Point corner = {layout_tile(field).x, TILE - LABEL_GAP - GLYPH_HEIGHT * DOT};
      paint_number(strip, corner, field.x);
    }
  }
}

static void on_error(png_structp png, png_const_charp message) {
  error_set(png_get_error_ptr(png), ERROR_FAILURE, "cannot write the PNG: %s", message);
  png_longjmp(png, 1);
}

static void write_strips(png_structp png, png_infop info, const PixelStrip *strip) {
  const Point size = layout_size(strip->farm);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, (uint32_t)size.x, (uint32_t)size.y, 8, PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  // Most rows repeat the one above, which this filter turns into runs of zeros.
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  png_write_info(png, info);
  for (int32_t row = 0; row < size.y; row++) {
    if (row % TILE == 0) {
      paint_strip(strip, row / TILE - TILES_ABOVE);
    }
    png_write_row(png, strip->pixels + (size_t)(row % TILE) * strip->row_bytes);
  }
  png_write_end(png, NULL);
}

static bool write_guarded(png_structp png, png_infop info, const PixelStrip *strip) {
  if (setjmp(png_jmpbuf(png))) {
    return false;
  }
  write_strips(png, info, strip);
  return true;
}

bool picture_write_png(const Farm *farm, const Overlay *overlay, FILE *out, Error *error) {
  if (farm_field_count(farm) > PICTURE_MOST_FIELDS_DRAWN) {
    return FAIL(error, ERROR_INPUT,
                "a %dx%d farm is too large for a PNG, where the limit is %d fields; draw an SVG",
                farm->width, farm->height, PICTURE_MOST_FIELDS_DRAWN);
  }
  PixelStrip strip = {.farm = farm, .overlay = overlay};
  strip.row_bytes = (size_t)layout_size(farm).x * CHANNELS;
  strip.pixels = NEW(uint8_t, TILE * strip.row_bytes);
  if (overlay) {
    strip.fenced = farm_with_barriers(farm, overlay->barriers);
  }
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, NULL);
  png_infop info = png_create_info_struct(png);
  if (!info) {
    memory_exhausted();
  }
  png_init_io(png, out);
  const bool written = write_guarded(png, info, &strip);
  png_destroy_write_struct(&png, &info);
  farm_free(&strip.fenced);
  memory_free(strip.pixels);
  return written;
}
