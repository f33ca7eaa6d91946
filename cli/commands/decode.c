// gridc decode: another solver's output, as the puzzle's answer.
#include "driver/emit/decode.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/show.h"

#include <string.h>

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
  const ExitCode code = done || (reports_fault && decoded.puzzle)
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
    .option_groups = OPTION_GROUPS(OPTIONS(&option_output), report_options),
    .run = run_decode,
};
