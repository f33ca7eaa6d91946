#include "cli/help.h"

#include "backends/mip/glpk.h"
#include "base/output.h"
#include "base/span.h"
#include "driver/task.h"

#include <ctype.h>

enum { PAGE_WIDTH = 96, HELP_COLUMN = 26 };

// Goes on from `column`, and starts further lines at `indent`.
static void wrap(const char *text, int column, int indent, FILE *out) {
  Span rest = span_of(text), word;
  for (bool first = true; span_take_word(&rest, &word); first = false) {
    const int size = (int)span_size(word);
    if (!first && column + 1 + size > PAGE_WIDTH) {
      column = fprintf(out, "\n%*s", indent, "") - 1;
    } else if (!first) {
      column += fprintf(out, " ");
    }
    column += fprintf(out, "%.*s", size, word.begin);
  }
  fputc('\n', out);
}

static void print_entry(const char *term, const char *text, FILE *out) {
  wrap(text, fprintf(out, "  %-*s ", HELP_COLUMN - 3, term), HELP_COLUMN, out);
}

char *help_option_text(const Option *option) {
  Capture text;
  capture_open(&text);
  fputs(option->help, text.stream);
  for (size_t i = 0; option->choice && option->choice(i); i++) {
    fprintf(text.stream, "%s %s", i == 0 ? ":" : ",", option->choice(i));
  }
  if (option->fallback) {
    fprintf(text.stream, " (default %s)", option->fallback);
  }
  capture_close(&text);
  return text.text;
}

void help_overview(FILE *out) {
  fputs("gridc compiles grid puzzles to SAT and integer programs, solves them and decodes the "
        "answer.\n"
        "\nUsage: gridc COMMAND [OPTION...] [FILE...]\n\nCommands:\n",
        out);
  for (size_t i = 0; command_at(i); i++) {
    print_entry(command_at(i)->name, command_at(i)->summary, out);
  }
  fputs("\nExample:\n  gridc gen nullifier --size 20x10 | gridc solve\n"
        "\n`gridc COMMAND --help` gives a command's options, and `gridc --version` the versions.\n",
        out);
}

void help_command(const Command *command, FILE *out) {
  fprintf(out, "Usage: gridc %s [OPTION...]%s%s\n\n", command->name, *command->operands ? " " : "",
          command->operands);
  char *about = text_format("%s. %s", command->summary, command->details ? command->details : "");
  about[0] = (char)toupper((unsigned char)about[0]);
  wrap(about, 0, 0, out);
  memory_free(about);
  fputs("\nOptions:\n", out);
  const Option *option;
  for (size_t i = 0; (option = command_option_at(command, i)); i++) {
    const char letter[] = {'-', option->letter, ',', ' ', '\0'};
    char *term = text_format("%s--%s %s", option->letter ? letter : "", option->name,
                             option->value_name ? option->value_name : "");
    char *text = help_option_text(option);
    print_entry(term, text, out);
    memory_free(term);
    memory_free(text);
  }
  print_entry("-h, --help", "show this help", out);
  fprintf(out, "\nExample:\n  %s\n", command->example);
}

void help_version(FILE *out) {
  fprintf(out, "gridc %s\nPicoSAT %s\nGLPK %s\n", GRIDC_VERSION, picosat_library.version(),
          glpk_library.version());
  for (size_t i = 0; backend_at(i); i++) {
    const SatLibrary *sat = backend_at(i)->sat;
    if (sat && backend_at(i) != backend_for(MODEL_CNF)) {
      fprintf(out, "%s %s\n", sat->title, sat->version());
    }
  }
}

bool help_family(const char *first_word, FILE *out) {
  bool found = false;
  for (size_t i = 0; command_at(i); i++) {
    Span rest = span_of(command_at(i)->name), word;
    if (span_take_word(&rest, &word) && span_equals(word, first_word)) {
      fputs(found ? "\n" : "", out);
      help_command(command_at(i), out);
      found = true;
    }
  }
  return found;
}
