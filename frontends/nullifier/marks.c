#include "frontends/nullifier/marks.h"

#include "base/output.h"

const char *mark_weapon_colour(int32_t weapon) {
  static const char *const colours[] = {"#0e7490", "#7c3aed", "#15803d", "#c2410c",
                                        "#1d4ed8", "#be185d", "#854d0e"};
  return colours[(size_t)weapon % COUNT_OF(colours)];
}

const char *mark_blocked_colour(const Map *map) {
  return map->walls ? "#1e293b" : "#64748b";
}

void mark_weapon(const Map *map, int32_t weapon, bool built, FILE *out) {
  const char *colour = mark_weapon_colour(weapon);
  fprintf(out,
          "<path d=\"M.5 .05l.45 .45-.45 .45-.45-.45z\" fill=\"%s\" stroke=\"%s\" "
          "stroke-width=\".07\"/>",
          built ? "#fff" : colour, built ? colour : "#fff");
  if (map->names_weapons) {
    // Renderers round the sizes of small fonts, so a large one is scaled down.
    fprintf(out,
            "<text transform=\"scale(.04)\" x=\"12.5\" y=\"16.3\" font-size=\"13\" "
            "font-weight=\"bold\" text-anchor=\"middle\" fill=\"%s\">",
            built ? colour : "#fff");
    output_markup_text(out, (char[]){map->weapons[weapon].letter, '\0'});
    fputs("</text>", out);
  }
}

static int compare_offsets(const void *left, const void *right) {
  const Point *a = left, *b = right;
  return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static bool range_holds(const WeaponRange *range, int32_t x, int32_t y) {
  return bsearch(&(Point){x, y}, range->offsets, (size_t)range->count, sizeof(Point),
                 compare_offsets) != NULL;
}

static void write_area(const WeaponRange *range, FILE *out) {
  for (int32_t i = 0, length; i < range->count; i += length) {
    const Point at = range->offsets[i];
    for (length = 1; range_holds(range, at.x + length, at.y); length++) {
    }
    fprintf(out, "M%d %dh%dv1h-%dz", at.x, at.y, length, length);
  }
}

static void write_outline(const WeaponRange *range, FILE *out) {
  static const struct {
    Point outward, start;
    const char *stroke;
  } sides[] = {{{0, -1}, {0, 0}, "h1"},
               {{0, 1}, {0, 1}, "h1"},
               {{-1, 0}, {0, 0}, "v1"},
               {{1, 0}, {1, 0}, "v1"}};
  for (const Point *at = range->offsets; at < range->offsets + range->count; at++) {
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
      if (!range_holds(range, at->x + sides[i].outward.x, at->y + sides[i].outward.y)) {
        fprintf(out, "M%d %d%s", at->x + sides[i].start.x, at->y + sides[i].start.y,
                sides[i].stroke);
      }
    }
  }
}

void mark_reach(const Map *map, int32_t weapon, const Point *from, FILE *out) {
  const WeaponRange *range = &map->weapons[weapon].range;
  WeaponRange reach = {.offsets = NEW(Point, range->count)};
  for (int32_t i = 0; i < range->count; i++) {
    if (!from || map_shot_lands(map, *from, range->offsets[i])) {
      reach.offsets[reach.count++] = range->offsets[i];
    }
  }
  const char *colour = mark_weapon_colour(weapon);
  // A strong tint would pass for a cost.
  fprintf(out, "<path fill=\"%s\" fill-opacity=\"%s\" d=\"", colour,
          map->cell_costs ? ".05" : ".13");
  write_area(&reach, out);
  fprintf(out, "\"/><path stroke=\"%s\" stroke-width=\".06\" stroke-linecap=\"round\" d=\"",
          colour);
  write_outline(&reach, out);
  fputs("\"/>", out);
  memory_free(reach.offsets);
}
