// gridc decode: another solver's output, as the puzzle's answer.
#include "driver/emit/decode.h"
#include "base/output.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/show.h"

#include <string.h>

static const Option option_show_invalid = {
    "show-invalid", .kind = OPTION_FLAG,
    .help = "print an answer that breaks the rules, marked as such"};

// It has a key of its own, so that no script takes it for a valid answer.
static void print_refused_json(const Decoded *decoded, FILE *out) {
  Capture text;
  capture_open(&text);
  result_write_json(&decoded->result, decoded->puzzle, text.stream);
  capture_close(&text);
  json_t *result = json_loads(text.text, 0, NULL), *refused = json_object();
  memory_free(text.text);
  decoded->puzzle->frontend->to_json(decoded->puzzle, &decoded->refused, refused);
  json_object_set_new(result, "invalid", refused);
  show_json(result, out);
}

static ExitCode show_refused(const Arguments *arguments, const Decoded *decoded, Error *error) {
  Output output;
  if (!output_open(&output, arguments_text(arguments, &option_output), error)) {
    return exit_for(error);
  }
  if (arguments_has(arguments, &option_json)) {
    print_refused_json(decoded, output.stream);
  } else {
    fputs(decoded->refused_obeys_rules ? "INVALID: this answer obeys the rules, but does not fit "
                                         "the model or the solver's claim\n"
                                       : "INVALID: this answer breaks the rules\n",
          output.stream);
    decoded->puzzle->frontend->print(decoded->puzzle, &decoded->refused,
                                     output_has_colour(output.stream), output.stream);
  }
  output_close(&output, true, error);
  return exit_for(error);
}

static ExitCode decode_and_show(const Arguments *arguments, const Source *model,
                                const Source *answer, Error *error) {
  Decoded decoded;
  const bool done = decode_answer(model, answer, &decoded, error);
  Span warnings = span_of(arguments_has(arguments, &option_quiet) ? "" : decoded.warnings), line;
  while (span_take_line(&warnings, &line)) {
    fprintf(stderr, "gridc: warning: %.*s\n", (int)span_size(line), line.begin);
  }
  const bool reports_fault =
      !done && error->kind == ERROR_INVALID && arguments_has(arguments, &option_json);
  if (reports_fault) {
    result_free(&decoded.result);
    decoded.result =
        (Result){.lower_bound = COST_INFINITE, .at_most = COST_INFINITE, .failure = *error};
  }
  const ExitCode code = decoded.has_refused && arguments_has(arguments, &option_show_invalid)
                            ? show_refused(arguments, &decoded, error)
                        : done || (reports_fault && decoded.puzzle)
                            ? show_result(arguments, decoded.puzzle, &decoded.result, error)
                            : exit_for(error);
  decoded_free(&decoded);
  return code;
}

static ExitCode run_decode(const Arguments *arguments, Error *error) {
  const char *model_path = arguments_operand(arguments, 0);
  const char *answer_path = arguments_operand(arguments, 1);
  if (strcmp(model_path, "-") == 0 && strcmp(answer_path, "-") == 0) {
    error_set(error, ERROR_INPUT, "the model and the answer cannot both be standard input");
    return exit_for(error);
  }
  Source model = {0}, answer = {0};
  const bool read =
      input_read(&model, model_path, error) && input_read(&answer, answer_path, error);
  const ExitCode code = read ? decode_and_show(arguments, &model, &answer, error) : exit_for(error);
  source_free(&answer);
  source_free(&model);
  return code;
}

const Command decode_command = {
    .name = "decode",
    .operands = "MODEL [ANSWER]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "turn another solver's output into the puzzle's answer, checked",
    .details = "MODEL comes from 'gridc emit' and may have been edited. ANSWER is the output of a "
               "SAT, MaxSAT or pseudo-Boolean solver or of lp_solve, lines of NAME VALUE, or the "
               "solution file of minisat, glpsol (-w "
               "or -o), cbc, highs or scip. A solution is checked against the model and the "
               "puzzle's rules; that it is best, or that there is none, is the solver's word.",
    .example = "picosat map.cnf | gridc decode map.cnf",
    .option_groups = OPTION_GROUPS(OPTIONS(&option_output, &option_show_invalid), report_options),
    .run = run_decode,
};
