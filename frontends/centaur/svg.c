// The service's layout as vectors. The posts are drawn once and reused; a row's barriers are one
// path.
#include "frontends/centaur/layout.h"
#include "frontends/centaur/notation.h"
#include "frontends/centaur/palette.h"
#include "frontends/centaur/picture.h"

enum { HOME_RADIUS = 10, LABEL_GAP = 10 };

// A stroke of pixels as a line along their tile's very edge, where the two tiles' lines are one.
static void write_stroke(Point tile, Stroke stroke, FILE *out) {
  const bool diagonal = stroke.step.x && stroke.step.y;
  const Point ends[2] = {stroke_pixel(stroke, diagonal ? -1 : 0),
                         stroke_pixel(stroke, stroke.length - !diagonal)};
  for (int32_t i = 0; i < 2; i++) {
    const bool far_x = ends[i].x >= TILE / 2 && (diagonal || !stroke.step.x);
    const bool far_y = ends[i].y >= TILE / 2 && (diagonal || !stroke.step.y);
    fprintf(out, "%c%d %d", "ML"[i], tile.x + ends[i].x + far_x, tile.y + ends[i].y + far_y);
  }
}

static void write_labels(const Farm *farm, FILE *out) {
  fprintf(out, "<g fill=\"#%06x\" font-family=\"sans-serif\" font-size=\"15\">\n", LABEL_COLOUR);
  for (int32_t x = 0; x < farm->width; x++) {
    const Point tile = layout_tile((Point){x, 0});
    fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text>\n", tile.x + TILE / 2,
            tile.y - LABEL_GAP, x);
  }
  for (int32_t y = 0; y < farm->height; y++) {
    const Point tile = layout_tile((Point){0, y});
    fprintf(out, "<text x=\"%d\" y=\"%d\" dy=\"5\" text-anchor=\"end\">%d</text>\n",
            tile.x - LABEL_GAP, tile.y + TILE / 2, y);
  }
  fputs("</g>\n", out);
}

static void write_pasture(const Farm *farm, const Pastures *pastures, int32_t centaur, FILE *out) {
  fprintf(out, "<path class=\"pasture\" fill=\"#%06x\" d=\"", SHADE_COLOURS[centaur]);
  for (int32_t field = 0; field < farm_field_count(farm); field++) {
    if (pastures->owner[field] == centaur + 1) {
      const Point tile = layout_tile(farm_point(farm, field));
      fprintf(out, "M%d %dh%dv%dh-%dz\n", tile.x, tile.y, TILE, TILE, TILE);
    }
  }
  const Point home = pastures->homes[centaur], tile = layout_tile(home);
  fprintf(out,
          "\"/>\n<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"#%06x\">"
          "<title>a centaur in (%d, %d), with %d fields</title></circle>\n",
          tile.x + TILE / 2, tile.y + TILE / 2, HOME_RADIUS, HOME_COLOURS[centaur], home.x, home.y,
          pastures->sizes[centaur]);
}

static void write_walls(const Farm *farm, FILE *out) {
  fprintf(out, "<g stroke=\"#%06x\" stroke-width=\"2\" stroke-linecap=\"round\">\n", WALL_COLOUR);
  fputs("<defs><path id=\"posts\" d=\"", out);
  for (int32_t post = 0; post < POST_COUNT; post++) {
    write_stroke((Point){0, 0}, layout_post(post), out);
  }
  fputs("\"/>\n<g id=\"row\">\n", out);
  for (int32_t x = 0; x < farm->width; x++) {
    fprintf(out, "<use href=\"#posts\" x=\"%d\"/>\n", layout_tile((Point){x, 0}).x);
  }
  fputs("</g></defs>\n", out);
  for (Point field = {0, 0}; field.y < farm->height; field.y++) {
    fprintf(out, "<use href=\"#row\" y=\"%d\"/><path d=\"", layout_tile(field).y);
    for (field.x = 0; field.x < farm->width; field.x++) {
      for (Direction way = 0; way < DIRECTION_COUNT; way++) {
        if (!farm_leads(farm, field, way)) {
          write_stroke(layout_tile(field), layout_doorway(way, 0), out);
        }
      }
    }
    fputs("\"/>\n", out);
  }
  fputs("</g>\n", out);
}

static void write_new_barriers(const Farm *farm, const IntVec *barriers, FILE *out) {
  fprintf(out, "<g stroke=\"#%06x\" stroke-width=\"6\" stroke-linecap=\"round\">\n",
          BARRIER_COLOUR);
  for (int32_t i = 0; i < barriers->count; i++) {
    const Passage passage = barriers->at[i];
    const Direction way = (Direction)(passage % FORWARD_COUNT);
    fputs("<path class=\"barrier\" d=\"", out);
    write_stroke(layout_tile(farm_passage_start(farm, passage)), layout_doorway(way, 0), out);
    write_stroke(layout_tile(farm_passage_end(farm, passage)),
                 layout_doorway(direction_opposite(way), 0), out);
    fprintf(out, "\"><title>%s</title></path>\n", notation_pair(farm, passage).text);
  }
  fputs("</g>\n", out);
}

void picture_write_svg(const Farm *farm, const Overlay *overlay, FILE *out) {
  // The service's title is left out, and its strip with it.
  const Point size = {layout_size(farm).x, layout_size(farm).y - TILE};
  fprintf(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
          "viewBox=\"0 %d %d %d\">\n<title>%dx%d centaur farm</title>\n"
          "<rect y=\"%d\" width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
          size.x, size.y, TILE, size.x, size.y, farm->width, farm->height, TILE);
  write_labels(farm, out);
  for (int32_t centaur = 0; overlay && centaur < 1 + overlay->pastures.apart; centaur++) {
    write_pasture(farm, &overlay->pastures, centaur, out);
  }
  write_walls(farm, out);
  if (overlay) {
    write_new_barriers(farm, overlay->barriers, out);
  }
  fputs("</svg>\n", out);
}
