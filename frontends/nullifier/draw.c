// A map as SVG.
#include "frontends/nullifier/marks.h"
#include "frontends/table/drawing.h"

#include <string.h>

typedef struct {
  const Map *map;
  const Answer *answer; // may be NULL
  IntVec missed;
  Drawing *drawing;
  FILE *out;
} Picture;

static void shade_costs(const Map *map, Drawing *drawing) {
  bool *is_site = NEW(bool, map_size(map));
  for (int32_t cell = 0; cell < map_size(map); cell++) {
    is_site[cell] = map_is_site(map, map->grid.cells[cell]);
  }
  drawing_shade_costs(drawing, map->cell_costs, is_site);
  memory_free(is_site);
}

// The marks of the first kind of weapon have no number.
static void write_id(const char *name, int32_t weapon, FILE *out) {
  fprintf(out, "%s%.0d\"", name, weapon);
}

static void define_marks(const Picture *picture) {
  const Map *map = picture->map;
  FILE *out = picture->out;
  fputs("<g id=\"e\">" MARK_EMITTER "</g>\n<g id=\"u\">" MARK_EMITTER_UNDER_WEAPON "</g>\n", out);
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

static void draw_cells(const Picture *picture) {
  const Map *map = picture->map;
  for_each_weapon(picture, draw_reach);
  drawing_fill(picture->drawing, map->grid.cells, CELL_BLOCKED, mark_blocked_colour(map));
  for (int32_t i = 0; i < picture->missed.count; i++) {
    place(picture, "missed", 0, picture->missed.at[i]);
  }
  for (int32_t cell = 0; cell < map_size(map); cell++) {
    if (map->grid.cells[cell] == CELL_EMITTER) {
      place(picture, "e", 0, cell);
    }
  }
  for_each_weapon(picture, draw_weapon);
}

static void list_weapon(const Picture *picture, int32_t kind) {
  Drawing *drawing = picture->drawing;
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
    mark_weapon(map, kind, false, drawing_begin_entry(drawing));
    drawing_end_entry(drawing,
                      !map->names_weapons
                          ? text_format("%d nullifier%s", placed, PLURAL(placed))
                          : text_format("%d placed: %s, cost %s", placed,
                                        weapon->range.shape[0] ? weapon->range.shape : "a picture",
                                        decimal_text(weapon->cost).text));
  }
  if (built > 0) {
    mark_weapon(map, kind, true, drawing_begin_entry(drawing));
    drawing_end_entry(drawing, text_format("%d built already", built));
  }
}

static bool hides_emitter(const Picture *picture) {
  const Map *map = picture->map;
  bool hides = false;
  for (int32_t i = 0; picture->answer && i < picture->answer->count; i++) {
    hides |= map->grid.cells[placement_cell(map, picture->answer->at[i])] == CELL_EMITTER;
  }
  return hides;
}

static void make_legend(const Picture *picture) {
  const Map *map = picture->map;
  Drawing *drawing = picture->drawing;
  if (memchr(map->grid.cells, CELL_EMITTER, (size_t)map_size(map))) {
    fputs(MARK_EMITTER, drawing_begin_entry(drawing));
    drawing_end_entry(drawing, text_format("emitter"));
  }
  for (int32_t kind = 0; kind < map->weapon_count; kind++) {
    list_weapon(picture, kind);
  }
  if (hides_emitter(picture)) {
    fputs(MARK_EMITTER_UNDER_WEAPON, drawing_begin_entry(drawing));
    mark_weapon(map, 0, false, drawing->legend.stream);
    drawing_end_entry(drawing, text_format("on an emitter"));
  }
  if (memchr(map->grid.cells, CELL_BLOCKED, (size_t)map_size(map))) {
    drawing_list_colour(drawing, mark_blocked_colour(map),
                        text_format(map->walls ? "wall: stops shots" : "blocked: shots pass"));
  }
  drawing_list_shades(drawing);
  if (picture->missed.count > 0) {
    fputs(MARK_MISSED, drawing_begin_entry(drawing));
    drawing_end_entry(drawing, text_format("%d %s", picture->missed.count,
                                           picture->answer      ? "missed"
                                           : map->most_hits > 1 ? "in reach of too few cells"
                                                                : "out of reach"));
  }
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

bool map_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
              Error *error) {
  if (format != PICTURE_SVG) {
    return FAIL(error, ERROR_INPUT, "a nullifier map is drawn as .svg only");
  }
  const Map *map = map_of(puzzle);
  Drawing drawing;
  drawing_open(&drawing, map->grid.width, map->grid.height, out);
  Picture picture = {map, answer, map_missed_targets(map, answer), &drawing, out};
  if (map->cell_costs) {
    shade_costs(map, &drawing);
  }
  make_legend(&picture);
  char *title = make_title(&picture);
  drawing_begin(&drawing, title);
  define_marks(&picture);
  drawing_begin_cells(&drawing);
  draw_cells(&picture);
  drawing_end(&drawing);
  memory_free(title);
  vec_free(&picture.missed);
  return true;
}
