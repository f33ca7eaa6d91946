// gridc gen: writes a random puzzle, or a family of them for lists of sizes, seeds and the like.
#include "base/output.h"
#include "base/process.h"
#include "cli/options.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define FAMILY_MAX 100000

#define LISTED(option, value, ...)                                                                 \
  { .name = (option), .kind = OPTION_TEXT, .value_name = (value), __VA_ARGS__ }

static const Option option_size =
    LISTED("size", "WxH", .help = "the width and height, or a comma list of them");
static const Option option_density = LISTED(
    "density", "D", .most = 1,
    .help =
        "from 0 to 1: the share of cells with an emitter or mover, or of open passages; or a list");
static const Option option_tick =
    LISTED("tick", "T", .most = 1e9, .help = "saws: how far the match has come; or a list");
static const Option option_seeds =
    LISTED("seed", "N", .fallback = "1", .most = 0x1p53 - 1,
           .help = "the seed of all random choices, or a list such as 1-5,9");
static const Option option_crossing = {.name = "crossing",
                                       .kind = OPTION_INTEGER,
                                       .value_name = "N",
                                       .most = 1e6,
                                       .help = "centaur: the size of the hidden cut"};

// The options that take lists, in the order of a file's name.
typedef enum { LIST_SIZE, LIST_DENSITY, LIST_TICK, LIST_SEED, LIST_COUNT } FamilyAxis;
static const Option *const listed[LIST_COUNT] = {&option_size, &option_density, &option_tick,
                                                 &option_seeds};

typedef struct {
  const Frontend *frontend;
  int32_t crossing;
  CommandLine values[LIST_COUNT]; // none where the option is not given
  size_t count;                   // of combinations
  bool has_list;
} PuzzleFamily;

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

static bool check_value(FamilyAxis axis, const char *value, Error *error) {
  Option single = *listed[axis];
  single.kind = axis == LIST_DENSITY ? OPTION_NUMBER : OPTION_INTEGER;
  return axis == LIST_SIZE ? read_size(value, &(GenerateOptions){0}, error)
                           : option_check(&single, value, error);
}

static bool refuse_family(Error *error) {
  return FAIL(error, ERROR_INPUT, "a family has at most %d puzzles", FAMILY_MAX);
}

// A value or, for whole numbers, a range such as 1-5.
static bool add_values(PuzzleFamily *family, FamilyAxis axis, char *item, Error *error) {
  char *dash = axis >= LIST_TICK && *item ? strchr(item + 1, '-') : NULL;
  if (!dash) {
    command_line_add(&family->values[axis], item);
    return check_value(axis, item, error);
  }
  *dash = '\0';
  family->has_list = true;
  if (!check_value(axis, item, error) || !check_value(axis, dash + 1, error)) {
    return false;
  }
  const int64_t first = strtoll(item, NULL, 10), last = strtoll(dash + 1, NULL, 10);
  if (last < first) {
    return FAIL(error, ERROR_INPUT, "--%s: the range %s-%s runs backwards", listed[axis]->name,
                item, dash + 1);
  }
  if (last - first + (int64_t)family->values[axis].count >= FAMILY_MAX) {
    return refuse_family(error);
  }
  for (int64_t number = first; number <= last; number++) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    command_line_add(&family->values[axis], text);
  }
  return true;
}

static bool read_list(PuzzleFamily *family, FamilyAxis axis, const char *list, Error *error) {
  bool read = true;
  while (read && list) {
    const char *comma = strchr(list, ',');
    const Span span = span_trim((Span){list, list + strcspn(list, ",")});
    char *item = text_format("%.*s", (int)span_size(span), span.begin);
    read = add_values(family, axis, item, error);
    memory_free(item);
    family->has_list |= comma != NULL;
    list = comma ? comma + 1 : NULL;
  }
  family->count *= MAX(family->values[axis].count, 1);
  return read && (family->count <= FAMILY_MAX || refuse_family(error));
}

// NULL where the option is not given. The seed changes fastest.
static const char *value_at(const PuzzleFamily *family, size_t member, FamilyAxis axis) {
  for (FamilyAxis later = axis + 1; later < LIST_COUNT; later++) {
    member /= MAX(family->values[later].count, 1);
  }
  const CommandLine *values = &family->values[axis];
  return values->count > 0 ? values->words[member % values->count] : NULL;
}

static GenerateOptions options_at(const PuzzleFamily *family, size_t member) {
  const char *size = value_at(family, member, LIST_SIZE);
  const char *density = value_at(family, member, LIST_DENSITY);
  const char *tick = value_at(family, member, LIST_TICK);
  GenerateOptions options = {.width = -1,
                             .height = -1,
                             .tick = tick ? (int32_t)strtol(tick, NULL, 10) : -1,
                             .crossing = family->crossing,
                             .density = density ? strtod(density, NULL) : -1,
                             .seed = strtoull(value_at(family, member, LIST_SEED), NULL, 10)};
  if (size) {
    read_size(size, &options, &(Error){0});
  }
  return options;
}

// Such as FOLDER/nullifier-10x10-density0.3-seed1.txt. Release with memory_free().
static char *path_at(const PuzzleFamily *family, size_t member, const char *folder) {
  const GenerateOptions options = options_at(family, member);
  Capture path;
  capture_open(&path);
  fprintf(path.stream, "%s/%s", folder, family->frontend->name);
  if (options.width >= 0) {
    fprintf(path.stream, "-%dx%d", options.width, options.height);
  }
  if (options.crossing >= 0) {
    fprintf(path.stream, "-crossing%d", options.crossing);
  }
  for (FamilyAxis axis = LIST_DENSITY; axis < LIST_COUNT; axis++) {
    if (value_at(family, member, axis)) {
      fprintf(path.stream, "-%s%s", listed[axis]->name, value_at(family, member, axis));
    }
  }
  fputs(".txt", path.stream);
  capture_close(&path);
  return path.text;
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

static bool write_member(const PuzzleFamily *family, size_t member, const char *path,
                         Error *error) {
  const GenerateOptions options = options_at(family, member);
  Output output;
  return output_open(&output, path, error) &&
         output_close(&output, write_puzzle(family->frontend, &options, &output, error), error);
}

// One seed of each kind is tried first, so that a value which the generator refuses leaves no half
// of a family.
static bool write_family(const PuzzleFamily *family, const char *folder, Error *error) {
  bool written = true;
  for (size_t i = 0; written && i < family->count; i += family->values[LIST_SEED].count) {
    written = write_member(family, i, "/dev/null", error);
  }
  written = written &&
            (mkdir(folder, 0777) == 0 || errno == EEXIST ||
             FAIL(error, ERROR_FAILURE, "cannot make the folder %s: %s", folder, strerror(errno)));
  for (size_t i = 0; written && i < family->count; i++) {
    char *path = path_at(family, i, folder);
    written = write_member(family, i, path, error);
    memory_free(path);
  }
  return written;
}

static bool generate(const Arguments *arguments, PuzzleFamily *family, Error *error) {
  if (!find_frontend(arguments->operands[0], &family->frontend, error)) {
    return false;
  }
  if (!family->frontend->generate) {
    return FAIL(error, ERROR_INPUT, "there is no generator for %s puzzles", family->frontend->name);
  }
  for (FamilyAxis axis = 0; axis < LIST_COUNT; axis++) {
    if (!read_list(family, axis, arguments_text(arguments, listed[axis]), error)) {
      return false;
    }
  }
  const char *path = arguments_text(arguments, &option_output);
  const bool is_named = path && strcmp(path, "-") != 0;
  struct stat about;
  const bool exists = is_named && stat(path, &about) == 0;
  const bool is_folder =
      exists ? S_ISDIR(about.st_mode) : is_named && path[strlen(path) - 1] == '/';
  if (!family->has_list && !is_folder) {
    return write_member(family, 0, path, error);
  }
  if (!is_named || (exists && !is_folder)) {
    return FAIL(error, ERROR_INPUT,
                "a list makes one file for each puzzle, so -o must name a folder");
  }
  return write_family(family, path, error);
}

static ExitCode run(const Arguments *arguments, Error *error) {
  PuzzleFamily family = {.crossing = arguments_has(arguments, &option_crossing)
                                         ? (int32_t)arguments_integer(arguments, &option_crossing)
                                         : -1,
                         .count = 1};
  const bool generated = generate(arguments, &family, error);
  for (FamilyAxis axis = 0; axis < LIST_COUNT; axis++) {
    command_line_free(&family.values[axis]);
  }
  return generated ? EXIT_OK : exit_for(error);
}

const Command gen_command = {
    .name = "gen",
    .operands = "PUZZLE",
    .least_operands = 1,
    .most_operands = 1,
    .operands_are_names = true,
    .output_use = OUTPUT_MAY_BE_FOLDER,
    .summary = "make a random puzzle, or a family of them",
    .details =
        "PUZZLE is nullifier, centaur, saws, fence or route. The same options and seed give "
        "the same bytes. A file named .png or .svg gets a picture. With lists, such as --size "
        "10x10,20x20 --seed 1-5, -o names a folder, which gets a file for each combination.",
    .example = "gridc gen nullifier --size 40x40 --density 0.35 --seed 7 -o map.txt",
    .option_groups =
        OPTION_GROUPS(OPTIONS(&option_size, &option_density, &option_crossing, &option_tick,
                              &option_seeds, &option_output, &option_quiet)),
    .run = run,
};
