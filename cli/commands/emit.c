// gridc emit: a puzzle's model, as a file for another solver.
#include "driver/emit/emit.h"
#include "base/output.h"
#include "cli/input.h"
#include "cli/options.h"

#include <inttypes.h>

// Without --format, the extension of -o decides; without either, it is CNF.
static bool choose_format(const char *path, Settings *settings, Error *error) {
  if (settings->format) {
    return true;
  }
  const Span extension = path_extension(path ? path : "");
  const Format *format = span_size(extension) > 0 ? format_of_path(path) : format_named("cnf");
  if (!format) {
    return FAIL(error, ERROR_INPUT,
                "no format has the extension %s; name one with --format ('gridc list' shows them)",
                span_quote((Span){extension.begin - 1, extension.end}).text);
  }
  settings->format = format->name;
  return true;
}

static void summarise(const Puzzle *puzzle, const char *format, const EmitSummary *summary,
                      bool verbose) {
  const ModelSize *size = &summary->size;
  puzzle->frontend->describe(puzzle, stderr);
  fprintf(stderr, "\n%s: %" PRId64 " variable%s, %" PRId64 " %s%s", format, size->variables,
          PLURAL(size->variables), size->constraints,
          format_named(format)->model == MODEL_CNF ? "clause" : "row", PLURAL(size->constraints));
  if (summary->limit != COST_INFINITE) {
    fprintf(stderr, ", for an answer of at %s",
            scale_limit_text(&puzzle->scale, summary->limit).text);
  }
  if (summary->offset > 0) {
    fprintf(stderr, "; offset %" PRI_COST, summary->offset);
  }
  fputs(summary->refuted ? "; presolve shows that it has no solution\n" : "\n", stderr);
  if (verbose) {
    fprintf(stderr, "  %-10s %" PRId64 "\n", "literals", size->literals);
    for (int32_t i = 0; i < summary->stages.count; i++) {
      fprintf(stderr, "  %-10s %.3f s\n", summary->stages.entries[i].name,
              summary->stages.entries[i].value);
    }
  }
}

static bool emit_to(const Arguments *arguments, Puzzle *puzzle, const EmitRequest *request,
                    Error *error) {
  Output output;
  EmitSummary summary;
  if (!output_open(&output, arguments_text(arguments, &option_output), error) ||
      !output_close(&output, emit_model(puzzle, request, output.stream, &summary, error), error)) {
    return false;
  }
  if (!arguments_has(arguments, &option_quiet)) {
    summarise(puzzle, request->settings.format, &summary,
              arguments_has(arguments, &option_verbose));
  }
  return true;
}

static ExitCode emit(const Arguments *arguments, Error *error) {
  PuzzleReader reader;
  EmitRequest request;
  if (!emit_request_init(&request, &arguments->given, error) ||
      !choose_format(arguments_text(arguments, &option_output), &request.settings, error) ||
      !input_reader_init(&reader, arguments, error)) {
    return exit_for(error);
  }
  request.puzzle_options = &reader.options;
  Puzzle *puzzle = input_read_puzzle(arguments, &reader, arguments_operand(arguments, 0), error);
  const bool emitted = puzzle && emit_to(arguments, puzzle, &request, error);
  puzzle_free(puzzle);
  puzzle_reader_free(&reader);
  return emitted ? EXIT_OK : exit_for(error);
}

static ExitCode run_emit(const Arguments *arguments, Error *error) {
  return run_within_memory_limit(emit, arguments, 1, error);
}

const Command emit_command = {
    .name = "emit",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "write a puzzle's model for another solver",
    .details = "The format follows the extension of -o, and is otherwise cnf, which needs "
               "--at-most unless the puzzle has a bound of its own. Comments at the top let "
               "'gridc decode' turn the solver's output into an answer. With --no-presolve the "
               "model is the textbook one, to read and edit. --time-limit and --threads apply to "
               "finding the optimum for --at-most opt and opt-1.",
    .example = "gridc emit map.txt --at-most 21 -o map.cnf",
    .option_groups = OPTION_GROUPS(OPTIONS(&option_output), emit_options, puzzle_options,
                                   OPTIONS(&option_quiet, &option_verbose)),
    .run = run_emit,
};
