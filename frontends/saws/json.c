// The generator's notation: an INITIAL message, for the map, and then UPDATEs, of which the last
// counts. Messages may be indented over many lines, or stand in one array.
#include "frontends/saws/position.h"

// Moves on to the next message, past punctuation and comments and, at the top, past any title.
static bool find_message(Span *rest, bool at_top) {
  for (*rest = span_trim(*rest); span_size(*rest) > 0; *rest = span_trim(*rest)) {
    Span line;
    if (*rest->begin == '[' || *rest->begin == ']' || *rest->begin == ',') {
      rest->begin++;
    } else if (*rest->begin == '#' || span_starts_with(*rest, "//") ||
               (at_top && *rest->begin != '{')) {
      span_take_line(rest, &line);
    } else {
      return true;
    }
  }
  return false;
}

// Malformed JSON that has a message's first key is ours too, so that the reader names its fault.
bool position_json_recognise(const Source *source) {
  Span rest = source_span(source);
  if (!span_find(rest, "{") || !find_message(&rest, true)) {
    return false;
  }
  json_t *message = json_loadb(rest.begin, span_size(rest), JSON_DISABLE_EOF_CHECK, NULL);
  const bool ours = message
                        ? json_object_get(message, "yourUnit") || json_object_get(message, "__type")
                        : span_take_text(&rest, "{") && span_take_text(&rest, "\"__");
  json_decref(message);
  return ours;
}

bool position_json_read(const Source *source, Position *position, Error *error) {
  SawsMessage *state = &position->state;
  const char *last = NULL;
  for (Span rest = source_span(source); find_message(&rest, last == NULL);) {
    const bool is_first = last == NULL;
    last = rest.begin;
    if (is_first) {
      notes_skip_above(&position->puzzle.notes, source, last, NULL);
    }
    if (!saws_message_take(source, &rest, state, error)) {
      return false;
    }
    if (is_first && !state->initial) {
      return FAIL_AT(source, last, error, "the INITIAL message, with the map, must come first");
    }
  }
  if (last == NULL) {
    return FAIL_AT(source, source->bytes, error, "no line starts a JSON message with `{`");
  }
  // The game ignores the reply to INITIAL, so nobody moves in tick 0.
  if (state->uid == 0) {
    position_set_tick(position, 0);
  }
  const Point unit = state->you.at;
  return (saws_on_board(unit) && state->floor[saws_tile(unit)]) ||
         FAIL_AT(source, last, error, "the unit has fallen: (%d,%d) is not floor", unit.x, unit.y);
}

static json_t *unit_to_json(const SawsUnit *unit) {
  return json_pack("{si si si si}", "x", unit->at.x, "y", unit->at.y, "points", unit->points,
                   "lives", unit->lives);
}

static json_t *map_to_json(const bool floor[SAWS_TILES]) {
  json_t *rows = json_array();
  for (int32_t y = 0; y < SAWS_HEIGHT; y++) {
    json_t *row = json_array();
    for (int32_t x = 0; x < SAWS_WIDTH; x++) {
      json_array_append_new(row, json_boolean(floor[saws_tile((Point){x, y})]));
    }
    json_array_append_new(rows, row);
  }
  return rows;
}

static void write_message(const SawsMessage *state, bool initial, FILE *out) {
  json_t *coins = json_array(), *saws = json_array();
  for (const Point *coin = state->coins; coin < state->coins + state->coin_count; coin++) {
    json_array_append_new(coins, json_pack("{si si}", "x", coin->x, "y", coin->y));
  }
  const bool is_last = initial == state->initial;
  for (const Saw *saw = state->saws; is_last && saw < state->saws + state->saw_count; saw++) {
    json_array_append_new(saws, json_pack("{si si ss}", "x", saw->at.x, "y", saw->at.y, "direction",
                                          saw_heading_name(saw->heading)));
  }
  json_t *message =
      json_pack("{ss si so* so so so so}", "__type", initial ? "INITIAL" : "UPDATE", "__uid",
                is_last ? state->uid : 0, "map", initial ? map_to_json(state->floor) : NULL,
                "yourUnit", unit_to_json(&state->you), "opponentUnit",
                unit_to_json(&state->opponent), "coins", coins, "saws", saws);
  json_dumpf(message, out, JSON_COMPACT);
  fputc('\n', out);
  json_decref(message);
}

void position_json_write(const Position *position, FILE *out) {
  write_message(&position->state, true, out);
  if (!position->state.initial) {
    write_message(&position->state, false, out);
  }
}
