// The roles are not kept while the model is built: the encoder runs once more, and tells them.
#include "driver/emit/roles.h"

#include "driver/task.h"
#include "formats/model/writer.h"

#include <string.h>

// The header is held in memory, and nobody reads more than this.
enum { MOST_VARIABLES = 200000 };

typedef struct {
  ClauseSink sink;
  const BuiltModel *model;
  FILE *out;
  size_t width; // of the line so far; 0 before the first
} RoleWriter;

// 0 if it stands in no clause.
static Literal in_file(const BuiltModel *model, Literal literal) {
  return model->numbers && literal ? model->numbers[abs(literal)] * (literal < 0 ? -1 : 1)
                                   : literal;
}

// Lines are indented, so that they cannot pass for fields.
static void write_word(RoleWriter *writer, const char *word) {
  if (writer->width + 1 + strlen(word) > LINE_WIDTH - 2) {
    writer->width = (size_t)fprintf(writer->out, "\n   ") - 1;
  }
  writer->width += (size_t)fprintf(writer->out, " %s", word);
}

static void write_literal(RoleWriter *writer, Literal literal, Span punctuation) {
  const BuiltModel *model = writer->model;
  const bool is_constant = abs(literal) == LITERAL_TRUE;
  const Literal filed = is_constant ? 0 : in_file(model, literal), variable = abs(filed);
  char text[NAME_TEXT_SIZE], word[2 * NAME_TEXT_SIZE];
  if (variable == 0) {
    snprintf(text, sizeof text, "%s", !is_constant ? "(left out)" : literal > 0 ? "1" : "0");
  } else if (built_model_item(model, variable - 1) == NO_ITEM) {
    snprintf(text, sizeof text, "variable %d", variable);
  } else {
    const Name name = built_model_item_name(model, built_model_item(model, variable - 1));
    name_text(&name, text);
  }
  snprintf(word, sizeof word, "%s%s%.*s", filed < 0 ? "not " : "", text,
           (int)span_size(punctuation), punctuation.begin);
  write_word(writer, word);
}

static void write_role(ClauseSink *sink, Literal literal, const char *text) {
  RoleWriter *writer = CONTAINER_OF(sink, RoleWriter, sink);
  const Literal filed = in_file(writer->model, literal);
  if (literal && !filed) {
    return;
  }
  if (writer->width == 0) {
    fputs("What the auxiliary variables stand for. A minus sign is a negation.\n", writer->out);
  }
  writer->width = (size_t)fprintf(writer->out, " ");
  if (literal) {
    writer->width += (size_t)fprintf(writer->out, " %d =", filed);
  }
  for (Span rest = span_of(text), word; span_take_word(&rest, &word);) {
    if (*word.begin == '{') {
      char *end = NULL;
      const Literal named = (Literal)strtol(word.begin + 1, &end, 10);
      write_literal(writer, named, (Span){end + 1, word.end});
    } else {
      char plain[NAME_TEXT_SIZE];
      snprintf(plain, sizeof plain, "%.*s", (int)span_size(word), word.begin);
      write_word(writer, plain);
    }
  }
  fputc('\n', writer->out);
}

void roles_write(const BuiltModel *model, FILE *out) {
  const Plan *plan = model->plan;
  if (plan->settings.presolve || (plan->backend && plan->backend->is_external) ||
      plan->format->model != MODEL_CNF) {
    return;
  }
  if (model->file.variable_count > MOST_VARIABLES) {
    fprintf(out, "Auxiliary variables are named only in models of up to %d variables.\n",
            MOST_VARIABLES);
    return;
  }
  RoleWriter writer = {{.role = write_role}, model, out, 0};
  built_model_play_roles(model, &writer.sink);
}
