// The frontend's table: each entry hands on to the file that does the job.
#include "frontends/centaur/centaur.h"

#include "frontends/centaur/block.h"
#include "frontends/centaur/generate.h"
#include "frontends/centaur/lower.h"
#include "frontends/centaur/notation.h"
#include "frontends/centaur/options.h"
#include "frontends/centaur/picture.h"
#include "frontends/centaur/text.h"

enum { DEFAULT_SIDE = 10 };

typedef struct {
  Puzzle puzzle;
  Farm farm;
  Rules rules;
  TextForm form;
} FarmPuzzle;

static const FarmPuzzle *farm_puzzle(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const FarmPuzzle, puzzle);
}

// No other puzzle comes as a picture, so one in the wrong format is a farm too, and is told so.
static bool is_picture(Span bytes) {
  static const char *const other_formats[] = {"\xff\xd8\xff", "GIF8", "RIFF", "BM"};
  bool other = false;
  for (size_t i = 0; i < COUNT_OF(other_formats); i++) {
    other = other || span_starts_with(bytes, other_formats[i]);
  }
  return other || picture_is_png(bytes);
}

static bool recognise(const Source *source) {
  return source->binary ? is_picture(source_span(source))
                        : text_recognise(source) || block_recognise(source);
}

static bool read_picture(const Source *source, Farm *farm, Error *error) {
  const bool read =
      picture_is_png(source_span(source))
          ? picture_read_png(source_span(source), farm, error)
          : FAIL(error, ERROR_INPUT, "a farm's picture must be a PNG, and this is not one");
  if (!read) {
    error_prefix(error, "%s", source->name);
  }
  return read;
}

static bool read_block(const Source *source, FarmPuzzle *self, Error *error) {
  Source picture;
  if (!block_decode(source, &picture, error)) {
    return false;
  }
  const bool read = read_picture(&picture, &self->farm, error);
  source_free(&picture);
  Span rest = source_span(source);
  rest.begin += block_size(rest);
  if (rest.begin > source->bytes && span_find(rest, BLOCK_BEGIN)) {
    notes_warn(&self->puzzle.notes, source, span_find(rest, BLOCK_BEGIN),
               "only the first of several farms is read; `solve` answers them "
               "all from standard input, without -o and --proof");
  }
  return read;
}

static bool read_text(const Source *source, FarmPuzzle *self, Error *error) {
  if (!text_read(source, &self->farm, &self->form, &self->puzzle.notes, error)) {
    return false;
  }
  if (self->form == TEXT_PAIRS &&
      farm_open_count(&self->farm) == FORWARD_COUNT * farm_field_count(&self->farm)) {
    notes_warn(&self->puzzle.notes, source, source->bytes,
               "the farm lists no barriers, so every passage is open");
  }
  return true;
}

static bool read_farm(const Source *source, FarmPuzzle *self, Error *error) {
  if (source->binary) {
    return read_picture(source, &self->farm, error);
  }
  return (block_recognise(source) ? read_block : read_text)(source, self, error);
}

static void destroy(Puzzle *puzzle) {
  FarmPuzzle *self = CONTAINER_OF(puzzle, FarmPuzzle, puzzle);
  farm_free(&self->farm);
  memory_free(self);
}

static Puzzle *parse(const Source *source, const PuzzleOptions *options, Error *error) {
  FarmPuzzle *self = NEW(FarmPuzzle, 1);
  self->puzzle.frontend = &centaur_frontend;
  if (!read_farm(source, self, error) ||
      !rules_from_options(options, &self->farm, &self->rules, error)) {
    destroy(&self->puzzle);
    return NULL;
  }
  return &self->puzzle;
}

static void write_puzzle(const Puzzle *puzzle, FILE *out) {
  text_write(&farm_puzzle(puzzle)->farm, farm_puzzle(puzzle)->form, out);
}

static void lower(const Puzzle *puzzle, Problem *problem) {
  farm_lower(&farm_puzzle(puzzle)->farm, &farm_puzzle(puzzle)->rules, problem);
}

static void raise_solution(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                           Answer *answer) {
  const FarmPuzzle *self = farm_puzzle(puzzle);
  *answer = farm_raise(&self->farm, &self->rules, &problem->cut, solution);
}

static bool check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  return rules_check(&farm_puzzle(puzzle)->farm, &farm_puzzle(puzzle)->rules, answer, error);
}

static bool read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                        Error *error) {
  (void)notes;
  *answer = (Answer){0};
  if (!notation_read_answer(&farm_puzzle(puzzle)->farm, source, answer, error)) {
    vec_free(answer);
    return false;
  }
  return true;
}

static void print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  (void)colour;
  notation_write(&farm_puzzle(puzzle)->farm, answer, out);
}

static json_t *pair_to_json(Point first, Point second) {
  return json_pack("[[ii][ii]]", first.x, first.y, second.x, second.y);
}

static void to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  const FarmPuzzle *self = farm_puzzle(puzzle);
  json_t *barriers = json_null(), *centaurs = json_null();
  if (answer) {
    Pastures pastures = pastures_find(&self->farm, &self->rules, answer);
    centaurs = pair_to_json(pastures.homes[0], pastures.homes[1]);
    pastures_free(&pastures);
    barriers = json_array();
    for (int32_t i = 0; i < answer->count; i++) {
      json_array_append_new(barriers, pair_to_json(farm_passage_start(&self->farm, answer->at[i]),
                                                   farm_passage_end(&self->farm, answer->at[i])));
    }
  }
  json_object_set_new(result, "barriers", barriers);
  json_object_set_new(result, "centaurs", centaurs);
}

static void describe(const Puzzle *puzzle, FILE *out) {
  const Farm *farm = &farm_puzzle(puzzle)->farm;
  const int32_t open = farm_open_count(farm);
  fprintf(out, "%dx%d farm, %d open passage%s", farm->width, farm->height, open, PLURAL(open));
}

static void explain_no_answer(const FarmPuzzle *self, FILE *out) {
  const int32_t wanted = self->rules.barriers, open = farm_open_count(&self->farm);
  if (wanted > open) {
    fprintf(out, "the farm has room for %d barrier%s, not %d\n", open, PLURAL(open), wanted);
  } else if (wanted != FEWEST_BARRIERS) {
    fprintf(out, "%d barrier%s cannot part the centaurs; --barriers min finds how many can\n",
            wanted, PLURAL(wanted));
  }
}

static void explain(const Puzzle *puzzle, const Answer *answer, FILE *out) {
  const FarmPuzzle *self = farm_puzzle(puzzle);
  if (!answer) {
    explain_no_answer(self, out);
    return;
  }
  Pastures pastures = pastures_find(&self->farm, &self->rules, answer);
  fprintf(out, "house the centaurs in (%d, %d) and (%d, %d), with %d and %d field%s to roam\n",
          pastures.homes[0].x, pastures.homes[0].y, pastures.homes[1].x, pastures.homes[1].y,
          pastures.sizes[0], pastures.sizes[1], PLURAL(pastures.sizes[1]));
  pastures_free(&pastures);
}

static bool generate(const GenerateOptions *options, FILE *out, Error *error) {
  if (options->tick >= 0) {
    return FAIL(error, ERROR_INPUT, "--tick does not apply to a farm");
  }
  FarmRecipe recipe = farm_recipe(options->width < 0 ? DEFAULT_SIDE : options->width,
                                  options->height < 0 ? DEFAULT_SIDE : options->height);
  recipe.crossing = options->crossing < 0 ? recipe.crossing : options->crossing;
  recipe.density = options->density < 0 ? recipe.density : options->density;
  Farm farm;
  if (!farm_generate(&recipe, &(Random){options->seed}, &farm, error)) {
    return false;
  }
  text_write(&farm, TEXT_HEX, out);
  farm_free(&farm);
  return true;
}

static bool draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
                 Error *error) {
  const FarmPuzzle *self = farm_puzzle(puzzle);
  Overlay overlay = {.barriers = answer};
  if (answer) {
    overlay.pastures = pastures_find(&self->farm, &self->rules, answer);
  }
  bool drawn = true;
  if (format == PICTURE_PNG) {
    drawn = picture_write_png(&self->farm, answer ? &overlay : NULL, out, error);
  } else {
    picture_write_svg(&self->farm, answer ? &overlay : NULL, out);
  }
  pastures_free(&overlay.pastures);
  return drawn;
}

const Frontend centaur_frontend = {
    .name = "centaur",
    .description = "split a toroidal farm with barriers, so that two centaurs never meet",
    .legend =
        "cut_X_Y_U_V is a barrier between the fields (X,Y) and (U,V), as column and row from 0 "
        "at the top left; side_X_Y is the pasture of (X,Y) and of what presolve merged with it.",
    .problem = &graph_cut_type,
    .options = OPTIONS(&option_barriers, &option_centaurs),
    .implied_by_bound = {.name = "barriers", .value = "min"},
    .answer_key = "barriers",
    .recognise = recognise,
    .block_size = block_size,
    .parse = parse,
    .destroy = destroy,
    .write = write_puzzle,
    .lower = lower,
    .raise = raise_solution,
    .check = check,
    .read_answer = read_answer,
    .print = print,
    .to_json = to_json,
    .describe = describe,
    .explain = explain,
    .generate = generate,
    .draw = draw,
};
