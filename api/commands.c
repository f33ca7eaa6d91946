// The library's solve, emit, decode and check. Their memory goes with the next result.
#include "api/handle.h"

#include "driver/emit/decode.h"

#include <math.h>

static void keep_notes(gridc_solver *solver, const Notes *notes) {
  Capture text;
  capture_open(&text);
  notes_print(notes, text.stream);
  capture_close(&text);
  solver->outcome.warnings = text.text;
}

typedef struct {
  Watcher watcher;
  const gridc_solver *solver;
} ProgressRelay;

static double figure_of(const Puzzle *puzzle, Cost cost) {
  return cost == COST_INFINITE ? NAN : decimal_to_double(scale_objective(&puzzle->scale, cost));
}

static void relay_progress(Watcher *watcher, double seconds, Cost lower, Cost upper) {
  const gridc_solver *solver = CONTAINER_OF(watcher, ProgressRelay, watcher)->solver;
  solver->progress(solver->progress_context, seconds, figure_of(solver->puzzle, lower),
                   figure_of(solver->puzzle, upper));
}

static ExitCode solve(Call *call, gridc_solver *solver) {
  (void)call;
  const GivenOptions options = handle_options(solver, solve_options);
  CallOutcome *outcome = &solver->outcome;
  SolveRequest request;
  if (!handle_has_puzzle(solver) ||
      !solve_request_init(&request, &options, solver->puzzle, &solver->error)) {
    return exit_for(&solver->error);
  }
  if (request.settings.initial) {
    keep_notes(solver, &request.initial.notes);
  }
  const Deadline deadline = deadline_in(request.settings.time_limit, &solver->interruption);
  ProgressRelay relay = {{.progress = solver->progress ? relay_progress : NULL}, solver};
  outcome->has_result = solve_puzzle(solver->puzzle, &request.settings, &deadline, &relay.watcher,
                                     &outcome->result, &solver->error);
  if (!outcome->has_result) {
    return exit_for(&solver->error);
  }
  const ExitCode code = result_exit_code(&outcome->result, &solver->error);
  return solve_request_prove(&request, &outcome->result, &deadline, NULL, code, &solver->error);
}

int gridc_solve(gridc_solver *solver) {
  const int code = handle_call_afresh(solver, LIFE_OF_RESULT, &(Call){solve});
  solver->interruption.cancelled = false;
  return code;
}

static ExitCode emit(Call *call, gridc_solver *solver) {
  (void)call;
  const GivenOptions options = handle_options(solver, emit_options);
  EmitRequest request;
  if (!handle_has_puzzle(solver) || !emit_request_init(&request, &options, &solver->error)) {
    return exit_for(&solver->error);
  }
  request.puzzle_options = &solver->reader.options;
  request.settings.format = request.settings.format ? request.settings.format : "cnf";
  Capture model;
  capture_open(&model);
  if (!emit_model(solver->puzzle, &request, model.stream, &(EmitSummary){0}, &solver->error)) {
    return exit_for(&solver->error);
  }
  capture_close(&model);
  solver->outcome.output = model;
  return EXIT_OK;
}

int gridc_emit(gridc_solver *solver) {
  return handle_call_afresh(solver, LIFE_OF_RESULT, &(Call){emit});
}

typedef struct {
  Call call;
  const void *model, *answer;
  size_t model_size, answer_size;
} AnswerCall;

static ExitCode decode(Call *call, gridc_solver *solver) {
  const AnswerCall *files = CONTAINER_OF(call, AnswerCall, call);
  Error *error = &solver->error;
  Source model, answer;
  Decoded decoded;
  if (!source_take_file(&model, "model", files->model, files->model_size, error) ||
      !source_take_file(&answer, "answer", files->answer, files->answer_size, error) ||
      !decode_answer(&model, &answer, &decoded, error)) {
    return exit_for(error);
  }
  source_free(&model);
  source_free(&answer);
  solver->reader = (PuzzleReader){.options = decoded.options};
  solver->puzzle = decoded.puzzle;
  solver->outcome = (CallOutcome){true, decoded.result, .warnings = decoded.warnings};
  return result_exit_code(&decoded.result, error);
}

int gridc_decode(gridc_solver *solver, const void *model, size_t model_size, const void *answer,
                 size_t answer_size) {
  AnswerCall files = {{decode}, model, answer, model_size, answer_size};
  return handle_call_afresh(solver, LIFE_OF_PUZZLE, &files.call);
}

static ExitCode check(Call *call, gridc_solver *solver) {
  const AnswerCall *file = CONTAINER_OF(call, AnswerCall, call);
  const GivenOptions options = handle_options(
      solver, OPTIONS(&option_at_most, &option_at_least, &option_time_limit, &option_proof));
  Error *error = &solver->error;
  Settings settings;
  Source answer;
  AnswerVerdict verdict;
  if (!handle_has_puzzle(solver) || !settings_from_options(&options, &settings, error) ||
      !source_take_file(&answer, "answer", file->answer, file->answer_size, error) ||
      !check_answer_file(solver->puzzle, settings, &answer, given_text(&options, &option_proof),
                         &verdict, error)) {
    return exit_for(error);
  }
  keep_notes(solver, &verdict.notes);
  Capture json;
  capture_open(&json);
  verdict_write_json(&verdict, solver->puzzle, json.stream);
  capture_close(&json);
  solver->outcome.json_text = json.text;
  return verdict.fault.kind == ERROR_NONE ? EXIT_OK : EXIT_NO;
}

int gridc_check(gridc_solver *solver, const void *answer, size_t size) {
  AnswerCall file = {{check}, .answer = answer, .answer_size = size};
  return handle_call_afresh(solver, LIFE_OF_RESULT, &file.call);
}
