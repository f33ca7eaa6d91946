// Causes are inferred from frames alone, since a client is told no more than that.
// A record is JSON lines: a header, a line a tick, and the outcome; docs/internals/file-formats.md
// describes them.
#include "play/saws/chronicle.h"

#include <string.h>

static void write_line(FILE *record, json_t *line) {
  json_dumpf(line, record, JSON_COMPACT);
  fputc('\n', record);
  json_decref(line);
}

static json_t *names_to_json(const Chronicle *chronicle) {
  json_t *names = json_array();
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    json_t *name = json_string(chronicle->names[side]); // NULL unless it is UTF-8
    json_array_append_new(names, name ? name : json_sprintf("bot %d", side));
  }
  return names;
}

void chronicle_open(Chronicle *chronicle, FILE *record, const char *const names[SAWS_SIDES],
                    const bool floor[SAWS_TILES], const int64_t *seed) {
  *chronicle = (Chronicle){.record = record, .names = {names[0], names[1]}, .winner = -1};
  memcpy(chronicle->floor, floor, sizeof chronicle->floor);
  if (!record) {
    return;
  }
  json_t *map = json_array();
  for (int32_t y = SAWS_HEIGHT - 1; y >= 0; y--) {
    char row[SAWS_WIDTH];
    for (int32_t x = 0; x < SAWS_WIDTH; x++) {
      row[x] = floor[saws_tile((Point){x, y})] ? '.' : '#';
    }
    json_array_append_new(map, json_stringn(row, SAWS_WIDTH));
  }
  write_line(record, json_pack("{s:s,s:i,s:o?,s:o,s:o}", "format", RECORD_FORMAT, "version",
                               RECORD_VERSION, "seed", seed ? json_integer(*seed) : NULL, "bots",
                               names_to_json(chronicle), "map", map));
}

static void write_frame(FILE *record, const Frame *frame, const Sighting *sighting) {
  const SawsUnit *a = &frame->units[0], *b = &frame->units[1];
  const Point *coins = frame->coins;
  fprintf(record, "{\"tick\":%d,\"units\":[[%d,%d,%d,%d],[%d,%d,%d,%d]],", frame->tick, a->at.x,
          a->at.y, a->points, a->lives, b->at.x, b->at.y, b->points, b->lives);
  fprintf(record, "\"coins\":[[%d,%d],[%d,%d]]", coins[0].x, coins[0].y, coins[1].x, coins[1].y);
  if (sighting && sighting->surprising) {
    fputs(",\"saws\":[", record);
    for (int32_t i = 0; i < sighting->count; i++) {
      const Saw *saw = &sighting->saws[i];
      fprintf(record, "%s[%d,%d,%d,%d]", i > 0 ? "," : "", saw->at.x, saw->at.y, saw->heading.x,
              saw->heading.y);
    }
    fputc(']', record);
  }
  fputs("}\n", record);
}

static int32_t saws_on(Point at, int32_t tick, const Sighting *sighting) {
  int32_t count = 0;
  for (int32_t i = 0; i < (sighting ? sighting->count : saw_count(tick)); i++) {
    count += same_point(at, sighting ? sighting->saws[i].at : saw_scheduled(i, tick).at);
  }
  return count;
}

static const char *cause_of(const Chronicle *chronicle, const Loss *loss,
                            const Sighting *sighting) {
  if (!saws_on_board(loss->at) || !chronicle->floor[saws_tile(loss->at)]) {
    return "fall";
  }
  if (loss->tick > frame_last_meal(&chronicle->last, loss->side)) {
    return "starvation";
  }
  // A diagonal move can cross a gap and still end on the floor.
  return saws_on(loss->at, loss->tick, sighting) >= loss->lives ? "saw" : "fall";
}

void chronicle_add(Chronicle *chronicle, const Frame *frame, const Sighting *sighting) {
  for (int32_t side = 0; chronicle->has_frame && side < SAWS_SIDES; side++) {
    const SawsUnit *unit = &frame->units[side];
    Loss loss = {side, frame->tick, chronicle->last.units[side].lives - unit->lives, unit->at,
                 NULL};
    if (loss.lives > 0 && chronicle->loss_count < CHRONICLE_MAX_LOSSES) {
      loss.cause = cause_of(chronicle, &loss, sighting);
      chronicle->losses[chronicle->loss_count++] = loss;
    }
  }
  chronicle->has_frame = true;
  chronicle->last = *frame;
  if (chronicle->record) {
    write_frame(chronicle->record, frame, sighting);
  }
}

json_t *chronicle_to_json(const Chronicle *chronicle) {
  json_t *losses = json_array();
  for (int32_t i = 0; i < chronicle->loss_count; i++) {
    const Loss *loss = &chronicle->losses[i];
    json_array_append_new(losses, json_pack("{s:i,s:i,s:i,s:s,s:[ii]}", "side", loss->side, "tick",
                                            loss->tick, "lives", loss->lives, "cause", loss->cause,
                                            "at", loss->at.x, loss->at.y));
  }
  const SawsUnit *units = chronicle->last.units;
  return json_pack("{s:o,s:o?,s:i,s:[ii],s:[ii],s:o}", "bots", names_to_json(chronicle), "winner",
                   chronicle->winner < 0 ? NULL : json_integer(chronicle->winner), "ticks",
                   chronicle->last.tick, "points", units[0].points, units[1].points, "lives",
                   units[0].lives, units[1].lives, "losses", losses);
}

void chronicle_close(Chronicle *chronicle, int32_t winner) {
  chronicle->winner = winner;
  if (chronicle->record) {
    write_line(chronicle->record, chronicle_to_json(chronicle));
  }
}

void chronicle_print(const Chronicle *chronicle, FILE *out) {
  const char *const *names = chronicle->names;
  const SawsUnit *units = chronicle->last.units;
  fprintf(out, "%s %d : %d %s after tick %d", names[0], units[0].points, units[1].points, names[1],
          chronicle->last.tick);
  if (chronicle->winner >= 0) {
    fprintf(out, "; %s wins from side %d", names[chronicle->winner], chronicle->winner);
  }
  fputc('\n', out);
  for (int32_t i = 0; i < chronicle->loss_count; i++) {
    const Loss *loss = &chronicle->losses[i];
    fprintf(out, "  tick %d: %s (side %d) lost %d %s at (%d,%d): %s\n", loss->tick,
            names[loss->side], loss->side, loss->lives, loss->lives == 1 ? "life" : "lives",
            loss->at.x, loss->at.y, loss->cause);
  }
}
