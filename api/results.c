// The forms of a result, each made when it is first asked for.
#include "api/handle.h"

#include <math.h>

typedef bool TextWriter(gridc_solver *solver, FILE *out);

typedef struct {
  Call call;
  TextWriter *write;
  Capture text;
} Rendering;

static ExitCode run_rendering(Call *call, gridc_solver *solver) {
  Rendering *rendering = CONTAINER_OF(call, Rendering, call);
  Capture text;
  capture_open(&text);
  const bool written = rendering->write(solver, text.stream);
  capture_close(&text);
  if (written) {
    rendering->text = text;
  } else {
    memory_free(text.text);
  }
  return EXIT_OK;
}

// Zeroed if there is no such text.
static Capture render(gridc_solver *solver, TextWriter *write) {
  Rendering rendering = {{run_rendering}, .write = write};
  handle_call(solver, LIFE_OF_RESULT, &rendering.call);
  return rendering.text;
}

static const char *render_once(gridc_solver *solver, TextWriter *write, char **text) {
  return *text ? *text : (*text = render(solver, write).text);
}

static const Answer *answer_of(const gridc_solver *solver) {
  const CallOutcome *outcome = &solver->outcome;
  return outcome->has_result && result_has_answer(&outcome->result) ? &outcome->result.answer
                                                                    : NULL;
}

static bool write_json(gridc_solver *solver, FILE *out) {
  if (solver->outcome.has_result) {
    result_write_json(&solver->outcome.result, solver->puzzle, out);
  }
  return solver->outcome.has_result;
}

const char *gridc_result_json(gridc_solver *solver) {
  return render_once(solver, write_json, &solver->outcome.json_text);
}

static bool write_answer(gridc_solver *solver, FILE *out) {
  if (solver->outcome.has_result) {
    result_print(&solver->outcome.result, solver->puzzle, false, out);
  }
  return solver->outcome.has_result;
}

const char *gridc_output(gridc_solver *solver, size_t *size) {
  Capture *output = &solver->outcome.output;
  if (!output->text) {
    *output = render(solver, write_answer);
  }
  if (size) {
    *size = output->size;
  }
  return output->text;
}

static bool write_picture(gridc_solver *solver, FILE *out) {
  const Puzzle *puzzle = solver->puzzle;
  return puzzle && puzzle->frontend->draw &&
         puzzle->frontend->draw(puzzle, answer_of(solver), PICTURE_SVG, out, &solver->error);
}

const char *gridc_picture(gridc_solver *solver) {
  return render_once(solver, write_picture, &solver->outcome.picture);
}

static bool write_warnings(gridc_solver *solver, FILE *out) {
  if (solver->puzzle) {
    notes_print(&solver->puzzle->notes, out);
  }
  return fputs(solver->outcome.warnings ? solver->outcome.warnings : "", out) >= 0;
}

const char *gridc_warnings(gridc_solver *solver) {
  const char *text = render_once(solver, write_warnings, &solver->outcome.all_warnings);
  return text ? text : "";
}

static void drop_json(Cleanup *cleanup) {
  json_decref(CONTAINER_OF(cleanup, CallOutcome, json_cleanup)->json);
}

static ExitCode parse_json(Call *call, gridc_solver *solver) {
  (void)call;
  CallOutcome *outcome = &solver->outcome;
  outcome->json = json_loads(outcome->json_text, 0, NULL);
  if (!outcome->json) {
    memory_exhausted();
  }
  outcome->json_cleanup.run = drop_json;
  memory_add_cleanup(&outcome->json_cleanup);
  return EXIT_OK;
}

static const json_t *value_of(gridc_solver *solver, const char *key) {
  if (!solver->outcome.json && gridc_result_json(solver)) {
    handle_call(solver, LIFE_OF_RESULT, &(Call){parse_json});
  }
  return json_object_get(solver->outcome.json, key);
}

const char *gridc_result_text(gridc_solver *solver, const char *key) {
  return json_string_value(value_of(solver, key));
}

double gridc_result_number(gridc_solver *solver, const char *key) {
  const json_t *value = value_of(solver, key);
  return json_is_number(value)    ? json_number_value(value)
         : json_is_boolean(value) ? json_is_true(value)
                                  : NAN;
}

typedef struct {
  Call call;
  const json_t *array;
  int64_t *integers;
  size_t count, capacity;
} Flattening;

static void gather(Flattening *flat, const json_t *value) {
  RESERVE(int64_t, flat->integers, flat->capacity, flat->count + 1);
  if (json_is_integer(value)) {
    flat->integers[flat->count++] = json_integer_value(value);
  }
  for (size_t i = 0; i < json_array_size(value); i++) {
    gather(flat, json_array_get(value, i));
  }
}

static ExitCode flatten(Call *call, gridc_solver *solver) {
  (void)solver;
  Flattening *flat = CONTAINER_OF(call, Flattening, call);
  gather(flat, flat->array);
  return EXIT_OK;
}

const int64_t *gridc_result_integers(gridc_solver *solver, const char *key, size_t *count) {
  Flattening flat = {{flatten}, .array = value_of(solver, key)};
  const bool found =
      json_is_array(flat.array) && handle_call(solver, LIFE_OF_RESULT, &flat.call) == EXIT_OK;
  *count = found ? flat.count : 0;
  return found ? flat.integers : NULL;
}
