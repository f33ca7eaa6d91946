// States are printed rather than built as JSON trees: they hold hundreds of saws, every tick.
#include "play/saws/net/protocol.h"

#include "base/output.h"

#include <jansson.h>
#include <stdlib.h>

static void write_match(FILE *out, const Game *game, int32_t side,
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

char *protocol_state(const Game *game, int32_t side, const char *const names[SAWS_SIDES]) {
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

static bool read_command(json_t *command, Step *step, Error *error) {
  const char *type, *direction;
  Move move;
  if (json_unpack(command, "{s:s,s:s}", "__type", &type, "direction", &direction) != 0 ||
      !span_equals(span_of(type), "MoveCommand") || !move_named(span_of(direction), &move) ||
      move == MOVE_WAIT || !span_equals(span_of(direction), move_name(move))) {
    return FAIL(error, ERROR_INPUT,
                "a command must be a MoveCommand whose direction is UP, DOWN, LEFT or RIGHT");
  }
  *step = step_with(*step, move);
  return true;
}

bool protocol_read_reply(Span text, Reply *reply, Error *error) {
  json_error_t status;
  json_t *root = json_loadb(text.begin, span_size(text), 0, &status);
  if (!root) {
    return FAIL(error, ERROR_INPUT, "a reply is not JSON: %s", span_quote(text).text);
  }
  const json_t *uid = json_object_get(root, "__uid"), *commands = json_object_get(root, "commands");
  *reply = (Reply){.uid = json_integer_value(uid)};
  bool read = (json_is_integer(uid) && json_is_array(commands)) ||
              FAIL(error, ERROR_INPUT, "a reply needs \"__uid\" and an array \"commands\": %s",
                   span_quote(text).text);
  for (size_t i = 0; read && i < json_array_size(commands); i++) {
    read = read_command(json_array_get(commands, i), &reply->step, error);
  }
  json_decref(root);
  return read;
}
