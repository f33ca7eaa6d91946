#include "driver/check.h"
#include "cli/input.h"
#include "cli/options.h"

static const Option option_given_proof = {
    .name = "proof",
    .kind = OPTION_PATH,
    .value_name = "DIR",
    .help = "the folder with the evidence that no better answer exists",
};

static void print_verdict(const Arguments *arguments, const Puzzle *puzzle,
                          const AnswerVerdict *verdict) {
  const char *shown = verdict->proven ? ", as the proof shows" : "";
  if (arguments_has(arguments, &option_json)) {
    verdict_write_json(verdict, puzzle, stdout);
    putchar('\n');
  } else if (verdict->fault.kind != ERROR_NONE) {
    printf("invalid: %s\n", verdict->fault.message);
  } else if (verdict->objective != COST_INFINITE) {
    printf("valid: objective %s%s\n", scale_text(&puzzle->scale, verdict->objective).text,
           verdict->proven ? ", proven optimal" : "");
  } else if (verdict->least != COST_INFINITE) {
    printf("valid: there is no answer of at %s%s\n",
           scale_limit_text(&puzzle->scale, verdict->least - 1).text, shown);
  } else {
    printf("valid: there is no answer%s\n", shown);
  }
}

static ExitCode run(const Arguments *arguments, Error *error) {
  Puzzle *puzzle = input_load_puzzle(arguments, error);
  Source source = {0};
  Settings settings;
  AnswerVerdict verdict;
  const bool decided =
      puzzle && input_read(&source, arguments->operands[1], error) &&
      settings_from_options(&arguments->given, &settings, error) &&
      check_answer_file(puzzle, settings, &source, arguments_text(arguments, &option_given_proof),
                        &verdict, error);
  if (decided) {
    input_print_notes(arguments, &verdict.notes);
    print_verdict(arguments, puzzle, &verdict);
  }
  source_free(&source);
  puzzle_free(puzzle);
  return !decided ? exit_for(error) : verdict.fault.kind == ERROR_NONE ? EXIT_OK : EXIT_NO;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE ANSWER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "say whether an answer obeys the rules",
    .details = "It prints the objective, or the first place where the answer fails and exits with "
               "1. An answer of null, or an empty one with --at-most, is decided by solving. With "
               "--proof it also verifies that nothing better exists.",
    .example = "gridc check map.txt answer.txt",
    .option_groups = OPTION_GROUPS(OPTIONS(&option_at_most, &option_at_least, &option_given_proof,
                                           &option_time_limit, &option_json, &option_quiet),
                                   puzzle_options),
    .run = run,
};
