// An arena's totals are gathered as JSON, and the table is printed from that.
#include "play/saws/arena.h"

#include "base/memory.h"

#include <math.h>

// Wilson's 95% score interval for a share.
static json_t *confidence_interval(int32_t successes, int32_t trials) {
  const double z = 1.959964, n = trials, share = successes / n;
  const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double margin = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return json_pack("[ff]", successes == 0 ? 0 : centre - margin,
                   successes == trials ? 1 : centre + margin);
}

static json_t *bot_totals(const Arena *arena, const Bout *bouts, int32_t bot) {
  json_int_t wins = 0, coins = 0, replies = 0, late = 0, disqualified = 0;
  double seconds = 0, slowest = 0, longest = 0;
  for (const Bout *bout = bouts; bout < bouts + arena->matches; bout++) {
    wins += bout->played && bout->won == (bot == 0);
    coins += bout->bots[bot].points;
    replies += bout->bots[bot].replies;
    late += bout->bots[bot].late;
    disqualified += bout->bots[bot].disqualified;
    seconds += bout->bots[bot].seconds;
    slowest = MAX(slowest, bout->bots[bot].slowest);
    longest = MAX(longest, bout->bots[bot].seconds);
  }
  return json_pack("{s:o?,s:I,s:I,s:f,s:f,s:f,s:I,s:I}", "name",
                   json_string(entrant_name(&arena->entrants[bot])), "wins", wins, "coins", coins,
                   "mean_reply", seconds / (double)MAX(replies - late, 1), "slowest_reply", slowest,
                   "longest_total", longest, "late", late, "disqualified", disqualified);
}

json_t *arena_totals(const Arena *arena, const Bout *bouts) {
  int32_t played = 0, won = 0;
  double coins[SAWS_SIDES] = {0}, ticks = 0;
  json_t *lost = json_array();
  for (int32_t i = 0; i < arena->matches; i++) {
    played += bouts[i].played;
    won += bouts[i].won;
    ticks += bouts[i].ticks;
    coins[0] += bouts[i].bots[0].points;
    coins[1] += bouts[i].bots[1].points;
    if (bouts[i].played && !bouts[i].won) {
      json_array_append_new(lost, json_pack("{s:I,s:i}", "seed", (json_int_t)arena_seed(arena, i),
                                            "side", i % SAWS_SIDES));
    }
  }
  if (played == 0) {
    json_decref(lost);
    return NULL;
  }
  return json_pack("{s:i,s:f,s:o,s:o?,s:f,s:[oo],s:o}", "matches", played, "win_rate",
                   (double)won / played, "win_rate_interval", confidence_interval(won, played),
                   "coin_ratio", coins[1] > 0 ? json_real(coins[0] / coins[1]) : NULL, "mean_ticks",
                   ticks / played, "bots", bot_totals(arena, bouts, 0), bot_totals(arena, bouts, 1),
                   "lost", lost);
}

static double number(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

static const char *name_of(const json_t *bot) {
  const char *name = json_string_value(json_object_get(bot, "name"));
  return name ? name : "?";
}

static void print_lost(const json_t *lost, FILE *out) {
  fputs(json_array_size(lost) > 0 ? "\nseeds lost (side):" : "\nseeds lost: none", out);
  for (size_t i = 0; i < json_array_size(lost); i++) {
    const json_t *bout = json_array_get(lost, i);
    fprintf(out, "%s %.0f (%.0f)", i > 0 ? "," : "", number(bout, "seed"), number(bout, "side"));
  }
  fputc('\n', out);
}

void arena_print_totals(const json_t *totals, FILE *out) {
  const json_t *bots = json_object_get(totals, "bots"), *first = json_array_get(bots, 0);
  const json_t *interval = json_object_get(totals, "win_rate_interval");
  const double matches = number(totals, "matches");
  fprintf(out, "%s won %.0f of %.0f: %.1f%% (95%% interval %.1f%% to %.1f%%)", name_of(first),
          number(first, "wins"), matches, 100 * number(totals, "win_rate"),
          100 * json_number_value(json_array_get(interval, 0)),
          100 * json_number_value(json_array_get(interval, 1)));
  if (json_is_number(json_object_get(totals, "coin_ratio"))) {
    fprintf(out, ", with %.3f times the coins", number(totals, "coin_ratio"));
  }
  fputs("\n\n wins  coins a match  mean reply  slowest reply  longest total  late  disqualified  "
        "bot\n",
        out);
  for (size_t i = 0; i < SAWS_SIDES; i++) {
    const json_t *bot = json_array_get(bots, i);
    fprintf(out, "%5.0f %14.1f %8.3f ms %11.1f ms %12.2f s %5.0f %13.0f  %s\n", number(bot, "wins"),
            number(bot, "coins") / matches, 1000 * number(bot, "mean_reply"),
            1000 * number(bot, "slowest_reply"), number(bot, "longest_total"), number(bot, "late"),
            number(bot, "disqualified"), name_of(bot));
  }
  print_lost(json_object_get(totals, "lost"), out);
}
