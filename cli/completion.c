// The bash completion script: for each command, the words that may follow it or one of its options.
#include "cli/help.h"
#include "cli/options.h"

#include <string.h>

static void put_choices(NameAt *name_at, FILE *out) {
  for (size_t i = 0; name_at && name_at(i); i++) {
    fprintf(out, " %s", name_at(i));
  }
}

static void put_command(const Command *command, FILE *out) {
  fprintf(out, "  '%s '*)\n    case $previous in\n", command->name);
  const Option *option;
  for (size_t i = 0; (option = command_option_at(command, i)); i++) {
    if (option->kind != OPTION_FLAG) {
      fprintf(out, "    --%s) words='", option->name);
      put_choices(option->choice, out);
      fputs("' ;;\n", out);
    }
  }
  fputs("    *) words='", out);
  put_choices(strcmp(command->operands, "PUZZLE") == 0 ? puzzle_name_at : NULL, out);
  fputs("'\n      [[ $current == -* ]] && words='--help", out);
  for (size_t i = 0; (option = command_option_at(command, i)); i++) {
    fprintf(out, " --%s", option->name);
  }
  fputs("' ;;\n    esac ;;\n", out);
}

void help_bash_completion(FILE *out) {
  fputs("_gridc() {\n"
        "  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
        "  local typed=\"${COMP_WORDS[*]:1:COMP_CWORD-1} \" words='' name\n"
        "  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "  [[ $current == = ]] && current=''\n"
        "  case $typed in\n",
        out);
  for (size_t i = 0; command_at(i); i++) {
    put_command(command_at(i), out);
  }
  fputs("  *)\n    for name in --help --version", out);
  for (size_t i = 0; command_at(i); i++) {
    fprintf(out, " '%s'", command_at(i)->name);
  }
  fputs("; do\n"
        "      [[ $typed == ' ' ]] && words+=\" ${name% *}\"\n"
        "      [[ $name == \"$typed\"* ]] && words+=\" ${name#* }\"\n"
        "    done ;;\n"
        "  esac\n"
        "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\" | sort -u)\n"
        "}\n"
        "complete -o default -F _gridc gridc\n",
        out);
}
