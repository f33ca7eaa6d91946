// gridc bench: runs a matrix of configurations over puzzles, then ranks and audits the results.
#include "base/interrupt.h"
#include "base/output.h"
#include "cli/input.h"
#include "cli/options.h"
#include "lab/bench/runner.h"
#include "lab/report/report.h"

#include <string.h>

#define REPEATED(option, value, text)                                                              \
  { .name = (option), .kind = OPTION_TEXT, .value_name = (value), .repeats = true, .help = (text) }

static const Option questions =
    REPEATED("at-most", "LIST", "ask about these bounds: numbers, opt or opt-1");
static const Option floors =
    REPEATED("at-least", "LIST", "the same for models that maximise: numbers, opt or opt+1");
static const Option backends = REPEATED("backend", "LIST", "the backends to compare, or all");
static const Option solvers = REPEATED(
    "solver", "COMMAND", "an external solver to compare, perhaps after NAME=; may be repeated");
static const Option encoders =
    REPEATED("encode-with", "COMMAND",
             "your own encoder to compare, as NAME=COMMAND {opb} {cnf}; may be repeated");
static const Option formats =
    REPEATED("format", "LIST", "the model formats for external solvers, or all");
static const Option encodings = REPEATED("encoding", "LIST", "the encodings to compare, or all");
static const Option searches =
    REPEATED("search", "LIST", "the SAT searches to compare, default or all");
static const Option cards =
    REPEATED("card", "LIST", "the at-most-k encodings to compare, default or all");
static const Option amos =
    REPEATED("amo", "LIST", "the at-most-one encodings to compare, default or all");
static const Option presolves = REPEATED("presolve", "LIST", "on (the default), off, or on,off");
static const Option assists =
    REPEATED("assist", "LIST", "native help: none (the default), start, bounds, or all");

static const Option option_sizes_only = {.name = "sizes-only",
                                         .help = "count each model's size, and solve nothing"};

static const Option *const matrix_options[] = {
    &backends, &solvers,   &formats, &encoders,          &encodings,
    &searches, &cards,     &amos,    &presolves,         &option_no_presolve,
    &assists,  &questions, &floors,  &option_sizes_only, NULL};

static const Option option_repeat = {.name = "repeat",
                                     .kind = OPTION_INTEGER,
                                     .value_name = "N",
                                     .fallback = "1",
                                     .least = 1,
                                     .most = RESULTS_MAX_REPEATS,
                                     .help = "make each run N times, with seeds from --seed up"};
static const Option option_jobs = {.name = "jobs",
                                   .letter = 'j',
                                   .kind = OPTION_INTEGER,
                                   .value_name = "N",
                                   .fallback = "1",
                                   .least = 1,
                                   .most = 500,
                                   .help = "how many runs at once"};
static const Option option_shard = {
    .name = "shard",
    .kind = OPTION_TEXT,
    .value_name = "I/N",
    .help = "make only the I-th of N shares of the runs, counting from 1"};
static const Option option_run_threads = {.name = "threads",
                                          .kind = OPTION_INTEGER,
                                          .value_name = "N",
                                          .fallback = "1",
                                          .least = 1,
                                          .most = 1024,
                                          .help = "threads for each run"};
static const Option option_optimum_limit = {
    .name = "optimum-limit",
    .kind = OPTION_NUMBER,
    .value_name = "SECONDS",
    .fallback = "300",
    .least = 0,
    .most = 1e9,
    .help = "time to find each optimum for opt and opt-1; 0 is no limit"};

static bool check_options(const Arguments *arguments, Error *error) {
  if (arguments_has(arguments, &questions) && arguments_has(arguments, &floors)) {
    return FAIL(error, ERROR_INPUT, "--at-most and --at-least exclude each other");
  }
  const Option *const for_solving[] = {&option_repeat, &option_seed, &option_gap,
                                       &option_run_threads};
  for (size_t i = 0; i < COUNT_OF(for_solving); i++) {
    if (arguments_has(arguments, &option_sizes_only) && arguments_has(arguments, for_solving[i])) {
      return FAIL(error, ERROR_INPUT, "--%s does not apply to --sizes-only", for_solving[i]->name);
    }
  }
  return true;
}

// What every run gets. Defaults stay out of a configuration's name, but for the time limit, so that
// typing one makes no new configuration.
static void read_run_options(const Arguments *arguments, CampaignRequest *request) {
  const Option *const numbers[] = {&option_time_limit, &option_memory_limit, &option_run_threads,
                                   &option_gap, &option_seed};
  const Arguments none = {.command = arguments->command};
  Capture suffix;
  capture_open(&suffix);
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    const Option *option = numbers[i];
    const double value = arguments_number(arguments, option);
    if (option == &option_time_limit || value != arguments_number(&none, option)) {
      fprintf(suffix.stream, " %s=%.16g", option->name, value);
    }
    // The seed changes with the repeat, and bench has a default of its own for the threads.
    if (option == &option_run_threads
            ? !request->sizes_only
            : option != &option_seed && arguments_has(arguments, option)) {
      add_option(&request->run_options, option->name, arguments_text(arguments, option));
    }
  }
  capture_close(&suffix);
  request->name_suffix = suffix.text;
}

// The request borrows the reader's options.
static CampaignRequest request_from(const Arguments *arguments, const PuzzleReader *reader) {
  CampaignRequest request = {.program = arguments->program,
                             .paths = arguments->operands,
                             .path_count = arguments->operand_count,
                             .results_path = arguments_text(arguments, &option_output),
                             .frontend = reader->frontend,
                             .puzzle_options = reader->options,
                             .shard = arguments_text(arguments, &option_shard),
                             .time_limit = arguments_number(arguments, &option_time_limit),
                             .optimum_limit = arguments_number(arguments, &option_optimum_limit),
                             .seed = arguments_integer(arguments, &option_seed),
                             .repeats = (int32_t)arguments_integer(arguments, &option_repeat),
                             .width = (size_t)arguments_integer(arguments, &option_jobs),
                             .at_least = arguments_has(arguments, &floors),
                             .sizes_only = arguments_has(arguments, &option_sizes_only),
                             .quiet = arguments_has(arguments, &option_quiet)};
  for (size_t i = 0; i < arguments->given.count; i++) {
    for (Factor factor = 0; factor < FACTOR_COUNT; factor++) {
      const char *name =
          factor == FACTOR_QUESTION ? request_question_name(&request) : factor_name(factor);
      if (strcmp(arguments->given.at[i].option->name, name) == 0) {
        command_line_add(&request.lists[factor], arguments->given.at[i].value);
      }
    }
  }
  if (arguments_has(arguments, &option_no_presolve)) {
    command_line_add(&request.lists[FACTOR_PRESOLVE], "off");
  }
  read_run_options(arguments, &request);
  return request;
}

static void request_free(CampaignRequest *request) {
  for (Factor factor = 0; factor < FACTOR_COUNT; factor++) {
    command_line_free(&request->lists[factor]);
  }
  command_line_free(&request->run_options);
  memory_free(request->name_suffix);
}

// Audits the whole file, so that a resumed campaign still fails for an earlier contradiction.
static bool conclude(const Campaign *campaign, Journal *journal, Error *error) {
  Study study;
  study_init(&study);
  bool sound = journal_read(journal, &study.reader, error);
  if (sound && study.contest_count > 0 && (sound = study_finish(&study, error))) {
    Report report = report_of(&study, (ReportOptions){.clock = MEASURE_WALL});
    if (campaign->shard_count <= 1 && !journal->echoes && !interrupt_received()) {
      report_format_at(0)->write(&report, stdout);
      fflush(stdout);
    }
    sound = report_is_consistent(&report, error);
    report_free(&report);
  }
  study_free(&study);
  return sound;
}

static ExitCode run_bench(const Arguments *arguments, Error *error) {
  PuzzleReader reader;
  if (!check_options(arguments, error) || !input_reader_init(&reader, arguments, error)) {
    return exit_for(error);
  }
  CampaignRequest request = request_from(arguments, &reader);
  Campaign campaign = {0};
  Journal journal = {0};
  bool done =
      campaign_init(&campaign, &request, error) &&
      journal_open(&journal, arguments_text(arguments, &option_output), campaign.shard, error);
  if (done) {
    if (!arguments_has(arguments, &option_quiet)) {
      campaign_describe(&campaign, stderr);
    }
    interrupt_catch();
    done = campaign_run(&campaign, &journal, error) && conclude(&campaign, &journal, error);
  }
  journal_close(&journal);
  campaign_free(&campaign);
  request_free(&request);
  puzzle_reader_free(&reader);
  if (done && interrupt_received()) {
    fputs("gridc: interrupted; with -o, the same command resumes\n", stderr);
    return EXIT_UNPROVEN;
  }
  return done ? EXIT_OK : exit_for(error);
}

const Command bench_command = {
    .name = "bench",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .output_use = OUTPUT_APPENDS,
    .summary = "compare encodings and solvers on files and folders of puzzles",
    .details = "Runs every combination of the comma lists that applies, each run in a process of "
               "its own, and prints their ranking. With -o, each run is appended to that file as "
               "a line of JSON, and the same command resumes where it was stopped. `gridc list` "
               "shows the names. Exits with 5 if runs contradict each other.",
    .example = "gridc bench instances/nullifier --backend all --card all -o results.jsonl",
    .option_groups =
        OPTION_GROUPS(matrix_options,
                      OPTIONS(&option_time_limit, &option_memory_limit, &option_gap,
                              &option_run_threads, &option_seed, &option_repeat, &option_jobs,
                              &option_shard, &option_optimum_limit, &option_output, &option_quiet),
                      puzzle_options),
    .run = run_bench,
};
