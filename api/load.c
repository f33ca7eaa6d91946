// Loading a puzzle, from a file's bytes or from arrays.
#include "api/handle.h"

#include <math.h>

static ExitCode load_source(gridc_solver *solver, const Source *source, const char *kind) {
  PuzzleReader *reader = &solver->reader;
  if (!puzzle_reader_init(reader, &solver->options, &solver->error)) {
    return exit_for(&solver->error);
  }
  if (kind && find_frontend(kind, &reader->frontend, &solver->error)) {
    puzzle_options_add(&reader->options, frontend_option_named(reader->frontend, "layout"),
                       "columns", NULL);
  }
  solver->puzzle = puzzle_reader_parse(reader, source, &solver->error);
  return solver->puzzle ? EXIT_OK : exit_for(&solver->error);
}

typedef struct {
  Call call;
  const void *bytes;
  size_t size;
} FileLoad;

static ExitCode load_file(Call *call, gridc_solver *solver) {
  const FileLoad *load = CONTAINER_OF(call, FileLoad, call);
  Source source;
  if (!source_take_file(&source, "puzzle", load->bytes, load->size, &solver->error)) {
    return exit_for(&solver->error);
  }
  const ExitCode code = load_source(solver, &source, NULL);
  source_free(&source);
  return code;
}

int gridc_load(gridc_solver *solver, const void *bytes, size_t size) {
  return handle_call_afresh(solver, LIFE_OF_PUZZLE, &(FileLoad){{load_file}, bytes, size}.call);
}

typedef struct {
  Call call;
  size_t element_count, set_count;
  const size_t *starts;
  const int32_t *elements;
  const double *costs;
} CoverLoad;

static bool write_set(const CoverLoad *load, size_t set, FILE *out, Error *error) {
  const double cost = load->costs ? load->costs[set] : 1;
  const size_t first = load->starts[set], end = load->starts[set + 1];
  if (!isfinite(cost) || cost < 0) {
    return FAIL(error, ERROR_INPUT, "set %zu costs %g; a cost is finite and not negative", set,
                cost);
  }
  if (end < first) {
    return FAIL(error, ERROR_INPUT, "set %zu ends before it starts", set);
  }
  fprintf(out, "%.15g %zu", fabs(cost), end - first);
  for (size_t i = first; i < end; i++) {
    if (load->elements[i] < 0 || (size_t)load->elements[i] >= load->element_count) {
      return FAIL(error, ERROR_INPUT, "set %zu holds %d, but the %zu elements count from 0", set,
                  load->elements[i], load->element_count);
    }
    fprintf(out, " %" PRId64, (int64_t)load->elements[i] + 1);
  }
  fputc('\n', out);
  return true;
}

// By way of a file's text, which is how emitted models and proofs hold a puzzle too.
static ExitCode load_cover(Call *call, gridc_solver *solver) {
  const CoverLoad *load = CONTAINER_OF(call, CoverLoad, call);
  Capture text;
  capture_open(&text);
  fprintf(text.stream, "%zu %zu\n", load->element_count, load->set_count);
  bool written = true;
  for (size_t set = 0; written && set < load->set_count; set++) {
    written = write_set(load, set, text.stream, &solver->error);
  }
  capture_close(&text);
  const Source source = {.name = "the set cover", .bytes = text.text, .size = text.size};
  const ExitCode code = written ? load_source(solver, &source, "set-cover") : EXIT_USAGE;
  memory_free(text.text);
  return code;
}

int gridc_load_set_cover(gridc_solver *solver, size_t element_count, size_t set_count,
                         const size_t *starts, const int32_t *elements, const double *costs) {
  CoverLoad load = {{load_cover}, element_count, set_count, starts, elements, costs};
  return handle_call_afresh(solver, LIFE_OF_PUZZLE, &load.call);
}
