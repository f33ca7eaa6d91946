#include "cli/options.h"

#include "driver/proof/folder.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <string.h>

DEFINE_NAME_AT(puzzle_name_at, frontend_at)

// clang-format off
#define FLAG(flag, text) {.name = (flag), .kind = OPTION_FLAG, .help = (text)}
#define VALUED(option, option_kind, value, ...) \
  {.name = (option), .kind = (option_kind), .value_name = (value), __VA_ARGS__}
// clang-format on
#define CHOICE(option, names, text)                                                                \
  VALUED(option, OPTION_TEXT, "NAME", .choice = (names), .help = (text))

const Option option_puzzle =
    CHOICE("puzzle", puzzle_name_at, "the kind of puzzle, if its content should not decide");

const Option option_backend = CHOICE("backend", backend_name_at, "what solves it");
const Option option_solver =
    VALUED("solver", OPTION_TEXT, "COMMAND",
           .help = "an external solver: a name from `gridc list`, or a command line with {model} "
                   "and perhaps {answer} and {seed}");
const Option option_encoding =
    CHOICE("encoding", encoding_name_at,
           "how the problem becomes a model; `gridc list` sorts them by puzzle");
const Option option_card = CHOICE("card", card_name_at, "the at-most-k encoding");
const Option option_amo = CHOICE("amo", amo_name_at, "the at-most-one encoding");
const Option option_search = CHOICE("search", search_name_at, "how PicoSAT optimises");
const Option option_no_presolve =
    FLAG("no-presolve", "use the textbook model, with nothing removed or added");
const Option option_assist = VALUED("assist", OPTION_TEXT, "LEVEL", .choice = assist_name_at,
                                    .help = "native help for a solver");
const Option option_at_most =
    VALUED("at-most", OPTION_TEXT, "K",
           .help = "ask only for an answer of at most K: a number, opt or opt-1");
const Option option_at_least =
    VALUED("at-least", OPTION_TEXT, "K",
           .help = "the same for a model that maximises: a number, opt or opt+1");
const Option option_format = CHOICE("format", format_name_at, "the model's file format");

const Option option_time_limit = VALUED("time-limit", OPTION_NUMBER, "SECONDS", .fallback = "60",
                                        .most = 1e9, .help = "wall clock time; 0 is no limit");
const Option option_gap = VALUED("gap", OPTION_NUMBER, "PERCENT", .most = 100,
                                 .help = "stop once the answer is proven this close to the best");
const Option option_memory_limit =
    VALUED("memory-limit", OPTION_INTEGER, "MB", .least = 1, .most = 1e9,
           .help = "a hard limit on memory; without it, methods plan for 4096");
const Option option_threads = VALUED("threads", OPTION_INTEGER, "N", .least = 1, .most = 1024,
                                     .help = "how many cores to use, if not all");
const Option option_seed = VALUED("seed", OPTION_INTEGER, "N", .fallback = "1", .most = 0x1p53 - 1,
                                  .help = "the seed of all random choices");

const Option option_output =
    VALUED("output", OPTION_OUTPUT, "FILE", .letter = 'o', .help = "write to this file");
const Option option_proof =
    VALUED("proof", OPTION_OUTPUT_FOLDER, "DIR", .file_in_folder = proof_file_name,
           .is_usable = proof_folder_is_usable,
           .help = "the folder for the evidence that no better answer exists");
const Option option_json = FLAG("json", "print one JSON object as the result");
const Option option_quiet = {
    .name = "quiet", .letter = 'q', .help = "print no summary, warnings or progress"};
const Option option_verbose = {
    .name = "verbose", .letter = 'v', .help = "add each stage's sizes and times to the summary"};
const Option option_host =
    VALUED("host", OPTION_TEXT, "HOST", .fallback = "127.0.0.1", .help = "the service's address");
const Option option_record =
    VALUED("record", OPTION_OUTPUT, "FILE", .help = "keep a record of the game in this file");

const Option *const puzzle_options[] = {&option_puzzle, NULL};
const Option *const model_options[] = {&option_encoding,    &option_card,   &option_amo,
                                       &option_no_presolve, &option_assist, NULL};
const Option *const report_options[] = {&option_json, &option_quiet, &option_verbose, NULL};

bool find_frontend(const char *name, const Frontend **frontend, Error *error) {
  const Choices names = choices_of(puzzle_name_at);
  size_t index;
  const bool found = choices_find(&names, "puzzle", name, &index, error);
  *frontend = frontend_at(index);
  return found;
}

bool settings_from_arguments(const Arguments *arguments, Settings *settings, Error *error) {
  *settings = settings_default();
  settings->backend = arguments_text(arguments, &option_backend);
  settings->solver = arguments_text(arguments, &option_solver);
  settings->encoding = arguments_text(arguments, &option_encoding);
  settings->card = arguments_text(arguments, &option_card);
  settings->amo = arguments_text(arguments, &option_amo);
  settings->search = arguments_text(arguments, &option_search);
  settings->format = arguments_text(arguments, &option_format);
  settings->presolve = !arguments_has(arguments, &option_no_presolve);
  settings->time_limit = arguments_number(arguments, &option_time_limit);
  settings->gap = arguments_number(arguments, &option_gap) / 100;
  settings->seed = (uint64_t)arguments_integer(arguments, &option_seed);
  if (arguments_has(arguments, &option_memory_limit)) {
    settings->memory_limit = arguments_integer(arguments, &option_memory_limit) << 20;
    settings->caps_memory = true;
  }
  if (arguments_has(arguments, &option_threads)) {
    settings->threads = (int32_t)arguments_integer(arguments, &option_threads);
  }
  const char *assist = arguments_text(arguments, &option_assist);
  const char *at_most = arguments_text(arguments, &option_at_most);
  const char *at_least = arguments_text(arguments, &option_at_least);
  if (at_most && at_least) {
    return FAIL(error, ERROR_INPUT, "--at-most and --at-least exclude each other");
  }
  return (!assist || settings_set_assist(settings, assist, error)) &&
         (!at_most || settings_set_question(settings, false, at_most, error)) &&
         (!at_least || settings_set_question(settings, true, at_least, error));
}

typedef struct {
  Work work;
  const Arguments *arguments;
  ExitCode (*run)(const Arguments *arguments, Error *error);
  ExitCode code;
} LimitedRun;

static bool run_limited(Work *work, Error *error) {
  LimitedRun *limited = CONTAINER_OF(work, LimitedRun, work);
  limited->code = limited->run(limited->arguments, error);
  return true;
}

ExitCode run_within_memory_limit(ExitCode (*run)(const Arguments *arguments, Error *error),
                                 const Arguments *arguments, double allowance, Error *error) {
  if (!arguments_has(arguments, &option_memory_limit)) {
    return run(arguments, error);
  }
#ifdef __GLIBC__
  // Otherwise the allocator keeps what has been freed, and apart for each thread.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
  mallopt(M_ARENA_MAX, 1);
#endif
  const int64_t bytes = arguments_integer(arguments, &option_memory_limit) << 20;
  MemoryScope *scope = memory_scope_new((int64_t)((double)bytes * allowance));
  LimitedRun limited = {{run_limited}, arguments, run, EXIT_FAILED};
  memory_scope_run(scope, &limited.work, error);
  memory_scope_free(scope);
  return limited.code;
}
