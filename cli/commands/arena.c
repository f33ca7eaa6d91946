// gridc arena
#include "play/saws/arena.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "cli/commands/saws_options.h"
#include "cli/show.h"
#include "play/saws/strategy/training.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const Option option_matches = {
    .name = "matches",
    .kind = OPTION_INTEGER,
    .value_name = "N",
    .fallback = "20",
    .least = 1,
    .most = 1000000,
    .help = "how many matches to play; each seed is played from both sides",
};
static const Option option_records = {
    .name = "record",
    .kind = OPTION_OUTPUT_FOLDER,
    .value_name = "DIR",
    .help = "keep a record of each match in this folder",
};

static const Option option_train = {
    .name = "train",
    .kind = OPTION_OUTPUT,
    .value_name = "FILE",
    .help = "with no BOT: train the evaluation network, and write its weights as C source",
};

static const Option option_from_scratch = {
    .name = "from-scratch",
    .kind = OPTION_FLAG,
    .help = "with --train: begin from random weights, not from the built-in ones",
};

static bool train(const Arguments *arguments, Error *error) {
  const Option *const unused[] = {&option_records,  &option_threads, &option_time_scale,
                                  &option_strategy, &option_backend, &option_encoding,
                                  &option_json};
  for (size_t i = 0; i < COUNT_OF(unused); i++) {
    if (arguments_has(arguments, unused[i])) {
      return FAIL(error, ERROR_INPUT, "--%s does not apply with --train", unused[i]->name);
    }
  }
  Output output;
  if (!output_open(&output, arguments_text(arguments, &option_train), error)) {
    return false;
  }
  const int32_t matches = (int32_t)arguments_integer(arguments, &option_matches);
  EvaluationNetwork network;
  const int64_t seed = arguments_integer(arguments, &option_seed);
  if (arguments_has(arguments, &option_from_scratch)) {
    evaluation_randomise(&network, seed);
  } else {
    evaluation_load(&network, &trained_weights);
  }
  evaluation_train(&network, seed, matches,
                   arguments_has(arguments, &option_quiet) ? NULL : stderr);
  evaluation_write_source(&network, output.stream);
  return output_close(&output, true, error);
}

static bool prepare(const Arguments *arguments, Arena *arena, BotSetup *setup, Error *error) {
  const bool verbose = arguments_has(arguments, &option_verbose);
  const int64_t threads = arguments_integer(arguments, &option_threads);
  *arena = (Arena){.first_seed = arguments_integer(arguments, &option_seed),
                   .matches = (int32_t)arguments_integer(arguments, &option_matches),
                   .threads = threads > 0 ? (int32_t)threads : parallel_core_count(),
                   .time_scale = arguments_number(arguments, &option_time_scale),
                   .record_folder = arguments_text(arguments, &option_records),
                   .log = arguments_has(arguments, &option_quiet) ? NULL : stderr,
                   .logs_all = verbose};
  if (!saws_setup_from_arguments(arguments, "native", setup, error) ||
      !entrant_prepare(&arena->entrants[0], arguments->operands[0], setup, verbose, error) ||
      !entrant_prepare(&arena->entrants[1], arguments->operands[1], setup, verbose, error)) {
    return false;
  }
  return !arena->record_folder || mkdir(arena->record_folder, 0777) == 0 || errno == EEXIST ||
         FAIL(error, ERROR_FAILURE, "cannot make %s: %s", arena->record_folder, strerror(errno));
}

static ExitCode run(const Arguments *arguments, Error *error) {
  Arena arena;
  BotSetup setup;
  interrupt_catch();
  const bool training = arguments_has(arguments, &option_train);
  if (arguments->operand_count != (training ? 0 : SAWS_SIDES)) {
    error_set(error, ERROR_INPUT, "arena takes two bots, or --train and none");
    return exit_for(error);
  }
  if (!training && arguments_has(arguments, &option_from_scratch)) {
    error_set(error, ERROR_INPUT, "--from-scratch needs --train");
    return exit_for(error);
  }
  if (training) {
    return train(arguments, error) ? EXIT_OK : exit_for(error);
  }
  if (!prepare(arguments, &arena, &setup, error)) {
    return exit_for(error);
  }
  Bout *bouts = NEW(Bout, arena.matches);
  const bool finished = arena_run(&arena, bouts, error);
  json_t *totals = arena_totals(&arena, bouts);
  memory_free(bouts);
  if (totals && arguments_has(arguments, &option_json)) {
    show_json(totals, stdout);
  } else if (totals) {
    arena_print_totals(totals, stdout);
    json_decref(totals);
  }
  return finished ? EXIT_OK : exit_for(error);
}

const Command arena_command = {
    .name = "arena",
    .operands = "BOT BOT",
    .most_operands = 2,
    .operands_are_names = true,
    .summary = "play many saws matches between two bots",
    .details =
        "A BOT is built in (gridc, racer, greedy, spoiler, camper, wary, sitter, shadow, "
        "poacher, switcher, feinter, leech, landlord, tourist, daredevil or idle), a folder with "
        ".scripts/run.sh, or a command line with {port} and {token}. NAME=BOT gives it a name. "
        "The results are the first bot's. --strategy and --backend, here native, are for the "
        "built-in gridc.",
    .example = "gridc arena 'mine=./my-bot --port {port} --token {token}' racer --matches 100",
    .option_groups =
        OPTION_GROUPS(OPTIONS(&option_matches, &option_seed, &option_threads, &option_records,
                              &option_time_scale, &option_strategy, &option_backend,
                              &option_encoding, &option_train, &option_from_scratch),
                      report_options),
    .run = run,
};
