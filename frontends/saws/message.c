// Every value is checked for its type and range here, so that users of a message may index with it.
// Members that we do not need are ignored.
#include "frontends/saws/message.h"

#include "base/memory.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

#define TOO_LONG "this message is longer than the limit of %d bytes"

static bool read_integer(const json_t *object, const char *key, int32_t least, int32_t most,
                         int32_t *value, Error *error) {
  const json_t *member = json_object_get(object, key);
  if (member == NULL) {
    return FAIL(error, ERROR_INPUT, "\"%s\" is missing", key);
  }
  const double number = json_number_value(member);
  if (!json_is_number(member) || number < least || number > most || number != (int32_t)number) {
    return FAIL(error, ERROR_INPUT, "\"%s\" must be a whole number from %d to %d", key, least,
                most);
  }
  *value = (int32_t)number;
  return true;
}

// `margin` is how far off the board the point may lie.
static bool read_point(const json_t *object, int32_t margin, Point *at, Error *error) {
  return read_integer(object, "x", -margin, SAWS_WIDTH - 1 + margin, &at->x, error) &&
         read_integer(object, "y", -margin, SAWS_HEIGHT - 1 + margin, &at->y, error);
}

static bool read_unit(const json_t *root, const char *key, SawsUnit *unit, Error *error) {
  const json_t *object = json_object_get(root, key);
  if (!json_is_object(object)) {
    return FAIL(error, ERROR_INPUT, "\"%s\" is missing, or is not an object", key);
  }
  if (!read_point(object, 1, &unit->at, error) ||
      !read_integer(object, "points", 0, INT32_MAX, &unit->points, error) ||
      !read_integer(object, "lives", -SAWS_MAX_SAWS, INT32_MAX, &unit->lives, error)) {
    error_prefix(error, "%s", key);
    return false;
  }
  return true;
}

static bool read_coin(const json_t *object, SawsMessage *message, Error *error) {
  return read_point(object, 0, &message->coins[message->coin_count++], error);
}

static bool read_saw(const json_t *object, SawsMessage *message, Error *error) {
  Saw *saw = &message->saws[message->saw_count++];
  if (!read_point(object, 0, &saw->at, error)) {
    return false;
  }
  const char *direction = json_string_value(json_object_get(object, "direction"));
  if (direction == NULL || !saw_heading_named(direction, &saw->heading)) {
    return FAIL(error, ERROR_INPUT,
                "\"direction\" must be UP_LEFT, UP_RIGHT, DOWN_LEFT or DOWN_RIGHT");
  }
  *saw = saw_after(*saw, 0); // turns it round if it faces the border that it stands on
  return true;
}

typedef bool ElementReader(const json_t *object, SawsMessage *message, Error *error);

static bool read_list(const json_t *root, const char *key, size_t most, ElementReader *read,
                      SawsMessage *message, Error *error) {
  const json_t *list = json_object_get(root, key);
  if (!json_is_array(list)) {
    return FAIL(error, ERROR_INPUT, "\"%s\" is missing, or is not an array", key);
  }
  if (json_array_size(list) > most) {
    return FAIL(error, ERROR_INPUT, "%zu %s are more than the limit of %zu", json_array_size(list),
                key, most);
  }
  for (size_t i = 0; i < json_array_size(list); i++) {
    if (!read(json_array_get(list, i), message, error)) {
      error_prefix(error, "%s[%zu]", key, i);
      return false;
    }
  }
  return true;
}

static bool read_map(const json_t *root, bool floor[SAWS_TILES], Error *error) {
  const json_t *rows = json_object_get(root, "map");
  if (json_array_size(rows) != SAWS_HEIGHT) {
    return FAIL(error, ERROR_INPUT, "\"map\" must be an array of %d rows", SAWS_HEIGHT);
  }
  for (int32_t y = 0; y < SAWS_HEIGHT; y++) {
    const json_t *row = json_array_get(rows, (size_t)y);
    if (json_array_size(row) != SAWS_WIDTH) {
      return FAIL(error, ERROR_INPUT, "map[%d] must be an array of %d tiles", y, SAWS_WIDTH);
    }
    for (int32_t x = 0; x < SAWS_WIDTH; x++) {
      const json_t *tile = json_array_get(row, (size_t)x);
      if (!json_is_boolean(tile)) {
        return FAIL(error, ERROR_INPUT, "map[%d][%d] must be true or false", y, x);
      }
      floor[saws_tile((Point){x, y})] = json_is_true(tile);
    }
  }
  return true;
}

static bool read_match(const json_t *root, SawsMessage *message, Error *error) {
  const json_t *details = json_object_get(root, "__matchDetails");
  message->bot_index = 0;
  return read_map(root, message->floor, error) &&
         (json_object_get(details, "yourBotIndex") == NULL ||
          read_integer(details, "yourBotIndex", 0, 1, &message->bot_index, error));
}

static bool read_message(const json_t *root, SawsMessage *message, Error *error) {
  const char *type = json_string_value(json_object_get(root, "__type"));
  if (type == NULL || (strcmp(type, "INITIAL") != 0 && strcmp(type, "UPDATE") != 0)) {
    return FAIL(error, ERROR_INPUT, "expected a message whose \"__type\" is INITIAL or UPDATE");
  }
  message->initial = strcmp(type, "INITIAL") == 0;
  message->coin_count = message->saw_count = 0;
  return read_integer(root, "__uid", 0, SAWS_MAX_TICK, &message->uid, error) &&
         (!message->initial || read_match(root, message, error)) &&
         read_unit(root, "yourUnit", &message->you, error) &&
         read_unit(root, "opponentUnit", &message->opponent, error) &&
         read_list(root, "coins", SAWS_MAX_COINS, read_coin, message, error) &&
         read_list(root, "saws", SAWS_MAX_SAWS, read_saw, message, error);
}

bool saws_message_take(const Source *source, Span *rest, SawsMessage *message, Error *error) {
  *rest = span_trim(*rest);
  const char *begin = rest->begin;
  const size_t size = MIN(span_size(*rest), (size_t)SAWS_MAX_MESSAGE);
  json_error_t status;
  json_t *root = json_loadb(
      begin, size, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &status);
  const size_t taken = MIN((size_t)MAX(status.position, 0), size);
  if (root == NULL && taken == SAWS_MAX_MESSAGE) {
    return FAIL_AT(source, begin, error, TOO_LONG, SAWS_MAX_MESSAGE);
  }
  if (root == NULL) {
    for (char *letter = status.text; *letter != '\0'; letter++) { // it quotes the input
      if (!isprint((unsigned char)*letter)) {
        *letter = '?';
      }
    }
    return FAIL_AT(source, begin + taken - (taken > 0), error, "bad JSON: %s", status.text);
  }
  rest->begin += taken;
  Error cause;
  const bool read = read_message(root, message, &cause);
  json_decref(root);
  return read || FAIL_AT(source, begin, error, "%s", cause.message);
}

bool saws_message_parse(const char *name, const char *bytes, size_t size, SawsMessage *message,
                        Error *error) {
  if (size > SAWS_MAX_MESSAGE) {
    return FAIL(error, ERROR_INPUT, "%s: " TOO_LONG, name, SAWS_MAX_MESSAGE);
  }
  Source source = {.name = name, .bytes = NEW(char, size + 1), .size = size};
  if (size > 0) {
    memcpy(source.bytes, bytes, size);
  }
  Span rest = source_span(&source);
  const bool read = saws_message_take(&source, &rest, message, error) &&
                    (span_size(rest) == 0 || FAIL_AT(&source, span_trim(rest).begin, error,
                                                     "something follows the message"));
  source_free(&source);
  return read;
}
