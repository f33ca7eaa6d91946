#include "base/output.h"
#include "cli/options.h"

static const Option option_size = {
    .name = "size", .kind = OPTION_TEXT, .value_name = "WxH", .help = "the width and height"};
static const Option option_density = {
    .name = "density",
    .kind = OPTION_NUMBER,
    .value_name = "D",
    .most = 1,
    .help = "from 0 to 1: the share of cells with an emitter, or of open passages"};
static const Option option_crossing = {.name = "crossing",
                                       .kind = OPTION_INTEGER,
                                       .value_name = "N",
                                       .most = 1e6,
                                       .help = "centaur: the size of the hidden cut"};
static const Option option_tick = {.name = "tick",
                                   .kind = OPTION_INTEGER,
                                   .value_name = "T",
                                   .most = 1e9,
                                   .help = "saws: how far the match has come"};

static bool read_size(const char *text, GenerateOptions *options, Error *error) {
  Span rest = span_of(text);
  int64_t width, height;
  if (!span_take_integer(&rest, &width) || !span_take_text(&rest, "x") ||
      !span_take_integer(&rest, &height) || span_size(rest) > 0 || MIN(width, height) < 1 ||
      MAX(width, height) > INT32_MAX) {
    return FAIL(error, ERROR_INPUT, "--size takes a width and a height, such as 40x25, not %s",
                span_quote(span_of(text)).text);
  }
  options->width = (int32_t)width;
  options->height = (int32_t)height;
  return true;
}

static double number_or_none(const Arguments *arguments, const Option *option) {
  return arguments_has(arguments, option) ? arguments_number(arguments, option) : -1;
}

static bool draw_generated(const Frontend *frontend, const GenerateOptions *options,
                           PictureFormat format, FILE *out, Error *error) {
  Capture text;
  capture_open(&text);
  const bool made = frontend->generate(options, text.stream, error);
  capture_close(&text);
  Source source = source_from_bytes("the new puzzle", text.text, text.size);
  Puzzle *puzzle = made ? puzzle_parse(frontend, &source, &(PuzzleOptions){0}, error) : NULL;
  const bool drawn = puzzle && frontend->draw(puzzle, NULL, format, out, error);
  puzzle_free(puzzle);
  source_free(&source);
  memory_free(text.text);
  return drawn;
}

// As a picture if the file is named like one.
static bool write_puzzle(const Frontend *frontend, const GenerateOptions *options,
                         const Output *output, Error *error) {
  const bool png = path_has_extension(output->name, "png");
  if (frontend->draw && (png || path_has_extension(output->name, "svg"))) {
    return draw_generated(frontend, options, png ? PICTURE_PNG : PICTURE_SVG, output->stream,
                          error);
  }
  return frontend->generate(options, output->stream, error);
}

static bool generate(const Arguments *arguments, Error *error) {
  const Frontend *frontend;
  if (!find_frontend(arguments->operands[0], &frontend, error)) {
    return false;
  }
  if (!frontend->generate) {
    return FAIL(error, ERROR_INPUT, "there is no generator for %s puzzles", frontend->name);
  }
  GenerateOptions options = {.width = -1,
                             .height = -1,
                             .tick = (int32_t)number_or_none(arguments, &option_tick),
                             .crossing = (int32_t)number_or_none(arguments, &option_crossing),
                             .density = number_or_none(arguments, &option_density),
                             .seed = (uint64_t)arguments_integer(arguments, &option_seed)};
  const char *size = arguments_text(arguments, &option_size);
  Output output;
  return (!size || read_size(size, &options, error)) &&
         output_open(&output, arguments_text(arguments, &option_output), error) &&
         output_close(&output, write_puzzle(frontend, &options, &output, error), error);
}

static ExitCode run(const Arguments *arguments, Error *error) {
  return generate(arguments, error) ? EXIT_OK : exit_for(error);
}

const Command gen_command = {
    .name = "gen",
    .operands = "PUZZLE",
    .least_operands = 1,
    .most_operands = 1,
    .operands_are_names = true,
    .summary = "make a random puzzle",
    .details = "PUZZLE is nullifier, centaur or saws. The same options and seed give the same "
               "bytes. A file named .png or .svg gets a picture.",
    .example = "gridc gen nullifier --size 40x40 --density 0.35 --seed 7 -o map.txt",
    .option_groups =
        OPTION_GROUPS(OPTIONS(&option_size, &option_density, &option_crossing, &option_tick,
                              &option_seed, &option_output, &option_quiet)),
    .run = run,
};
