#include "base/choice.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/span.h"
#include "cli/command.h"
#include "cli/files.h"
#include "cli/help.h"

#include <jansson.h>
#include <signal.h>
#include <string.h>

typedef struct {
  Work work;
  char *const *argv;
  ExitCode code;
} Invocation;

static const struct {
  const char *word;
  void (*print)(FILE *out);
} pages[] = {
    {"--help", help_overview},     {"-h", help_overview},
    {"help", help_overview},       {"--version", help_version},
    {"--man-page", help_man_page}, {"--bash-completion", help_bash_completion},
};

// How many of the words spell the command's name: 0 if they do not.
static size_t words_of_name(const Command *command, char *const *words) {
  Span rest = span_of(command->name), part;
  size_t count = 0;
  for (; span_take_word(&rest, &part); count++) {
    if (!words[count] || !span_equals(part, words[count])) {
      return 0;
    }
  }
  return count;
}

static void refuse_command(char *const *words, Error *error) {
  Choices all = {0}, family = {0};
  for (size_t i = 0; command_at(i); i++) {
    const char *name = command_at(i)->name, *space = strchr(name, ' ');
    choices_add(&all, name);
    if (space && span_equals((Span){name, space}, words[0])) {
      choices_add(&family, space + 1);
    }
  }
  size_t index;
  if (family.count > 0) {
    choices_find(&family, "game", words[1] ? words[1] : "", &index, error);
    error_prefix(error, "%s", words[0]);
    return;
  }
  char *both = text_format("%s %s", words[0], words[1] ? words[1] : "");
  choices_add(&all, "--help");
  choices_add(&all, "--version");
  const char *nearest = choices_nearest(&all, words[0]);
  nearest = nearest ? nearest : choices_nearest(&all, both);
  memory_free(both);
  error_set(error, ERROR_INPUT, "unknown command %s; %s%s%s", span_quote(span_of(words[0])).text,
            nearest ? "did you mean '" : "see gridc --help", nearest ? nearest : "",
            nearest ? "'?" : "");
}

static ExitCode run_command(const Command *command, const char *program, char *const *words,
                            Error *error) {
  Arguments arguments = {.program = program};
  ExitCode code = EXIT_OK;
  if (!arguments_parse(&arguments, command, words, error)) {
    code = EXIT_USAGE;
  } else if (arguments.wants_help) {
    help_command(command, stdout);
  } else {
    code = files_check(&arguments, error) ? command->run(&arguments, error) : exit_for(error);
  }
  arguments_free(&arguments);
  return code;
}

static ExitCode dispatch(char *const *argv, Error *error) {
  if (!argv[0] || !argv[1]) {
    help_overview(stderr);
    return EXIT_USAGE;
  }
  const bool asks_help = strcmp(argv[1], "help") == 0;
  char *const *words = argv + 1 + asks_help;
  for (size_t i = 0; command_at(i); i++) {
    const size_t count = words_of_name(command_at(i), words);
    if (count > 0) {
      char *const help[] = {"--help", NULL};
      return run_command(command_at(i), argv[0], asks_help ? help : words + count, error);
    }
  }
  for (size_t i = 0; i < COUNT_OF(pages); i++) {
    if (strcmp(argv[1], pages[i].word) == 0) {
      pages[i].print(stdout);
      return EXIT_OK;
    }
  }
  if (argv[2] && strcmp(argv[2], "--help") == 0 && help_family(argv[1], stdout)) {
    return EXIT_OK;
  }
  refuse_command(words, error);
  return EXIT_USAGE;
}

static bool run(Work *work, Error *error) {
  Invocation *invocation = CONTAINER_OF(work, Invocation, work);
  invocation->code = dispatch(invocation->argv, error);
  if (invocation->code != EXIT_OK && error->kind != ERROR_NONE) {
    return true;
  }
  // A result that could not be written is no success.
  Output standard;
  error->kind = ERROR_NONE;
  return output_open(&standard, NULL, error) && output_close(&standard, true, error);
}

static void *json_block(size_t size) {
  return memory_resize(NULL, size, 1);
}

int main(int argc, char **argv) {
  (void)argc;
  files_fill_standard_descriptors();
  signal(SIGPIPE, SIG_DFL); // a closed pipe ends us quietly, whatever our parent had set
  signal(SIGXFSZ, SIG_IGN); // a file over its size limit is a failed write
  signal(SIGCHLD, SIG_DFL); // or children could not be waited for
  json_set_alloc_funcs(json_block, memory_free);
  Invocation invocation = {.work = {run}, .argv = argv};
  Error error = {0};
  if (!memory_guard(&invocation.work, &error)) {
    invocation.code = EXIT_FAILED;
  }
  if (error.kind != ERROR_NONE) {
    fprintf(stderr, "gridc: %s\n", error.message);
  }
  return (int)invocation.code;
}
