#include "base/output.h"
#include "play/saws/client.h"
#include "play/saws/net/protocol.h"
#include "tests/unit.h"

#include <string.h>

typedef struct {
  BotSetup setup;
  Client client;
  Error error;
} Session;

static void session_open(Session *session, FILE *record) {
  session->setup.strategy = STRATEGY_RACE;
  Settings settings = settings_default();
  settings.backend = "native";
  assert_true(plan_for_solving(&session->setup.plan, &settings, &reach_type, &session->error));
  session->client = (Client){.setup = &session->setup, .record = record};
}

// The bot's move, or MOVE_COUNT if it refuses the message. Frees the message.
static Move ask(Session *session, char *message) {
  char *text = client_answer(&session->client, span_of(message), &session->error);
  Reply reply;
  const bool answered = text && protocol_read_reply(span_of(text), &reply, &session->error);
  memory_free(text);
  memory_free(message);
  return answered ? move_between((Point){0, 0}, reply.step.offset) : MOVE_COUNT;
}

// A map that no generator makes: the two bottom rows.
static char *initial(void) {
  SawsGame game = game_start(1);
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    game.floor[tile] = saws_point(tile).y < 2;
  }
  return protocol_state(&game, 0, (const char *const[]){"a", "b"});
}

#define COINS "{\"x\":10,\"y\":0},{\"x\":19,\"y\":0}"

// The bot stands beside a coin, and a point behind a dead opponent.
static char *update(int32_t uid, const char *coins, const char *saws) {
  return text_format("{\"__type\":\"UPDATE\",\"__uid\":%d,"
                     "\"yourUnit\":{\"x\":9,\"y\":0,\"points\":0,\"lives\":1},"
                     "\"opponentUnit\":{\"x\":20,\"y\":10,\"points\":1,\"lives\":0},"
                     "\"coins\":[%s],\"saws\":[%s]}",
                     uid, coins, saws);
}

TEST(trusts_and_records_the_saws_that_it_is_shown) {
  Capture record;
  capture_open(&record);
  Session session;
  session_open(&session, record.stream);
  assert_int_equal(ask(&session, initial()), MOVE_WAIT);
  const char *saw = "{\"x\":11,\"y\":1,\"direction\":\"DOWN_LEFT\"}";
  assert_in_range(ask(&session, update(1, COINS, saw)), MOVE_WAIT, MOVE_LEFT);
  assert_int_equal(ask(&session, update(2, COINS, "")), MOVE_RIGHT);
  client_free(&session.client);
  capture_close(&record);
  assert_non_null(strstr(record.text, "\"saws\":[[11,1,-1,-1]]"));
  memory_free(record.text);
}

TEST(has_an_outcome_before_the_first_tick) {
  Session session;
  session_open(&session, NULL);
  assert_int_equal(ask(&session, initial()), MOVE_WAIT);
  json_t *outcome = client_to_json(&session.client);
  assert_int_equal(json_integer_value(json_array_get(json_object_get(outcome, "lives"), 1)), 3);
  json_decref(outcome);
  client_free(&session.client);
}

TEST(in_a_hurry_it_still_notices_saws_that_leave_the_schedule) {
  Session session;
  session_open(&session, NULL);
  session.client.budget.scale = 0.001;
  SawsGame game = game_start(1);
  do {
    const Move move = ask(&session, protocol_state(&game, 0, (const char *const[]){"a", "b"}));
    assert_int_not_equal(move, MOVE_COUNT);
    game_advance(&game, (Step[SAWS_SIDES]){step_with((Step){.crossed = 0}, move)});
  } while (game.frame.tick < 60);
  assert_true(game.frame.units[0].points > 0 && game.frame.units[0].lives == SAWS_LIVES);
  assert_int_equal(session.client.timetable->revision, 0);
  for (int32_t uid = 61; uid < 61 + 16; uid++) {
    ask(&session, update(uid, COINS, ""));
  }
  assert_true(session.client.timetable->revision > 0);
  client_free(&session.client);
}

static void assert_summary(const Client *client, const char *words) {
  Capture summary;
  capture_open(&summary);
  client_print(client, summary.stream);
  capture_close(&summary);
  assert_non_null(strstr(summary.text, words));
  memory_free(summary.text);
}

TEST(says_when_its_moves_take_no_effect) {
  Session session;
  session_open(&session, NULL);
  ask(&session, initial());
  for (int32_t uid = 1; uid <= 4; uid++) {
    assert_int_equal(ask(&session, update(uid, COINS, "")), MOVE_RIGHT);
    if (uid == 2) {
      assert_summary(&session.client, "1 of its moves took no effect");
    }
  }
  assert_summary(&session.client, "from tick 1 on its moves took no effect");
  client_free(&session.client);
}

static void assert_refuses(Session *session, char *message, const char *cause) {
  assert_int_equal(ask(session, message), MOVE_COUNT);
  assert_int_equal(session->error.kind, ERROR_FAILURE);
  if (!strstr(session->error.message, cause)) {
    fail_msg("'%s' lacks '%s'", session->error.message, cause);
  }
}

TEST(names_what_is_wrong_with_a_message) {
  Session session;
  session_open(&session, NULL);
  assert_refuses(&session, text_format("hello"), "bad JSON");
  assert_refuses(&session, update(1, COINS, ""), "an UPDATE before INITIAL");
  assert_int_equal(ask(&session, initial()), MOVE_WAIT);
  assert_refuses(&session, initial(), "a second INITIAL");
  assert_refuses(&session, update(1, "", ""), "has 0 coins");
  assert_int_equal(ask(&session, update(5, COINS, "")), MOVE_RIGHT);
  assert_refuses(&session, update(5, COINS, ""), "message 5 after message 5");
  assert_refuses(&session, update(RECORD_MAX_TICKS + 1, COINS, ""), "past the limit");
  client_free(&session.client);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(trusts_and_records_the_saws_that_it_is_shown),
      cmocka_unit_test(has_an_outcome_before_the_first_tick),
      cmocka_unit_test(in_a_hurry_it_still_notices_saws_that_leave_the_schedule),
      cmocka_unit_test(says_when_its_moves_take_no_effect),
      cmocka_unit_test(names_what_is_wrong_with_a_message),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
