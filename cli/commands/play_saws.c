// gridc play saws
#include "base/interrupt.h"
#include "cli/commands/saws_options.h"
#include "cli/show.h"
#include "play/saws/client.h"
#include "play/saws/net/handshake.h"

static const Option option_token = {
    .name = "token",
    .kind = OPTION_TEXT,
    .value_name = "TOKEN",
    .fallback = "_",
    .help = "tells the server which bot this is",
};
static const Option option_patience = {
    .name = "time-limit",
    .kind = OPTION_NUMBER,
    .value_name = "SECONDS",
    .fallback = "60",
    .most = 1e9,
    .help = "how long to wait for the server to start, and for each message; 0 is no limit",
};

static WebSocket *join(const Arguments *arguments, double patience, Error *error) {
  const char *host = arguments_text(arguments, &option_host);
  const char *token = arguments_text(arguments, &option_token);
  const uint16_t port = (uint16_t)arguments_integer(arguments, &option_saws_port);
  if (port == 0 || !handshake_can_carry(token)) {
    error_set(error, ERROR_INPUT, "%s",
              port == 0 ? "--port must be the server's, not 0" : "--token must be one line");
    return NULL;
  }
  const Deadline deadline = deadline_in(patience, interrupt_deadline());
  const int socket = socket_connect(host, port, true, &deadline, error);
  return socket < 0 ? NULL : websocket_as_client(socket, host, port, token, &deadline, error);
}

static ExitCode run(const Arguments *arguments, Error *error) {
  BotSetup setup;
  Output record;
  if (!saws_setup_from_arguments(arguments, "picosat", &setup, error) ||
      !saws_record_open(arguments, &record, error)) {
    return exit_for(error);
  }
  interrupt_catch();
  budget_ask_for_prompt_wakes();
  Client client = {.setup = &setup,
                   .budget.scale = arguments_number(arguments, &option_time_scale),
                   .patience = arguments_number(arguments, &option_patience),
                   .record = record.stream};
  WebSocket *link = join(arguments, client.patience, error);
  const bool played = link && client_play(&client, link, error);
  websocket_close(link);
  const bool begun = client.timetable != NULL;
  if (begun && arguments_has(arguments, &option_json)) {
    show_json(client_to_json(&client), stdout);
  }
  if (begun && !arguments_has(arguments, &option_quiet)) {
    fputs(played ? "the server closed the connection, so the match is over\n" : "", stderr);
    client_print(&client, stderr);
  }
  client_free(&client);
  return saws_record_close(&record, begun, played, error) ? EXIT_OK : exit_for(error);
}

const Command play_saws_command = {
    .name = "play saws",
    .operands = "",
    .summary = "play one match of the saws game as a bot",
    .details =
        "Connects to the game's match generator, or to `gridc serve saws`, and plays until "
        "it closes the connection. By default a search against the rival fixes the goal, the tick "
        "and the first moves, and PicoSAT chooses among equal routes. With --strategy plain the "
        "backend decides alone. The native search steps in when a solver is late.",
    .example = "gridc play saws --port 8887 --token _ --record match.jsonl",
    .option_groups =
        OPTION_GROUPS(OPTIONS(&option_host, &option_saws_port, &option_token, &option_strategy,
                              &option_backend, &option_encoding, &option_record, &option_patience,
                              &option_time_scale, &option_json, &option_quiet)),
    .run = run,
};
