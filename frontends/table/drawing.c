#include "frontends/table/drawing.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

// In pixels.
enum { LARGE_CELL = 28, SMALL_CELL = 10, SCREEN = 1200, LARGEST_SIDE = 4000 };
enum { LEFT = 48, TOP = 56, GAP = 20, LINE = 26, LETTER_WIDTH = 8, ICON = 20, LEAST_TICK = 28 };

enum { COST_SHADES = 9 }; // even steps, from the cheapest cell to the dearest

void drawing_open(Drawing *drawing, int32_t width, int32_t height, FILE *out) {
  const int32_t side = MAX(width, height);
  const int32_t legible = MAX(SMALL_CELL, MIN(LARGE_CELL, SCREEN / side));
  *drawing = (Drawing){width, height, MAX(1, MIN(legible, LARGEST_SIDE / side)), .out = out};
  capture_open(&drawing->legend);
}

void drawing_shade_costs(Drawing *drawing, const Decimal *costs, const bool *has_cost) {
  const int32_t size = drawing->width * drawing->height;
  double least = INFINITY, most = 0;
  double *values = NEW(double, size);
  for (int32_t cell = 0; cell < size; cell++) {
    if (has_cost[cell]) {
      const double cost = values[cell] = decimal_to_double(costs[cell]);
      drawing->cheapest = cost < least ? costs[cell] : drawing->cheapest;
      drawing->dearest = cost > most ? costs[cell] : drawing->dearest;
      least = fmin(least, cost);
      most = fmax(most, cost);
    }
  }
  drawing->shades = least < most && isfinite(most) ? NEW(uint8_t, size) : NULL;
  for (int32_t cell = 0; drawing->shades && cell < size; cell++) {
    const double share = fmax(values[cell] - least, 0) / (most - least);
    drawing->shades[cell] = (uint8_t)lround(share * (COST_SHADES - 1));
  }
  memory_free(values);
}

// The path's data comes next.
static void begin_shade(int32_t shade, FILE *out) {
  fprintf(out, "<path fill=\"#a8916b\" fill-opacity=\".%02d\" d=\"",
          80 * shade / (COST_SHADES - 1));
}

FILE *drawing_begin_entry(Drawing *drawing) {
  fprintf(drawing->legend.stream, "<g transform=\"translate(0 %d) scale(%d)\">",
          drawing->lines * LINE, ICON);
  return drawing->legend.stream;
}

void drawing_end_entry(Drawing *drawing, char *label) {
  FILE *out = drawing->legend.stream;
  fprintf(out, "</g><text x=\"%d\" y=\"%d\">", ICON + 8, drawing->lines++ * LINE + ICON * 3 / 4);
  output_markup_text(out, label);
  fputs("</text>\n", out);
  drawing->longest = MAX(drawing->longest, (int32_t)strlen(label));
  memory_free(label);
}

void drawing_list_colour(Drawing *drawing, const char *colour, char *label) {
  fprintf(drawing_begin_entry(drawing), "<path d=\"M0 0h1v1h-1z\" fill=\"%s\"/>", colour);
  drawing_end_entry(drawing, label);
}

static void list_shade(Drawing *drawing, int32_t shade, const char *which, Decimal cost) {
  FILE *out = drawing_begin_entry(drawing);
  begin_shade(shade, out);
  fputs("M0 0h1v1h-1z\" stroke=\"#94a3b8\" stroke-width=\".05\"/>", out);
  drawing_end_entry(drawing, text_format("%s cell: %s", which, decimal_text(cost).text));
}

void drawing_list_shades(Drawing *drawing) {
  if (drawing->shades) {
    list_shade(drawing, 0, "cheapest", drawing->cheapest);
    list_shade(drawing, COST_SHADES - 1, "dearest", drawing->dearest);
  }
}

static int32_t legend_x(const Drawing *drawing) {
  return LEFT + drawing->width * drawing->scale + GAP;
}

void drawing_begin(Drawing *drawing, const char *title) {
  capture_close(&drawing->legend);
  const int32_t width = GAP + MAX(legend_x(drawing) + ICON + (drawing->longest + 1) * LETTER_WIDTH,
                                  LEFT + (int32_t)strlen(title) * LETTER_WIDTH);
  const int32_t height = TOP + MAX(drawing->height * drawing->scale, drawing->lines * LINE) + GAP;
  fprintf(drawing->out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
          "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" "
          "font-size=\"13\" fill=\"#0f172a\">\n<title>%s</title>\n"
          "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n<text x=\"%d\" y=\"22\">%s</text>\n",
          width, height, width, height, title, width, height, LEFT, title);
  fputs("<defs>\n<pattern id=\"g\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\">"
        "<path d=\"M0 0h1v1h-1z\" fill=\"none\" stroke=\"#cbd5e1\" stroke-width=\".03\"/>"
        "</pattern>\n",
        drawing->out);
}

static void end_path_with(const Drawing *drawing, const uint8_t *cells, uint8_t value) {
  for (int32_t y = 0; y < drawing->height; y++) {
    const uint8_t *row = cells + y * drawing->width;
    for (int32_t x = 0, length; x < drawing->width; x += length + 1) {
      for (length = 0; x + length < drawing->width && row[x + length] == value; length++) {
      }
      if (length > 0) {
        fprintf(drawing->out, "M%d %dh%dv1h-%dz\n", x, y, length, length);
      }
    }
  }
  fputs("\"/>\n", drawing->out);
}

// A nested picture, so that marks end at the grid's edge.
void drawing_begin_cells(const Drawing *drawing) {
  const int32_t width = drawing->width, height = drawing->height;
  FILE *out = drawing->out;
  fprintf(out,
          "</defs>\n<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
          LEFT, TOP, width * drawing->scale, height * drawing->scale, width, height);
  for (uint8_t shade = 1; drawing->shades && shade < COST_SHADES; shade++) {
    begin_shade(shade, out);
    end_path_with(drawing, drawing->shades, shade);
  }
  fprintf(out, "<rect width=\"%d\" height=\"%d\" fill=\"url(#g)\"/>\n", width, height);
}

void drawing_fill(const Drawing *drawing, const uint8_t *cells, uint8_t value, const char *colour) {
  fprintf(drawing->out, "<path fill=\"%s\" d=\"", colour);
  end_path_with(drawing, cells, value);
}

static void draw_axes(const Drawing *drawing) {
  const int32_t scale = drawing->scale, width = drawing->width, height = drawing->height;
  static const int32_t steps[] = {1, 2, 5, 10, 20, 50, 100};
  const int32_t *step = steps, room = MAX(LEAST_TICK, LETTER_WIDTH * (2 + (int32_t)log10(width)));
  while (*step * scale < room) {
    step++;
  }
  FILE *out = drawing->out;
  fprintf(out,
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#64748b\"/>\n"
          "<g font-size=\"11\" fill=\"#475569\" text-anchor=\"middle\">\n",
          LEFT, TOP, width * scale, height * scale);
  for (int32_t x = 0; x < width; x += *step) {
    const int32_t centre = LEFT + x * scale + scale / 2;
    fprintf(out, "<text x=\"%d\" y=\"%d\">%d</text><path d=\"M%d %dv-4\" stroke=\"#64748b\"/>\n",
            centre, TOP - 8, x, centre, TOP);
  }
  for (int32_t y = 0; y < height; y += *step) {
    const int32_t centre = TOP + y * scale + scale / 2;
    fprintf(out,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%d</text>"
            "<path d=\"M%d %dh-4\" stroke=\"#64748b\"/>\n",
            LEFT - 8, centre + 4, y, LEFT, centre);
  }
  fputs("</g>\n", out);
}

void drawing_end(Drawing *drawing) {
  fputs("</svg>\n", drawing->out);
  draw_axes(drawing);
  fprintf(drawing->out, "<g transform=\"translate(%d %d)\">\n%s</g>\n</svg>\n", legend_x(drawing),
          TOP, drawing->legend.text);
  memory_free(drawing->legend.text);
  memory_free(drawing->shades);
}
