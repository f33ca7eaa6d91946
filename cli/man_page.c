#include "base/memory.h"
#include "cli/help.h"

#include <stdlib.h>

// One line of roff that shows the text as it is.
static void put_line(const char *text, FILE *out) {
  fputs("\\&", out);
  for (; *text; text++) {
    const char *escape = *text == '-'    ? "\\-"
                         : *text == '\\' ? "\\e"
                         : *text == '\'' ? "\\(aq"
                         : *text == '`'  ? "\\(ga"
                         : *text == '\n' ? "\n\\&"
                                         : NULL;
    if (escape) {
      fputs(escape, out);
    } else {
      fputc(*text, out);
    }
  }
  fputc('\n', out);
}

static void put_option(const Option *option, FILE *out) {
  fputs(".TP\n", out);
  if (option->letter) {
    fprintf(out, "\\fB\\-%c\\fR, ", option->letter);
  }
  fprintf(out, "\\fB\\-\\-%s\\fR", option->name);
  if (option->value_name) {
    fprintf(out, " \\fI%s\\fR", option->value_name);
  }
  fputc('\n', out);
  char *text = help_option_text(option);
  put_line(text, out);
  memory_free(text);
}

static void put_command(const Command *command, FILE *out) {
  fprintf(out, ".SS gridc %s %s\n", command->name, command->operands);
  put_line(command->summary, out);
  if (command->details) {
    fputs(".PP\n", out);
    put_line(command->details, out);
  }
  fputs(".PP\n.EX\n", out);
  put_line(command->example, out);
  fputs(".EE\n", out);
  for (size_t i = 0; command_option_at(command, i); i++) {
    put_option(command_option_at(command, i), out);
  }
}

void help_man_page(FILE *out) {
  fputs(".TH GRIDC 1 \"\" \"gridc " GRIDC_VERSION "\"\n"
        ".SH NAME\ngridc \\- compile grid puzzles to SAT and integer programs, and solve them\n"
        ".SH SYNOPSIS\n\\fBgridc\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] [\\fIFILE\\fR...]\n"
        ".SH DESCRIPTION\n"
        "gridc parses a puzzle, encodes it as CNF or as a 0\\-1 program, solves it with PicoSAT,\n"
        "GLPK, its own searches or another solver, and prints the checked answer.\n"
        "Results go to standard output; summaries, progress and errors to standard error.\n"
        "A \\fIFILE\\fR of \\- is standard input.\n"
        ".SH COMMANDS\n",
        out);
  for (size_t i = 0; command_at(i); i++) {
    put_command(command_at(i), out);
  }
  fputs(".SH EXIT STATUS\n"
        ".TP\n0\nSuccess: an optimal answer, or any answer where any will do.\n"
        ".TP\n1\nThere is no answer, or none within the bound; or an answer or proof is invalid.\n"
        ".TP\n2\nBad usage, or missing or malformed input.\n"
        ".TP\n3\nAn answer that was not proven best in time.\n"
        ".TP\n4\nStopped with no answer and no proof.\n"
        ".TP\n5\nA solver, a write or a connection failed.\n"
        ".SH ENVIRONMENT\n"
        ".TP\n.B NO_COLOR\nTurns colour off.\n"
        ".TP\n.B TMPDIR\nWhere temporary files are kept, such as those for an external solver.\n",
        out);
}
