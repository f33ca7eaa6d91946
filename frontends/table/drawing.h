// A grid as SVG, under a title, between axes and beside a legend. Inside the axes a cell is a unit.
//
// The order is: drawing_open(), the legend's entries, drawing_begin(), any definitions of marks,
// drawing_begin_cells(), the cells, and drawing_end().
#pragma once

#include "base/decimal.h"
#include "base/output.h"

typedef struct {
  int32_t width, height; // in cells
  int32_t scale;         // pixels to a cell
  FILE *out;
  Capture legend;            // it comes first, as it helps to decide the picture's size
  int32_t lines, longest;    // of the legend, in letters
  uint8_t *shades;           // by cell; NULL unless their costs differ
  Decimal cheapest, dearest; // of the cells
} Drawing;

void drawing_open(Drawing *drawing, int32_t width, int32_t height, FILE *out);

// Shades the cells that have a cost, from the cheapest to the dearest. Both arrays are by cell.
void drawing_shade_costs(Drawing *drawing, const Decimal *costs, const bool *has_cost);

// The entry's mark goes to the stream, in a cell from (0, 0) to (1, 1).
FILE *drawing_begin_entry(Drawing *drawing);
void drawing_end_entry(Drawing *drawing, char *label); // frees the label

// Whole entries: a cell of one colour, and the two ends of the shades if there are any.
void drawing_list_colour(Drawing *drawing, const char *colour, char *label); // frees the label
void drawing_list_shades(Drawing *drawing);

void drawing_begin(Drawing *drawing, const char *title);

// Draws the shades and the grid's lines.
void drawing_begin_cells(const Drawing *drawing);

// Fills the cells that have this value.
void drawing_fill(const Drawing *drawing, const uint8_t *cells, uint8_t value, const char *colour);

// Also frees the drawing.
void drawing_end(Drawing *drawing);
