// A map as SVG, between axes and beside a legend. Inside the axes a cell is a unit.
#include "base/output.h"
#include "frontends/nullifier/marks.h"

#include <math.h>
#include <string.h>

// In pixels.
enum { LARGE_CELL = 28, SMALL_CELL = 10, SCREEN = 1200, LARGEST_SIDE = 4000 };
enum { LEFT = 48, TOP = 56, GAP = 20, LINE = 26, LETTER_WIDTH = 8, ICON = 20, LEAST_TICK = 28 };

typedef struct {
  const Map *map;
  const Answer *answer; // may be NULL
  IntVec missed;
  Decimal cheapest, dearest; // of the cells
  uint8_t *shades;           // by cell; NULL unless their costs differ
  int32_t scale;             // pixels to a cell
  FILE *out;
} Picture;

static void shade_costs(Picture *picture) {
  const Map *map = picture->map;
  double least = INFINITY, most = 0;
  double *costs = NEW(double, map_size(map));
  for (int32_t cell = 0; cell < map_size(map); cell++) {
    if (map_is_site(map, map->grid.cells[cell])) {
      const double cost = costs[cell] = decimal_to_double(map->cell_costs[cell]);
      picture->cheapest = cost < least ? map->cell_costs[cell] : picture->cheapest;
      picture->dearest = cost > most ? map->cell_costs[cell] : picture->dearest;
      least = fmin(least, cost);
      most = fmax(most, cost);
    }
  }
  picture->shades = least < most && isfinite(most) ? NEW(uint8_t, map_size(map)) : NULL;
  for (int32_t cell = 0; picture->shades && cell < map_size(map); cell++) {
    const double share = fmax(costs[cell] - least, 0) / (most - least);
    picture->shades[cell] = (uint8_t)lround(share * (COST_SHADES - 1));
  }
  memory_free(costs);
}

// Ends a path with the cells that have this value.
static void end_path_with(const Picture *picture, const uint8_t *cells, uint8_t value) {
  const Grid *grid = &picture->map->grid;
  for (int32_t y = 0; y < grid->height; y++) {
    const uint8_t *row = cells + y * grid->width;
    for (int32_t x = 0, length; x < grid->width; x += length + 1) {
      for (length = 0; x + length < grid->width && row[x + length] == value; length++) {
      }
      if (length > 0) {
        fprintf(picture->out, "M%d %dh%dv1h-%dz\n", x, y, length, length);
      }
    }
  }
  fputs("\"/>\n", picture->out);
}

// The marks of the first kind of weapon have no number.
static void write_id(const char *name, int32_t weapon, FILE *out) {
  fprintf(out, "%s%.0d\"", name, weapon);
}

static void define_marks(const Picture *picture) {
  const Map *map = picture->map;
  FILE *out = picture->out;
  fputs("<defs>\n<pattern id=\"g\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\">"
        "<path d=\"M0 0h1v1h-1z\" fill=\"none\" stroke=\"#cbd5e1\" stroke-width=\".03\"/>"
        "</pattern>\n<g id=\"e\">" MARK_EMITTER "</g>\n<g id=\"u\">" MARK_EMITTER_UNDER_WEAPON
        "</g>\n",
        out);
  fputs(picture->missed.count > 0 ? "<g id=\"missed\">" MARK_MISSED "</g>\n" : "", out);
  for (int32_t weapon = 0; weapon < map->weapon_count; weapon++) {
    for (int32_t built = 0; built <= (map->built_count > 0); built++) {
      write_id(built ? "<g id=\"built" : "<g id=\"n", weapon, out);
      fputc('>', out);
      mark_weapon(map, weapon, built, out);
      fputs("</g>\n", out);
    }
    if (!map->walls) {
      write_id("<g id=\"r", weapon, out);
      fputc('>', out);
      mark_reach(map, weapon, NULL, out);
      fputs("</g>\n", out);
    }
  }
  fputs("</defs>\n", out);
}

static void place(const Picture *picture, const char *name, int32_t weapon, int32_t cell) {
  const Point at = grid_point(&picture->map->grid, cell);
  fputs("<use xlink:href=\"#", picture->out);
  write_id(name, weapon, picture->out);
  fprintf(picture->out, " x=\"%d\" y=\"%d\"/>\n", at.x, at.y);
}

static void draw_reach(const Picture *picture, int32_t cell, int32_t weapon) {
  if (!picture->map->walls) {
    place(picture, "r", weapon, cell);
    return;
  }
  const Point at = grid_point(&picture->map->grid, cell);
  fprintf(picture->out, "<g transform=\"translate(%d %d)\">", at.x, at.y);
  mark_reach(picture->map, weapon, &at, picture->out);
  fputs("</g>\n", picture->out);
}

static void draw_weapon(const Picture *picture, int32_t cell, int32_t weapon) {
  const Cell under = picture->map->grid.cells[cell];
  if (under == CELL_EMITTER) {
    place(picture, "u", 0, cell);
  }
  place(picture, under >= CELL_WEAPON ? "built" : "n", weapon, cell);
}

// The built ones, and then the answer's.
static void for_each_weapon(const Picture *picture,
                            void (*draw)(const Picture *picture, int32_t cell, int32_t weapon)) {
  const Map *map = picture->map;
  for (int32_t cell = 0; map->built_count > 0 && cell < map_size(map); cell++) {
    if (map->grid.cells[cell] >= CELL_WEAPON) {
      draw(picture, cell, map->grid.cells[cell] - CELL_WEAPON);
    }
  }
  for (int32_t i = 0; picture->answer && i < picture->answer->count; i++) {
    const int32_t placement = picture->answer->at[i];
    draw(picture, placement_cell(map, placement), placement_weapon(map, placement));
  }
}

// A nested picture, so that ranges end at the map's edge.
static void draw_cells(const Picture *picture) {
  const Map *map = picture->map;
  const int32_t width = map->grid.width, height = map->grid.height;
  FILE *out = picture->out;
  fprintf(out, "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n", LEFT,
          TOP, width * picture->scale, height * picture->scale, width, height);
  for (uint8_t shade = 1; picture->shades && shade < COST_SHADES; shade++) {
    mark_begin_shade(shade, out);
    end_path_with(picture, picture->shades, shade);
  }
  fprintf(out, "<rect width=\"%d\" height=\"%d\" fill=\"url(#g)\"/>\n", width, height);
  for_each_weapon(picture, draw_reach);
  fprintf(out, "<path fill=\"%s\" d=\"", mark_blocked_colour(map));
  end_path_with(picture, map->grid.cells, CELL_BLOCKED);
  for (int32_t i = 0; i < picture->missed.count; i++) {
    place(picture, "missed", 0, picture->missed.at[i]);
  }
  for (int32_t cell = 0; cell < width * height; cell++) {
    if (map->grid.cells[cell] == CELL_EMITTER) {
      place(picture, "e", 0, cell);
    }
  }
  for_each_weapon(picture, draw_weapon);
  fputs("</svg>\n", out);
}

static void draw_axes(const Picture *picture) {
  const int32_t scale = picture->scale, width = picture->map->grid.width,
                height = picture->map->grid.height;
  static const int32_t steps[] = {1, 2, 5, 10, 20, 50, 100};
  const int32_t *step = steps, room = MAX(LEAST_TICK, LETTER_WIDTH * (2 + (int32_t)log10(width)));
  while (*step * scale < room) {
    step++;
  }
  FILE *out = picture->out;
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

// It is written before the picture's size is known, which it helps to decide.
typedef struct {
  Capture markup;
  int32_t lines, longest; // in letters
} Legend;

// The entry's mark comes next.
static FILE *begin_entry(Legend *legend) {
  fprintf(legend->markup.stream, "<g transform=\"translate(0 %d) scale(%d)\">",
          legend->lines * LINE, ICON);
  return legend->markup.stream;
}

// Frees the label.
static void end_entry(Legend *legend, char *label) {
  FILE *out = legend->markup.stream;
  fprintf(out, "</g><text x=\"%d\" y=\"%d\">", ICON + 8, legend->lines++ * LINE + ICON * 3 / 4);
  output_markup_text(out, label);
  fputs("</text>\n", out);
  legend->longest = MAX(legend->longest, (int32_t)strlen(label));
  memory_free(label);
}

static void list_weapon(const Picture *picture, int32_t kind, Legend *legend) {
  const Map *map = picture->map;
  const Weapon *weapon = &map->weapons[kind];
  int32_t placed = 0, built = 0;
  for (int32_t i = 0; picture->answer && i < picture->answer->count; i++) {
    placed += placement_weapon(map, picture->answer->at[i]) == kind;
  }
  for (int32_t cell = 0; map->built_count > 0 && cell < map_size(map); cell++) {
    built += map->grid.cells[cell] == CELL_WEAPON + kind;
  }
  if (picture->answer) {
    mark_weapon(map, kind, false, begin_entry(legend));
    end_entry(legend, !map->names_weapons
                          ? text_format("%d nullifier%s", placed, PLURAL(placed))
                          : text_format("%d placed: %s, cost %s", placed,
                                        weapon->range.shape[0] ? weapon->range.shape : "a picture",
                                        decimal_text(weapon->cost).text));
  }
  if (built > 0) {
    mark_weapon(map, kind, true, begin_entry(legend));
    end_entry(legend, text_format("%d built already", built));
  }
}

static void list_shade(Legend *legend, int32_t shade, const char *which, Decimal cost) {
  FILE *out = begin_entry(legend);
  mark_begin_shade(shade, out);
  fputs("M0 0h1v1h-1z\" stroke=\"#94a3b8\" stroke-width=\".05\"/>", out);
  end_entry(legend, text_format("%s cell: %s", which, decimal_text(cost).text));
}

static bool hides_emitter(const Picture *picture) {
  const Map *map = picture->map;
  bool hides = false;
  for (int32_t i = 0; picture->answer && i < picture->answer->count; i++) {
    hides |= map->grid.cells[placement_cell(map, picture->answer->at[i])] == CELL_EMITTER;
  }
  return hides;
}

static Legend make_legend(const Picture *picture) {
  const Map *map = picture->map;
  Legend legend = {0};
  capture_open(&legend.markup);
  if (memchr(map->grid.cells, CELL_EMITTER, (size_t)map_size(map))) {
    fputs(MARK_EMITTER, begin_entry(&legend));
    end_entry(&legend, text_format("emitter"));
  }
  for (int32_t kind = 0; kind < map->weapon_count; kind++) {
    list_weapon(picture, kind, &legend);
  }
  if (hides_emitter(picture)) {
    fputs(MARK_EMITTER_UNDER_WEAPON, begin_entry(&legend));
    mark_weapon(map, 0, false, legend.markup.stream);
    end_entry(&legend, text_format("on an emitter"));
  }
  if (memchr(map->grid.cells, CELL_BLOCKED, (size_t)map_size(map))) {
    fprintf(begin_entry(&legend), "<path d=\"M0 0h1v1h-1z\" fill=\"%s\"/>",
            mark_blocked_colour(map));
    end_entry(&legend, text_format(map->walls ? "wall: stops shots" : "blocked: shots pass"));
  }
  if (picture->shades) {
    list_shade(&legend, 0, "cheapest", picture->cheapest);
    list_shade(&legend, COST_SHADES - 1, "dearest", picture->dearest);
  }
  if (picture->missed.count > 0) {
    fputs(MARK_MISSED, begin_entry(&legend));
    end_entry(&legend, text_format("%d %s", picture->missed.count,
                                   picture->answer      ? "missed"
                                   : map->most_hits > 1 ? "in reach of too few cells"
                                                        : "out of reach"));
  }
  capture_close(&legend.markup);
  return legend;
}

// A new string.
static char *make_title(const Picture *picture) {
  const Map *map = picture->map;
  Capture title;
  capture_open(&title);
  map_describe(&map->puzzle, title.stream);
  if (picture->answer && (map->costs.steps || map->has_budget)) {
    fprintf(title.stream, "; spent %s",
            decimal_text(decimal_of(map_spent(map, picture->answer), map->costs.places)).text);
  }
  capture_close(&title);
  return title.text;
}

static void draw_picture(const Picture *picture) {
  const Grid *grid = &picture->map->grid;
  const Legend legend = make_legend(picture);
  char *title = make_title(picture);
  const int32_t legend_x = LEFT + grid->width * picture->scale + GAP;
  const int32_t width = GAP + MAX(legend_x + ICON + (legend.longest + 1) * LETTER_WIDTH,
                                  LEFT + (int32_t)strlen(title) * LETTER_WIDTH);
  const int32_t height = TOP + MAX(grid->height * picture->scale, legend.lines * LINE) + GAP;
  FILE *out = picture->out;
  fprintf(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
          "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" "
          "font-size=\"13\" fill=\"#0f172a\">\n<title>%s</title>\n"
          "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n<text x=\"%d\" y=\"22\">%s</text>\n",
          width, height, width, height, title, width, height, LEFT, title);
  define_marks(picture);
  draw_cells(picture);
  draw_axes(picture);
  fprintf(out, "<g transform=\"translate(%d %d)\">\n%s</g>\n</svg>\n", legend_x, TOP,
          legend.markup.text);
  memory_free(legend.markup.text);
  memory_free(title);
}

bool map_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
              Error *error) {
  if (format != PICTURE_SVG) {
    return FAIL(error, ERROR_INPUT, "a nullifier map is drawn as .svg only");
  }
  const Map *map = map_of(puzzle);
  const int32_t side = MAX(map->grid.width, map->grid.height);
  const int32_t legible = MAX(SMALL_CELL, MIN(LARGE_CELL, SCREEN / side));
  Picture picture = {map, answer, map_missed_targets(map, answer),
                     .scale = MAX(1, MIN(legible, LARGEST_SIDE / side)), .out = out};
  if (map->cell_costs) {
    shade_costs(&picture);
  }
  draw_picture(&picture);
  vec_free(&picture.missed);
  memory_free(picture.shades);
  return true;
}
