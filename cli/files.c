#include "cli/files.h"

#include "base/compression.h"
#include "base/output.h"
#include "cli/options.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void files_fill_standard_descriptors(void) {
  // Input and output go the wrong way round, so that a result sent there still counts as lost.
  static const int modes[] = {O_WRONLY, O_RDONLY, O_WRONLY};
  for (int file = 0; file < (int)COUNT_OF(modes); file++) {
    if (fcntl(file, F_GETFD) < 0) {
      open("/dev/null", modes[file]);
    }
  }
}

static bool is_standard(const char *path) {
  return strcmp(path, "-") == 0;
}

static bool is_same_inode(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// Only a regular file can be destroyed: a terminal may well be both read and written.
static bool overwrites(const char *output, const char *input) {
  struct stat written, read;
  return !is_standard(output) && stat(output, &written) == 0 && S_ISREG(written.st_mode) &&
         (is_standard(input) ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
         is_same_inode(&written, &read);
}

// A new string.
static char *parent_of(const char *path) {
  char *copy = text_format("%s", path), *parent = text_format("%s", dirname(copy));
  memory_free(copy);
  return parent;
}

// For outputs, which need not exist yet.
static bool is_same_place(const char *a, const char *b) {
  struct stat first, second;
  if (stat(a, &first) == 0) {
    return stat(b, &second) == 0 && is_same_inode(&first, &second) &&
           (S_ISREG(first.st_mode) || S_ISDIR(first.st_mode));
  }
  char *copies[] = {text_format("%s", a), text_format("%s", b), parent_of(a), parent_of(b)};
  const bool same = strcmp(copies[2], a) != 0 && is_same_place(copies[2], copies[3]) &&
                    strcmp(basename(copies[0]), basename(copies[1])) == 0;
  for (size_t i = 0; i < COUNT_OF(copies); i++) {
    memory_free(copies[i]);
  }
  return same;
}

static bool refuse_overwriting(const Option *option, const char *input, Error *error) {
  return FAIL(error, ERROR_INPUT, "--%s would overwrite an input, %s", option->name,
              is_standard(input) ? "the file on standard input" : input);
}

static bool spares_inputs(const Arguments *arguments, const Option *option, const char *path,
                          Error *error) {
  const Command *command = arguments->command;
  const size_t first = option == &option_output && command->output_use == OUTPUT_MAY_UPDATE;
  // Standard input takes the place of the first operand that is left out.
  const size_t count =
      command->operands_are_names ? 0 : MIN(arguments->operand_count + 1, command->most_operands);
  for (size_t i = first; i < count; i++) {
    if (overwrites(path, arguments_operand(arguments, i))) {
      return refuse_overwriting(option, arguments_operand(arguments, i), error);
    }
  }
  for (size_t i = 0; i < arguments->given.count; i++) {
    const GivenOption *given = &arguments->given.at[i];
    char *input = option_path_in(given->option, given->value);
    const bool spared =
        !input || !overwrites(path, input) || refuse_overwriting(option, input, error);
    memory_free(input);
    if (!spared) {
      return false;
    }
  }
  return true;
}

// NULL unless the option names a file or a folder to write.
static const char *output_path(const Arguments *arguments, const Option *option) {
  const bool writes = option->kind == OPTION_OUTPUT || option->kind == OPTION_OUTPUT_FOLDER;
  const char *path = writes ? arguments_text(arguments, option) : NULL;
  return path && option->kind == OPTION_OUTPUT && is_standard(path) ? NULL : path;
}

static bool spares_others(const Arguments *arguments, const Option *option, const char *path,
                          Error *error) {
  for (size_t i = 0; i < arguments->given.count; i++) {
    const Option *other = arguments->given.at[i].option;
    const char *other_path = other == option ? NULL : output_path(arguments, other);
    if (other_path && is_same_place(path, other_path)) {
      return FAIL(error, ERROR_INPUT, "--%s and --%s would both write %s", option->name,
                  other->name, path);
    }
  }
  return spares_inputs(arguments, option, path, error);
}

// The folder may be made later, with those above it.
static bool folder_is_writable(const char *path, Error *error) {
  struct stat status;
  const int code = stat(path, &status) != 0         ? errno
                   : !S_ISDIR(status.st_mode)       ? ENOTDIR
                   : access(path, W_OK | X_OK) != 0 ? errno
                                                    : 0;
  char *parent = parent_of(path);
  const bool writable =
      code == ENOENT && lstat(path, &status) != 0 && strcmp(parent, path) != 0
          ? folder_is_writable(parent, error)
          : code == 0 || FAIL(error, ERROR_FAILURE, "cannot write in %s: %s", path, strerror(code));
  memory_free(parent);
  return writable;
}

static bool check_folder(const Arguments *arguments, const Option *option, const char *folder,
                         Error *error) {
  bool fine =
      (!option->is_usable || option->is_usable(folder, error)) && folder_is_writable(folder, error);
  for (size_t i = 0; fine && option->file_in_folder && option->file_in_folder(i); i++) {
    char *path = text_format("%s/%s", folder, option->file_in_folder(i));
    fine = spares_others(arguments, option, path, error) &&
           (access(folder, F_OK) != 0 || output_is_writable(path, error));
    memory_free(path);
  }
  return fine;
}

static bool check_output(const Arguments *arguments, const Option *option, const char *path,
                         Error *error) {
  if (!spares_others(arguments, option, path, error)) {
    return false;
  }
  if (option->kind == OPTION_OUTPUT_FOLDER) {
    return check_folder(arguments, option, path, error);
  }
  if (arguments->command->output_use == OUTPUT_APPENDS && *compression_suffix(path)) {
    return FAIL(error, ERROR_INPUT, "%s appends to %s, so it cannot compress it",
                arguments->command->name, path);
  }
  return arguments->command->output_use == OUTPUT_MAY_BE_FOLDER || output_is_writable(path, error);
}

// A closed standard output is no loss if the result goes to a file.
static bool check_standard_output(const Arguments *arguments, Error *error) {
  if ((fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) != O_RDONLY) {
    return true;
  }
  return (output_path(arguments, &option_output) && freopen("/dev/null", "w", stdout)) ||
         FAIL(error, ERROR_FAILURE, "cannot write standard output: %s", strerror(EBADF));
}

bool files_check(const Arguments *arguments, Error *error) {
  const Option *option;
  for (size_t i = 0; (option = command_option_at(arguments->command, i)); i++) {
    const char *path = output_path(arguments, option);
    if ((path && !check_output(arguments, option, path, error)) ||
        (option == &option_output && !check_standard_output(arguments, error))) {
      return false;
    }
  }
  return true;
}

bool files_output_is_puzzle(const Arguments *arguments) {
  const char *path = output_path(arguments, &option_output);
  return path && overwrites(path, arguments_operand(arguments, 0));
}

bool files_check_update(const Arguments *arguments, const Puzzle *puzzle, Error *error) {
  return !files_output_is_puzzle(arguments) ||
         (puzzle->frontend->answer_holds_puzzle && !puzzle->answer_hides_cells &&
          !arguments_has(arguments, &option_json) &&
          !arguments_has(arguments, &option_solutions)) ||
         refuse_overwriting(&option_output, arguments_operand(arguments, 0), error);
}
