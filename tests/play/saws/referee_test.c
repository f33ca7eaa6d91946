// generator_matches.json digests matches played on the game's own generator: the CRC-32 of all that
// it sent each bot, and the bot's replies. A reply is a move's initial, after those of any earlier
// commands in lower case; `.` has no command and `?` came late.
#include "base/memory.h"
#include "play/saws/match.h"
#include "play/saws/net/protocol.h"
#include "tests/unit.h"

#include <ctype.h>
#include <string.h>
#include <zlib.h>

typedef struct {
  Player player;
  const char *replies; // stands still once they run out
  uLong checksum;
} Script;

static TurnStatus follow_script(Player *player, const Match *match, int32_t side,
                                const Deadline *deadline, Step *step, Error *error) {
  (void)deadline;
  (void)error;
  Script *script = CONTAINER_OF(player, Script, player);
  char *message = protocol_state(&match->game, side, match->chronicle.names);
  script->checksum = crc32(script->checksum, (const Bytef *)message, (uInt)strlen(message));
  memory_free(message);
  int letter = 'u';
  while (islower(letter) && *script->replies) {
    letter = (unsigned char)*script->replies++;
    for (Move move = MOVE_UP; move < MOVE_COUNT; move++) {
      *step = move_name(move)[0] == toupper(letter) ? step_with(*step, move) : *step;
    }
  }
  return letter == '?' ? TURN_LATE : TURN_TAKEN;
}

static void keep(Player *player) {
  (void)player;
}

static void play(Match *match, int64_t seed, const char *const names[], Script scripts[]) {
  match_init(match, seed, 0, names, NULL);
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    scripts[side].player = (Player){.take_turn = follow_script, .release = keep};
    match->players[side] = &scripts[side].player;
  }
  assert_true(match_play(match, &(Error){0}));
  match_free(match);
}

static void check_digest(json_t *digest) {
  json_int_t seed, winner, ticks, points[2], lives[2], late[2], checksums[2];
  const char *names[2];
  Script scripts[2] = {0};
  assert_int_equal(json_unpack(digest, "{s:I,s:[ss],s:I,s:I,s:[II],s:[II],s:[II],s:[II],s:[ss]}",
                               "seed", &seed, "bots", &names[0], &names[1], "winner", &winner,
                               "ticks", &ticks, "points", &points[0], &points[1], "lives",
                               &lives[0], &lives[1], "late", &late[0], &late[1], "crc32",
                               &checksums[0], &checksums[1], "replies", &scripts[0].replies,
                               &scripts[1].replies),
                   0);
  Match match;
  play(&match, seed, names, scripts);
  assert_int_equal(match.game.winner, winner);
  assert_int_equal(match.game.frame.tick, ticks);
  for (int32_t side = 0; side < SAWS_SIDES; side++) {
    assert_int_equal(scripts[side].checksum, checksums[side]);
    assert_int_equal(match.game.frame.units[side].points, points[side]);
    assert_int_equal(match.game.frame.units[side].lives, lives[side]);
    assert_int_equal(match.conduct[side].late, late[side]);
  }
}

TEST(reproduces_the_generators_matches_byte_for_byte) {
  json_t *digests = json_load_file("tests/play/saws/generator_matches.json", 0, NULL);
  assert_int_equal(json_array_size(digests), 12);
  for (size_t i = 0; i < json_array_size(digests); i++) {
    check_digest(json_array_get(digests, i));
  }
  json_decref(digests);
}

static const char *const any_names[] = {"a", "b"};

static Loss first_loss(int64_t seed, const char *replies, const char *other_replies) {
  Match match;
  play(&match, seed, any_names, (Script[]){{.replies = replies}, {.replies = other_replies}});
  assert_true(match.chronicle.loss_count > 0);
  return match.chronicle.losses[0];
}

static void assert_loss(Loss loss, int32_t tick, int32_t lives, const char *cause) {
  assert_int_equal(loss.side, 0);
  assert_int_equal(loss.tick, tick);
  assert_int_equal(loss.lives, lives);
  assert_string_equal(loss.cause, cause);
}

TEST(names_the_tick_and_cause_of_a_loss) {
  assert_loss(first_loss(2, ".L", ""), 1, 3, "fall");
  assert_loss(first_loss(31, ".R", ""), 1, 3, "fall");
  assert_loss(first_loss(31, ".rU", ""), 1, 3, "fall");
  assert_loss(first_loss(2, "..................RRRRR", ""), 22, 1, "saw");
  char up[256] = "..", down[256] = "..";
  for (int32_t i = 2; i < 255; i++) {
    up[i] = "UD"[i % 2];
    down[i] = "DU"[i % 2];
  }
  assert_loss(first_loss(2, up, down), 201, 3, "starvation");
}

TEST(the_eighth_late_reply_disqualifies) {
  Match match;
  play(&match, 2, any_names, (Script[]){{.replies = ".????????L"}, {.replies = ".???????R"}});
  assert_string_equal(match.conduct[0].fault.message, "disqualified in tick 8: 8 late replies");
  assert_int_equal(match.conduct[1].fault.kind, ERROR_NONE);
  assert_int_equal(match.game.frame.tick, 8);
  assert_int_equal(match.game.winner, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reproduces_the_generators_matches_byte_for_byte),
      cmocka_unit_test(names_the_tick_and_cause_of_a_loss),
      cmocka_unit_test(the_eighth_late_reply_disqualifies),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
