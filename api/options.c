#include "api/options.h"

#include "driver/proof/folder.h"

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
                   "and perhaps {answer} and {seed}; NAME= before it names it");
const Option option_encode_with = VALUED(
    "encode-with", OPTION_TEXT, "COMMAND",
    .help =
        "your own encoder: a command line that turns {opb} into {cnf}; NAME= before it names it");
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

const Option option_proof =
    VALUED("proof", OPTION_OUTPUT_FOLDER, "DIR", .file_in_folder = proof_file_name,
           .is_usable = proof_folder_is_usable,
           .help = "the folder for the evidence that no better answer exists");

const Option option_solutions = {
    "solutions", .kind = OPTION_TEXT, .value_name = "N|all",
    .help = "print up to N optimal answers; 2 tests whether the answer is unique"};
const Option option_count = {"count", .kind = OPTION_FLAG, .help = "count the optimal answers"};
const Option option_initial = {"initial", .kind = OPTION_PATH, .value_name = "ANSWER",
                               .help = "begin from this answer"};

const Option option_shuffle = {"shuffle", .kind = OPTION_FLAG,
                               .help = "permute variables and constraints by the seed"};
const Option option_no_comments = {"no-comments", .kind = OPTION_FLAG,
                                   .help = "leave out the header, which decode needs"};
const Option option_no_body_comments = {"no-body-comments", .kind = OPTION_FLAG,
                                        .help = "keep the header, and write no comment after it"};

const Option *const puzzle_options[] = {&option_puzzle, NULL};

#define MODEL_OPTIONS                                                                              \
  &option_encoding, &option_card, &option_amo, &option_no_presolve, &option_assist
#define QUESTION_OPTIONS &option_at_most, &option_at_least

const Option *const model_options[] = {MODEL_OPTIONS, NULL};
const Option *const solve_options[] = {&option_backend,
                                       &option_solver,
                                       &option_encode_with,
                                       &option_format,
                                       &option_search,
                                       MODEL_OPTIONS,
                                       &option_solutions,
                                       &option_count,
                                       &option_initial,
                                       QUESTION_OPTIONS,
                                       &option_gap,
                                       &option_time_limit,
                                       &option_memory_limit,
                                       &option_threads,
                                       &option_seed,
                                       &option_proof,
                                       NULL};
const Option *const emit_options[] = {&option_format,
                                      QUESTION_OPTIONS,
                                      &option_shuffle,
                                      &option_no_comments,
                                      &option_no_body_comments,
                                      MODEL_OPTIONS,
                                      &option_seed,
                                      &option_time_limit,
                                      &option_threads,
                                      &option_memory_limit,
                                      NULL};

bool find_frontend(const char *name, const Frontend **frontend, Error *error) {
  const Choices names = choices_of(puzzle_name_at);
  size_t index;
  const bool found = choices_find(&names, "puzzle", name, &index, error);
  *frontend = frontend_at(index);
  return found;
}

bool settings_from_options(const GivenOptions *given, Settings *settings, Error *error) {
  *settings = settings_default();
  settings->backend = given_text(given, &option_backend);
  settings->solver = given_text(given, &option_solver);
  settings->encode_with = given_text(given, &option_encode_with);
  settings->encoding = given_text(given, &option_encoding);
  settings->card = given_text(given, &option_card);
  settings->amo = given_text(given, &option_amo);
  settings->search = given_text(given, &option_search);
  settings->format = given_text(given, &option_format);
  settings->presolve = !given_find(given, &option_no_presolve);
  settings->time_limit = given_number(given, &option_time_limit);
  settings->gap = given_number(given, &option_gap) / 100;
  settings->seed = (uint64_t)given_integer(given, &option_seed);
  if (given_find(given, &option_memory_limit)) {
    settings->memory_limit = given_integer(given, &option_memory_limit) << 20;
    settings->caps_memory = true;
  }
  if (given_find(given, &option_threads)) {
    settings->threads = (int32_t)given_integer(given, &option_threads);
  }
  settings->count = given_find(given, &option_count);
  const char *solutions = given_text(given, &option_solutions);
  const char *assist = given_text(given, &option_assist);
  const char *at_most = given_text(given, &option_at_most);
  const char *at_least = given_text(given, &option_at_least);
  if (at_most && at_least) {
    return FAIL(error, ERROR_INPUT, "--at-most and --at-least exclude each other");
  }
  return (!solutions || settings_set_solutions(settings, solutions, error)) &&
         (!assist || settings_set_assist(settings, assist, error)) &&
         (!at_most || settings_set_question(settings, false, at_most, error)) &&
         (!at_least || settings_set_question(settings, true, at_least, error));
}
