#include "frontends/pace/pace.h"

void pace_destroy(Puzzle *puzzle) {
  Pace *pace = CONTAINER_OF(puzzle, Pace, puzzle);
  lists_free(&pace->lines);
  words_free(&pace->names);
  memory_free(pace->name_text);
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
          pace->vertex_count == 1 ? pace->format->item : pace->format->items, pace->lines.count,
          pace->format->line, PLURAL(pace->lines.count));
}

void pace_lower(const Pace *pace, const Lists *rows, const char *row_prefix, Problem *problem) {
  *problem = (Problem){.type = &set_cover_type,
                       .limit = COST_INFINITE,
                       .cover = {.column_count = pace->vertex_count,
                                 .row_prefix = row_prefix,
                                 .column_prefix = "v"}};
  Lists *clean = &problem->cover.columns_of_row;
  RESERVE(int32_t, clean->items.at, clean->items.capacity, 1); // no arithmetic on NULL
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

Quoted pace_vertex_text(const Pace *pace, int32_t vertex) {
  if (vertex >= 0 && vertex < pace->names.count) {
    return span_quote(pace->names.words[vertex]);
  }
  Quoted number;
  snprintf(number.text, sizeof number.text, "%d", vertex + 1);
  return number;
}

bool *pace_chosen(const Pace *pace, const Answer *answer, Error *error) {
  bool *chosen = NEW(bool, pace->vertex_count);
  for (int32_t i = 0; i < answer->count; i++) {
    const int32_t vertex = answer->at[i];
    const bool exists = vertex >= 0 && vertex < pace->vertex_count;
    if (!exists || chosen[vertex]) {
      error_set(error, ERROR_INVALID, "%s %s %s", pace->format->item,
                pace_vertex_text(pace, vertex).text, exists ? "is listed twice" : "does not exist");
      memory_free(chosen);
      return NULL;
    }
    chosen[vertex] = true;
  }
  return chosen;
}

bool pace_check_hits(const Puzzle *puzzle, const Answer *answer, const char *verb, Error *error) {
  const Pace *pace = pace_of(puzzle);
  const Lists *lines = &pace->lines;
  bool *chosen = pace_chosen(pace, answer, error);
  bool valid = chosen != NULL;
  for (int32_t line = 0; valid && line < lines->count; line++) {
    bool hit = false;
    for (const int32_t *vertex = lists_begin(lines, line); vertex < lists_end(lines, line);
         vertex++) {
      hit |= chosen[*vertex];
    }
    valid =
        hit || FAIL(error, ERROR_INVALID, "%s %d is not %s", pace->format->line, line + 1, verb);
  }
  memory_free(chosen);
  return valid;
}

void pace_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  const WordTable *names = &pace_of(puzzle)->names;
  (void)colour;
  fprintf(out, "%d\n", answer->count);
  for (int32_t i = 0; i < answer->count; i++) {
    if (names->count > 0) {
      const Span name = names->words[answer->at[i]];
      fprintf(out, "%.*s\n", (int)span_size(name), name.begin);
    } else {
      fprintf(out, "%d\n", answer->at[i] + 1);
    }
  }
}

void pace_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  const Pace *pace = pace_of(puzzle);
  json_t *vertices = answer ? json_array() : json_null();
  for (int32_t i = 0; answer && i < answer->count; i++) {
    const Span *name = pace->names.count > 0 ? &pace->names.words[answer->at[i]] : NULL;
    json_array_append_new(vertices, name ? json_stringn(name->begin, span_size(*name))
                                         : json_integer(answer->at[i] + 1));
  }
  json_object_set_new(result, pace->format->items, vertices);
}
