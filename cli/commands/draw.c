#include "base/output.h"
#include "cli/input.h"
#include "cli/options.h"
#include "play/saws/replay.h"

#include <string.h>

static bool draw_replay(const Arguments *arguments, const char *path, Error *error) {
  if (arguments->operand_count > 1) {
    return FAIL(error, ERROR_INPUT,
                "an HTML replay is drawn from one recorded match, with no answer");
  }
  Source record = {0};
  Output output;
  const bool drawn = input_read(&record, arguments_operand(arguments, 0), error) &&
                     output_open(&output, path, error) &&
                     output_close(&output, replay_write_html(&record, output.stream, error), error);
  source_free(&record);
  return drawn;
}

// An answer that breaks the rules is still drawn, since the picture shows why.
static bool load_answer(const Arguments *arguments, const Puzzle *puzzle, AnswerFile *file,
                        Error *error) {
  Source source;
  const bool read = input_read(&source, arguments->operands[1], error) &&
                    input_parse_answer(arguments, puzzle, &source, file, error);
  source_free(&source);
  Error fault;
  if (read && file->kind == ANSWER_GIVEN && !arguments_has(arguments, &option_quiet) &&
      !puzzle->frontend->check(puzzle, &file->answer, &fault)) {
    fprintf(stderr, "gridc: warning: the answer is invalid: %s\n", fault.message);
  }
  return read;
}

static bool draw_puzzle(const Arguments *arguments, const Puzzle *puzzle, const char *path,
                        Error *error) {
  if (!puzzle->frontend->draw) {
    return FAIL(error, ERROR_INPUT, "a %s puzzle has no picture", puzzle->frontend->name);
  }
  const PictureFormat format = path_has_extension(path, "png") ? PICTURE_PNG : PICTURE_SVG;
  AnswerFile file = {.kind = ANSWER_NONE_EXISTS};
  if (arguments->operand_count > 1 && !load_answer(arguments, puzzle, &file, error)) {
    return false;
  }
  const Answer *shown = file.kind == ANSWER_GIVEN ? &file.answer : NULL;
  Output output;
  const bool drawn =
      output_open(&output, path, error) &&
      output_close(&output, puzzle->frontend->draw(puzzle, shown, format, output.stream, error),
                   error);
  vec_free(&file.answer);
  return drawn;
}

static bool draw(const Arguments *arguments, Error *error) {
  const char *given = arguments_text(arguments, &option_output), *path = given ? given : "-";
  if (path_has_extension(path, "html") || path_has_extension(path, "htm")) {
    return draw_replay(arguments, path, error);
  }
  if (span_size(path_extension(path)) > 0 && !path_has_extension(path, "svg") &&
      !path_has_extension(path, "png")) {
    return FAIL(error, ERROR_INPUT, "%s: a picture's name ends in .svg, .png or .html", path);
  }
  Puzzle *puzzle = input_load_puzzle(arguments, error);
  const bool drawn = puzzle && draw_puzzle(arguments, puzzle, path, error);
  puzzle_free(puzzle);
  return drawn;
}

static ExitCode run(const Arguments *arguments, Error *error) {
  return draw(arguments, error) ? EXIT_OK : exit_for(error);
}

const Command draw_command = {
    .name = "draw",
    .operands = "[FILE [ANSWER]]",
    .most_operands = 2,
    .summary = "draw a puzzle and its answer, or replay a recorded match",
    .details = "The name after -o chooses the kind: .svg, .png for a farm, or .html for a recorded "
               "match. Without -o it prints SVG.",
    .example = "gridc draw map.txt answer.txt -o map.svg",
    .option_groups = OPTION_GROUPS(OPTIONS(&option_output, &option_quiet), puzzle_options),
    .run = run,
};
