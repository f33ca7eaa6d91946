#include "frontends/notes.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_QUOTED = 6 }; // further lines are only counted, which leaves room for warnings

static void add(Notes *notes, const char *kind, const Error *located) {
  const size_t used = strlen(notes->text), room = sizeof notes->text - used;
  if ((size_t)snprintf(notes->text + used, room, "gridc: %s: %s\n", kind, located->message) >=
      room) {
    notes->text[sizeof notes->text - 2] = '\n';
  }
}

void notes_warn(Notes *notes, const Source *source, const char *at, const char *text) {
  Error located;
  source_error(source, at, &located, ERROR_NONE, "%s", text);
  add(notes, "warning", &located);
}

void notes_skip(Notes *notes, const Source *source, Span line, const char *what) {
  if (notes->skipped_count++ < MOST_QUOTED) {
    Error located;
    source_error(source, line.begin, &located, ERROR_NONE, "skipped %s as %s",
                 span_quote(span_trim(line)).text, what);
    add(notes, "note", &located);
  }
}

void notes_skip_unfenced(Notes *notes, const Source *source) {
  Error note;
  if (source->has_open_fence) {
    error_set(&note, ERROR_NONE,
              "%s: skipped a line of ``` or ~~~ as a code fence, which nothing closes",
              source->name);
    add(notes, "warning", &note);
  }
  if (source->unfenced_lines > 0) {
    error_set(&note, ERROR_NONE, "%s: skipped %zu line%s outside the code fence", source->name,
              source->unfenced_lines, PLURAL(source->unfenced_lines));
    add(notes, "note", &note);
  }
}

void notes_skip_above(Notes *notes, const Source *source, const char *header,
                      const char *comment_word) {
  notes_skip_unfenced(notes, source);
  for (Span rest = source_span(source), line; span_take_line(&rest, &line) && line.end < header;) {
    Span words = line, first;
    if (span_take_word(&words, &first) && strspn(first.begin, ",;\"[") < span_size(first) &&
        !(comment_word && span_equals(first, comment_word))) {
      notes_skip(notes, source, line, is_one_of(*first.begin, "#%/") ? "a comment" : "a title");
    }
  }
}

void notes_print(const Notes *notes, FILE *out) {
  fputs(notes->text, out);
  const int64_t more = notes->skipped_count - MOST_QUOTED;
  if (more > 0) {
    fprintf(out, "gridc: note: skipped %" PRId64 " more line%s\n", more, PLURAL(more));
  }
}
