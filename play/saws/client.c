// Messages become frames. They do not say when a unit last ate, so that is followed from its
// points.
#include "play/saws/client.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/output.h"
#include "driver/task.h"
#include "play/saws/net/protocol.h"

#include <time.h>

static void begin_match(Client *client, const SawsMessage *message) {
  const int32_t side = message->bot_index;
  const char *const names[] = {side == 0 ? "gridc" : "opponent", side == 0 ? "opponent" : "gridc"};
  client->timetable = timetable_new(message->floor);
  // Touching the timetable's memory for the first time is slow, and there is time for it now.
  for (int32_t block = 0; block < TIMETABLE_BLOCKS; block++) {
    timetable_at(client->timetable, block * TIMETABLE_BLOCK);
  }
  chronicle_open(&client->chronicle, client->record, names, message->floor, NULL);
  client->frame.tick = message->uid - 1;
  // The outcome, should no tick follow.
  client->chronicle.last.units[side] = message->you;
  client->chronicle.last.units[1 - side] = message->opponent;
  bot_init(&client->bot, client->timetable, side, client->setup);
}

static void follow_unit(Frame *frame, int32_t side, SawsUnit unit) {
  frame->fed[side] = unit.points > frame->units[side].points ? frame->tick : frame->fed[side];
  unit.lives = MAX(unit.lives, 0);
  frame->units[side] = unit;
}

// Waiting proves nothing, since that is what a disqualified unit does.
static void follow_move(Client *client, const SawsMessage *message) {
  const SawsUnit *unit = &client->frame.units[client->bot.side];
  if (unit->lives == 0 || message->uid - 1 != client->frame.tick + 1) {
    return;
  }
  if (!same_point(message->you.at, move_apply(client->move, unit->at))) {
    client->ignored++;
    client->ignored_since = client->ignored_run++ == 0 ? message->uid - 1 : client->ignored_since;
  } else if (client->move != MOVE_WAIT) {
    client->ignored_run = 0;
  }
}

static void follow_match(Client *client, const SawsMessage *message, bool has_saws) {
  Frame *frame = &client->frame;
  follow_move(client, message);
  frame->tick = message->uid - 1;
  follow_unit(frame, client->bot.side, message->you);
  follow_unit(frame, 1 - client->bot.side, message->opponent);
  frame->coins[0] = message->coins[0];
  frame->coins[1] = message->coins[1];
  const bool surprising = has_saws && timetable_observe(client->timetable, frame->tick,
                                                        message->saws, message->saw_count);
  const Sighting sighting = {message->saws, message->saw_count, surprising};
  chronicle_add(&client->chronicle, frame, has_saws ? &sighting : NULL);
}

// Reading the saws is most of a tick's least work. So a bot that is short of time, and has only
// ever seen them fly by the schedule, checks them just now and then.
static bool may_skip_saws(const Client *client) {
  enum { CHECK_PERIOD = 16 };
  return client->timetable && client->timetable->revision == 0 && client->frame.tick > 0 &&
         client->frame.tick % CHECK_PERIOD != 0 &&
         budget_spare(&client->budget, client->frame.tick) == 0;
}

// A copy of the message with no saws in its list, or NULL if that is not spelled as the
// generator's.
static char *without_saws(Span text) {
  static const char opening[] = "\"saws\":[";
  const char *list = span_find(text, opening);
  const char *end = list ? span_find((Span){list, text.end}, "]") : NULL;
  return end ? text_format("%.*s%s%.*s", (int)(list - text.begin), text.begin, opening,
                           (int)(text.end - end), end)
             : NULL;
}

static bool check_message(const Client *client, const SawsMessage *message, Error *error) {
  if (message->initial != !client->timetable) {
    return FAIL(error, ERROR_FAILURE, "the server sent %s",
                message->initial ? "a second INITIAL message" : "an UPDATE before INITIAL");
  }
  if (!message->initial && message->uid - 1 <= client->frame.tick) {
    return FAIL(error, ERROR_FAILURE, "the server sent message %d after message %d", message->uid,
                client->frame.tick + 1);
  }
  if (message->uid > RECORD_MAX_TICKS) {
    return FAIL(error, ERROR_FAILURE, "the match goes on past the limit of %d ticks",
                RECORD_MAX_TICKS);
  }
  return message->coin_count == SAWS_COINS ||
         FAIL(error, ERROR_FAILURE, "message %d has %d coins, where the game has %d", message->uid,
              message->coin_count, SAWS_COINS);
}

char *client_answer(Client *client, Span text, Error *error) {
  SawsMessage message;
  char *shortened = may_skip_saws(client) ? without_saws(text) : NULL;
  const bool has_saws = !shortened;
  text = has_saws ? text : span_of(shortened);
  const bool parsed =
      saws_message_parse("the server's message", text.begin, span_size(text), &message, error);
  memory_free(shortened);
  if (!parsed) {
    error->kind = ERROR_FAILURE;
    return NULL;
  }
  if (!check_message(client, &message, error)) {
    return NULL;
  }
  if (message.initial) {
    begin_match(client, &message);
    return protocol_reply(message.uid, MOVE_WAIT);
  }
  follow_match(client, &message, has_saws);
  client->move =
      bot_move(&client->bot, &client->frame, budget_spare(&client->budget, client->frame.tick));
  return protocol_reply(message.uid, client->move);
}

static WebSocketStatus exchange(Client *client, WebSocket *link, Error *error) {
  const Deadline deadline = deadline_in(client->patience, interrupt_deadline());
  Span text;
  WebSocketStatus status = websocket_receive(link, &text, &deadline, error);
  if (status != WEBSOCKET_DONE) {
    return status;
  }
  const double begun = clock_seconds();
  const clock_t worked = clock();
  ExchangeTimes times = {.pause = client->timetable ? begun - client->replied_at : 0,
                         .queued = websocket_seconds_since_arrival(link)};
  char *reply = client_answer(client, text, error);
  // Sending may hand the core to the server, whose work is then no part of the reply.
  client->replied_at = clock_seconds();
  times.work = (double)(clock() - worked) / CLOCKS_PER_SEC;
  status = reply ? websocket_send(link, span_of(reply), &deadline) : WEBSOCKET_BROKEN;
  memory_free(reply);
  times.reply = client->replied_at - begun;
  budget_record(&client->budget, times);
  if (client->frame.tick < 0) {
    client->budget.slowest = 0; // INITIAL has a limit of its own
  }
  return status == WEBSOCKET_DONE && interrupt_received() ? WEBSOCKET_LATE : status;
}

bool client_play(Client *client, WebSocket *link, Error *error) {
  WebSocketStatus status;
  do {
    status = exchange(client, link, error);
  } while (status == WEBSOCKET_DONE);
  if (client->timetable) {
    chronicle_close(&client->chronicle, NO_WINNER);
  }
  if (status == WEBSOCKET_LATE) {
    return interrupt_received() ? FAIL(error, ERROR_FAILURE, "interrupted")
                                : FAIL(error, ERROR_FAILURE, "the server sent no message for %g s",
                                       client->patience);
  }
  return status == WEBSOCKET_CLOSED &&
         (client->timetable ||
          FAIL(error, ERROR_FAILURE, "the server closed the connection before the match began"));
}

void client_free(Client *client) {
  bot_free(&client->bot);
  memory_free(client->timetable);
}

static const char *const fallback_names[PLAN_SOURCES] = {[PLAN_LATE] = "late",
                                                         [PLAN_BUSY] = "busy",
                                                         [PLAN_FAILED] = "failed",
                                                         [PLAN_NO_TIME] = "skipped"};

static int32_t plan_count(const Bot *bot) {
  int32_t count = 0;
  for (int32_t source = 0; source < PLAN_SOURCES; source++) {
    count += bot->plans[source];
  }
  return count;
}

// A late reply loses one move, so it takes a few in a row to tell.
static bool is_ignored(const Client *client) {
  enum { TELLING_RUN = 3 };
  return client->ignored_run >= TELLING_RUN;
}

json_t *client_to_json(const Client *client) {
  const Bot *bot = &client->bot;
  json_t *plans = json_pack("{s:i,s:i}", "total", plan_count(bot),
                            client->setup->plan.backend->name, bot->plans[PLAN_BY_BACKEND]);
  for (int32_t source = PLAN_LATE; source < PLAN_SOURCES; source++) {
    json_object_set_new(plans, fallback_names[source], json_integer(bot->plans[source]));
  }
  json_t *result = chronicle_to_json(&client->chronicle);
  json_object_update_new(result, json_pack("{s:i,s:f,s:f,s:i,s:o}", "side", bot->side, "seconds",
                                           client->budget.seen, "slowest", client->budget.slowest,
                                           "moves", bot->moves, "plans", plans));
  json_object_update_new(
      result, json_pack("{s:f,s:i,s:o?}", "unseen_seconds", client->budget.unseen, "ignored_moves",
                        client->ignored, "ignored_since",
                        is_ignored(client) ? json_integer(client->ignored_since) : NULL));
  return result;
}

void client_print(const Client *client, FILE *out) {
  const Bot *bot = &client->bot;
  const int32_t total = plan_count(bot), own = bot->plans[PLAN_BY_BACKEND];
  chronicle_print(&client->chronicle, out);
  fprintf(out, "%d plans for %d moves: %d by %s (%.1f%%)", total, bot->moves, own,
          client->setup->plan.backend->name, 100.0 * own / MAX(total, 1));
  if (own < total) {
    fprintf(out, ", %d native as it was", total - own);
    for (int32_t source = PLAN_LATE; source < PLAN_SOURCES; source++) {
      fprintf(out, "%s %s %d", source == PLAN_LATE ? "" : ",", fallback_names[source],
              bot->plans[source]);
    }
  }
  fprintf(out, "\nreplied in %.2f s in all, %.1f ms at most; the server may count %.2f s more\n",
          client->budget.seen, client->budget.slowest * 1000, client->budget.unseen);
  if (is_ignored(client)) {
    fprintf(out, "from tick %d on its moves took no effect: it was probably disqualified\n",
            client->ignored_since);
  } else if (client->ignored > 0) {
    fprintf(out, "%d of its moves took no effect, as happens when a reply is late\n",
            client->ignored);
  }
}
