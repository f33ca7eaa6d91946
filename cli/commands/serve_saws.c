// gridc serve saws
#include "base/interrupt.h"
#include "cli/commands/saws_options.h"
#include "cli/show.h"
#include "play/saws/entrant.h"
#include "play/saws/net/remote.h"

#include <unistd.h>

static const Option option_token = {
    .name = "token",
    .kind = OPTION_TEXT,
    .value_name = "TOKEN",
    .repeats = true,
    .help = "the token that side 0 must give, and then side 1's; otherwise any will do",
};
static const Option option_opponent = {
    .name = "opponent",
    .kind = OPTION_TEXT,
    .value_name = "BOT",
    .help = "takes side 1: a built-in bot, a bot folder or a command, as in `gridc arena`",
};
static const Option option_patience = {
    .name = "time-limit",
    .kind = OPTION_NUMBER,
    .value_name = "SECONDS",
    .fallback = "60",
    .most = 1e9,
    .help = "how long to wait for the bots to connect; 0 is no limit",
};

static bool read_lobby(const Arguments *arguments, Lobby *lobby, Error *error) {
  *lobby = (Lobby){.patience = arguments_number(arguments, &option_patience),
                   .log = arguments_has(arguments, &option_quiet) ? NULL : stderr};
  const size_t seats = arguments_has(arguments, &option_opponent) ? 1 : SAWS_SIDES;
  size_t count = 0;
  for (size_t i = 0; i < arguments->given.count; i++) {
    if (arguments->given.at[i].option != &option_token) {
      continue;
    }
    if (count == seats) {
      return FAIL(error, ERROR_INPUT, "there are more tokens than bots to connect");
    }
    lobby->tokens[count++] = arguments->given.at[i].value;
  }
  return true;
}

static bool fill_seats(const Arguments *arguments, const Lobby *lobby, const Entrant *opponent,
                       Match *match, Error *error) {
  const char *host = arguments_text(arguments, &option_host);
  uint16_t port = (uint16_t)arguments_integer(arguments, &option_saws_port);
  const int listener = socket_listen(host, &port, error);
  if (listener < 0) {
    return false;
  }
  fprintf(arguments_has(arguments, &option_json) ? stderr : stdout, "listening on %s:%u\n", host,
          port);
  fflush(stdout);
  const bool filled = (!opponent->bot || entrant_seat(opponent, match, 1, error)) &&
                      remote_fill_seats(lobby, listener, match, error);
  close(listener);
  return filled;
}

static ExitCode run(const Arguments *arguments, Error *error) {
  const char *name = arguments_text(arguments, &option_opponent);
  const bool verbose = arguments_has(arguments, &option_verbose);
  Lobby lobby;
  BotSetup setup;
  Entrant opponent = {0};
  Output record;
  interrupt_catch();
  if (!read_lobby(arguments, &lobby, error) ||
      !saws_setup_from_arguments(arguments, "native", &setup, error) ||
      (name && !entrant_prepare(&opponent, name, &setup, verbose, error)) ||
      !saws_record_open(arguments, &record, error)) {
    return exit_for(error);
  }
  const char *const names[] = {"bot 0", name ? entrant_name(&opponent) : "bot 1"};
  Match match;
  match_init(&match, arguments_integer(arguments, &option_seed),
             arguments_number(arguments, &option_time_scale), names, record.stream);
  const bool begun = fill_seats(arguments, &lobby, &opponent, &match, error);
  const bool played = begun && match_play(&match, error);
  match_free(&match);
  if (begun && arguments_has(arguments, &option_json)) {
    show_json(match_to_json(&match), stdout);
  } else if (begun) {
    match_print(&match, stdout);
  }
  return saws_record_close(&record, begun, played, error) ? EXIT_OK : exit_for(error);
}

const Command serve_saws_command = {
    .name = "serve saws",
    .operands = "",
    .summary = "referee one match of the saws game",
    .details = "Prints the address that it listens on, waits for two bots, and plays their match "
               "with the rules, messages and time limits of the game's match generator.",
    .example = "gridc serve saws --opponent racer --seed 7 --record match.jsonl",
    .option_groups =
        OPTION_GROUPS(OPTIONS(&option_host, &option_saws_port, &option_token, &option_opponent,
                              &option_seed, &option_record, &option_patience, &option_time_scale),
                      report_options),
    .run = run,
};
