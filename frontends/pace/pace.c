#include "frontends/pace/pace.h"

void pace_destroy(Puzzle *puzzle) {
  Pace *pace = CONTAINER_OF(puzzle, Pace, puzzle);
  lists_free(&pace->lines);
  memory_free(pace);
}

void pace_write(const Puzzle *puzzle, FILE *out) {
  const Pace *pace = pace_of(puzzle);
  fprintf(out, "p %s %d %d\n", pace->format->kind, pace->vertex_count, pace->lines.count);
  for (int32_t line = 0; line < pace->lines.count; line++) {
    const int32_t *const end = lists_end(&pace->lines, line);
    for (const int32_t *vertex = lists_begin(&pace->lines, line); vertex < end; vertex++) {
      fprintf(out, "%d%c", *vertex + 1, vertex + 1 < end ? ' ' : '\n');
    }
  }
}

void pace_describe(const Puzzle *puzzle, FILE *out) {
  const Pace *pace = pace_of(puzzle);
  fprintf(out, "%d %s, %d %s%s", pace->vertex_count,
          pace->vertex_count == 1 ? "vertex" : "vertices", pace->lines.count, pace->format->line,
          PLURAL(pace->lines.count));
}

void pace_lower(const Pace *pace, const Lists *rows, const char *row_prefix, Problem *problem) {
  *problem = (Problem){.type = &set_cover_type,
                       .limit = COST_INFINITE,
                       .cover = {.column_count = pace->vertex_count,
                                 .row_prefix = row_prefix,
                                 .column_prefix = "v"}};
  Lists *clean = &problem->cover.columns_of_row;
  for (int32_t row = 0; row < rows->count; row++) {
    const int32_t first = clean->items.count, size = lists_size(rows, row);
    vec_append(&clean->items, lists_begin(rows, row), size);
    int32_t *const columns = clean->items.at + first;
    ints_sort(columns, size);
    int32_t kept = 0;
    for (int32_t i = 0; i < size; i++) {
      if (kept == 0 || columns[i] != columns[kept - 1]) {
        columns[kept++] = columns[i];
      }
    }
    clean->items.count = first + kept;
    lists_close(clean);
  }
  set_cover_index(&problem->cover);
}

void pace_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                Answer *answer) {
  (void)puzzle;
  (void)problem;
  *answer = vec_clone(solution);
  ints_sort(answer->at, answer->count);
}

bool *pace_chosen(const Pace *pace, const Answer *answer, Error *error) {
  bool *chosen = NEW(bool, pace->vertex_count);
  for (int32_t i = 0; i < answer->count; i++) {
    const int32_t vertex = answer->at[i];
    const bool exists = vertex >= 0 && vertex < pace->vertex_count;
    if (!exists || chosen[vertex]) {
      error_set(error, ERROR_INVALID, "vertex %d %s", vertex + 1,
                exists ? "is listed twice" : "does not exist");
      memory_free(chosen);
      return NULL;
    }
    chosen[vertex] = true;
  }
  return chosen;
}

void pace_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  (void)puzzle;
  (void)colour;
  fprintf(out, "%d\n", answer->count);
  for (int32_t i = 0; i < answer->count; i++) {
    fprintf(out, "%d\n", answer->at[i] + 1);
  }
}

void pace_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  (void)puzzle;
  json_t *vertices = answer ? json_array() : json_null();
  for (int32_t i = 0; answer && i < answer->count; i++) {
    json_array_append_new(vertices, json_integer(answer->at[i] + 1));
  }
  json_object_set_new(result, "vertices", vertices);
}
