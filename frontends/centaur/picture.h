// Farms as pictures, in the service's layout.
#pragma once

#include "base/span.h"
#include "frontends/centaur/rules.h"

#define PICTURE_MOST_FIELDS_DRAWN (512 * 512)

// An answer, to be drawn over its farm.
typedef struct {
  const IntVec *barriers;
  Pastures pastures;
} Overlay;

bool picture_is_png(Span bytes);

// Reads a PNG of any colour type. Fails with ERROR_INPUT and the cause.
bool picture_read_png(Span bytes, Farm *farm, Error *error);

// `overlay` may be NULL. With or without it, the PNG reads back as the same farm.
bool picture_write_png(const Farm *farm, const Overlay *overlay, FILE *out, Error *error);
void picture_write_svg(const Farm *farm, const Overlay *overlay, FILE *out);
