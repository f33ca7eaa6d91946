// States are printed rather than built as JSON trees: they hold hundreds of saws, every tick.
#include "play/saws/net/protocol.h"

#include "base/output.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void write_match(FILE *out, const SawsGame *game, int32_t side,
                        const char *const names[SAWS_SIDES]) {
  json_t *bots = json_array();
  for (int32_t bot = 0; bot < SAWS_SIDES; bot++) {
    json_array_append_new(bots, json_pack("{s:o?,s:i,s:{s:i}}", "botName", json_string(names[bot]),
                                          "teamIndex", bot, "additional", "rank", -1));
  }
  fputs("\"__matchDetails\":{\"botsDetails\":", out);
  json_dumpf(bots, out, JSON_COMPACT);
  json_decref(bots);
  fprintf(out, ",\"yourBotIndex\":%d},\"mapWidth\":%d,\"mapHeight\":%d,\"map\":[[", side,
          SAWS_WIDTH, SAWS_HEIGHT);
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    fputs(tile == 0 ? "" : saws_point(tile).x == 0 ? "],[" : ",", out);
    fputs(game->floor[tile] ? "true" : "false", out);
  }
  fputs("]]", out);
}

static void write_unit(FILE *out, const char *key, const SawsUnit *unit) {
  fprintf(out, ",\"%s\":{\"x\":%d,\"y\":%d,\"points\":%d,\"lives\":%d}", key, unit->at.x,
          unit->at.y, unit->points, unit->lives);
}

char *protocol_state(const SawsGame *game, int32_t side, const char *const names[SAWS_SIDES]) {
  const Frame *frame = &game->frame;
  Capture capture;
  capture_open(&capture);
  FILE *out = capture.stream;
  fprintf(out, "{\"__type\":\"%s\",\"__uid\":%d,", frame->tick < 0 ? "INITIAL" : "UPDATE",
          frame->tick + 1);
  if (frame->tick < 0) {
    write_match(out, game, side, names);
  } else {
    fprintf(out, "\"time\":%d.%d", frame->tick / 2, frame->tick % 2 * 5);
  }
  write_unit(out, "yourUnit", &frame->units[side]);
  write_unit(out, "opponentUnit", &frame->units[1 - side]);
  fprintf(out, ",\"coins\":[{\"x\":%d,\"y\":%d},{\"x\":%d,\"y\":%d}],\"saws\":[", frame->coins[0].x,
          frame->coins[0].y, frame->coins[1].x, frame->coins[1].y);
  for (int32_t i = 0; i < saw_count(frame->tick); i++) {
    const Saw saw = saw_scheduled(i, frame->tick);
    fprintf(out, "%s{\"x\":%d,\"y\":%d,\"direction\":\"%s\"}", i > 0 ? "," : "", saw.at.x, saw.at.y,
            saw_heading_name(saw.heading));
  }
  fputs("]}", out);
  capture_close(&capture);
  return capture.text;
}

char *protocol_reply(int32_t uid, Move move) {
  if (move == MOVE_WAIT) {
    return text_format("{\"__uid\":%d,\"commands\":[]}", uid);
  }
  return text_format(
      "{\"__uid\":%d,\"commands\":[{\"__type\":\"MoveCommand\",\"direction\":\"%s\"}]}", uid,
      move_name(move));
}

static bool read_command(const json_t *command, Step *step, Error *error) {
  const char *type = json_string_value(json_object_get(command, "__type"));
  const char *direction = json_string_value(json_object_get(command, "direction"));
  if (!type || strcmp(type, "MoveCommand") != 0) {
    return FAIL(error, ERROR_INPUT, "\"__type\" must be \"MoveCommand\"");
  }
  for (Move move = MOVE_UP; direction && move < MOVE_COUNT; move++) {
    if (strcmp(direction, move_name(move)) == 0) {
      *step = step_with(*step, move);
      return true;
    }
  }
  return FAIL(error, ERROR_INPUT, "\"direction\" must be UP, DOWN, LEFT or RIGHT%s%s",
              direction ? ", not " : "", direction ? span_quote(span_of(direction)).text : "");
}

static bool read_reply(const json_t *root, Reply *reply, Error *error) {
  const json_t *uid = json_object_get(root, "__uid"), *commands = json_object_get(root, "commands");
  if (!json_is_integer(uid)) {
    return FAIL(error, ERROR_INPUT, "\"__uid\" is missing, or is not a whole number");
  }
  if (!json_is_array(commands)) {
    return FAIL(error, ERROR_INPUT, "\"commands\" is missing, or is not an array");
  }
  *reply = (Reply){.uid = json_integer_value(uid)};
  for (size_t i = 0; i < json_array_size(commands); i++) {
    if (!read_command(json_array_get(commands, i), &reply->step, error)) {
      error_prefix(error, "commands[%zu]", i);
      return false;
    }
  }
  return true;
}

bool protocol_read_reply(Span text, Reply *reply, Error *error) {
  json_t *root = json_loadb(text.begin, span_size(text), 0, NULL);
  const bool read = json_is_object(root) ? read_reply(root, reply, error)
                                         : FAIL(error, ERROR_INPUT, "it is not a JSON object: %s",
                                                span_quote(text).text);
  json_decref(root);
  return read;
}
