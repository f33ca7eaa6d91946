#include "api/request.h"

#include "driver/proof/proof.h"

static bool add_given(PuzzleOptions *options, const GivenOption *given, Error *error) {
  if (!given->is_content) {
    return puzzle_options_load(options, given->option, given->value, error);
  }
  Source file;
  if (!source_take_file(&file, given->option->name, given->value, given->size, error)) {
    return false;
  }
  const bool is_text = !file.binary || FAIL_AT(&file, file.bytes, error, "this is not text");
  if (is_text) {
    puzzle_options_add(options, given->option, file.bytes, file.name);
  }
  source_free(&file);
  return is_text;
}

bool puzzle_reader_init(PuzzleReader *reader, const GivenOptions *given, Error *error) {
  *reader = (PuzzleReader){.bounded = given_find(given, &option_at_most)};
  const char *name = given_text(given, &option_puzzle);
  bool fine = !name || find_frontend(name, &reader->frontend, error);
  const Option *option;
  for (size_t i = 0; given->count > 0 && (option = frontend_option_at(i)); i++) {
    for (const GivenOption *at = given->at; fine && at < given->at + given->count; at++) {
      if (at->option == option && (option->repeats || at == given_find(given, option))) {
        fine = add_given(&reader->options, at, error);
      }
    }
  }
  if (!fine) {
    puzzle_reader_free(reader);
  }
  return fine;
}

void puzzle_reader_free(PuzzleReader *reader) {
  puzzle_options_free(&reader->options);
}

Puzzle *puzzle_reader_parse(PuzzleReader *reader, const Source *source, Error *error) {
  const Frontend *frontend =
      reader->frontend ? reader->frontend : frontend_recognise(source, &reader->options, error);
  if (!frontend) {
    return NULL;
  }
  const PuzzleOption *implied = &frontend->implied_by_bound;
  const Option *option = implied->name ? frontend_option_named(frontend, implied->name) : NULL;
  if (reader->bounded && option && !puzzle_options_text(&reader->options, option)) {
    puzzle_options_add(&reader->options, option, implied->value, NULL);
  }
  return puzzle_parse(frontend, source, &reader->options, error);
}

static bool read_initial(SolveRequest *request, const GivenOption *given, Error *error) {
  Source source = {0};
  const bool read =
      (given->is_content ? source_take_file(&source, "initial", given->value, given->size, error)
                         : source_read(&source, given->value, error)) &&
      answer_file_read(&request->initial, request->puzzle, &source, error) &&
      answer_file_check(&request->initial, request->puzzle, source.name, error);
  source_free(&source);
  request->settings.initial = &request->initial.answer;
  if (!read) {
    error->kind = error->kind == ERROR_INVALID ? ERROR_INPUT : error->kind;
    solve_request_free(request);
  }
  return read;
}

bool solve_request_init(SolveRequest *request, const GivenOptions *given, const Puzzle *puzzle,
                        Error *error) {
  *request = (SolveRequest){puzzle, .proof_folder = given_text(given, &option_proof)};
  const GivenOption *initial = given_find(given, &option_initial);
  return settings_from_options(given, &request->settings, error) &&
         (!request->proof_folder || option_proof.is_usable(request->proof_folder, error)) &&
         (!initial || read_initial(request, initial, error));
}

void solve_request_free(SolveRequest *request) {
  vec_free(&request->initial.answer);
}

bool solve_request_has_claim(const SolveRequest *request, const Result *result) {
  return request->proof_folder && result->status != STATUS_FEASIBLE &&
         result->status != STATUS_UNKNOWN;
}

ExitCode solve_request_prove(const SolveRequest *request, const Result *result,
                             const Deadline *deadline, void (*overdue)(void), ExitCode code,
                             Error *error) {
  if (code == EXIT_FAILED || !solve_request_has_claim(request, result)) {
    return code;
  }
  bool timed_out = false;
  if (!proof_write(request->proof_folder, request->puzzle, &request->settings, result, deadline,
                   overdue, &timed_out, error)) {
    return exit_for(error);
  }
  if (timed_out) {
    error_set(error, ERROR_FAILURE, PROOF_IS_LATE);
  }
  return timed_out ? EXIT_UNPROVEN : code;
}

bool emit_request_init(EmitRequest *request, const GivenOptions *given, Error *error) {
  *request = (EmitRequest){.shuffle = given_find(given, &option_shuffle),
                           .comments = !given_find(given, &option_no_comments),
                           .body_comments = !given_find(given, &option_no_body_comments)};
  return settings_from_options(given, &request->settings, error);
}
