#include "base/process.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/span.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void command_line_add(CommandLine *line, const char *word) {
  RESERVE(char *, line->words, line->capacity, line->count + 2);
  line->words[line->count] = text_format("%s", word); // counted only once it exists
  line->words[++line->count] = NULL;
}

// Copies one word without its quoting; returns where it ends, or NULL if a quote is left open.
static const char *unquote_word(const char *text, char *word) {
  char quote = 0;
  for (; *text && (quote || !strchr(" \t\n", *text)); text++) {
    if (quote ? *text == quote : *text == '\'' || *text == '"') {
      quote = (char)(quote ? 0 : *text);
      continue;
    }
    if (*text == '\\' && text[1] && (!quote || (quote == '"' && strchr("\"\\$`", text[1])))) {
      text++;
    }
    *word++ = *text;
  }
  *word = '\0';
  return quote ? NULL : text;
}

static bool is_program(const char *path) {
  struct stat about;
  return stat(path, &about) == 0 && S_ISREG(about.st_mode) && access(path, X_OK) == 0;
}

bool command_line_parse(CommandLine *line, const char *text, Error *error) {
  for (const char *end = text; *end && line->count == 0;) {
    end += 1 + strcspn(end + 1, " ");
    char *path = text_format("%.*s", (int)(end - text), text);
    if (strchr(path, '/') && is_program(path)) {
      command_line_add(line, path);
      text = end;
    }
    memory_free(path);
  }
  return command_line_split(line, text, error);
}

bool command_line_split(CommandLine *line, const char *text, Error *error) {
  char *word = NEW(char, strlen(text) + 1);
  const char *at = text;
  while (at && *(at += strspn(at, " \t\n"))) {
    at = unquote_word(at, word);
    command_line_add(line, word);
  }
  memory_free(word);
  if (!at) {
    return FAIL(error, ERROR_INPUT, "a quote is left open in %s", span_quote(span_of(text)).text);
  }
  return line->count > 0 || FAIL(error, ERROR_INPUT, "the command is empty");
}

bool command_line_fill(CommandLine *line, const char *placeholder, const char *value) {
  bool found = false;
  for (size_t i = 0; i < line->count; i++) {
    size_t done = 0;
    for (const char *at; (at = strstr(line->words[i] + done, placeholder));) {
      char *old = line->words[i];
      done = (size_t)(at - old) + strlen(value);
      line->words[i] =
          text_format("%.*s%s%s", (int)(at - old), old, value, at + strlen(placeholder));
      memory_free(old);
      found = true;
    }
  }
  return found;
}

void command_line_free(CommandLine *line) {
  for (size_t i = 0; i < line->count; i++) {
    memory_free(line->words[i]);
  }
  memory_free(line->words);
  *line = (CommandLine){0};
}

static void redirect(posix_spawn_file_actions_t *actions, int from, int to) {
  if (from == PROCESS_DISCARD) {
    posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
  } else {
    posix_spawn_file_actions_adddup2(actions, from, to);
  }
}

// Returns 0 or an errno. A `group` of 0 is a new one.
static int spawn(pid_t *pid, char *const *words, char *const *environment, int input,
                 const ProcessSetup *setup, pid_t group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect(&actions, input, STDIN_FILENO);
  redirect(&actions, setup->output, STDOUT_FILENO);
  redirect(&actions, setup->errors, STDERR_FILENO);
  if (setup->folder) {
    posix_spawn_file_actions_addchdir_np(&actions, setup->folder);
  }
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int code = posix_spawnp(pid, words[0], &actions, &attributes, words, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  *pid = code == 0 ? *pid : 0;
  return code;
}

// A killed program cannot clean up, so a shell in the child's group waits on a pipe that only we
// hold, and ends the group when it closes. Where there is no shell, the child goes unwatched.
static void start_watchdog(Process *process) {
  static char shell[] = "/bin/sh", flag[] = "-c",
              script[] = "trap '' HUP INT TERM; read -r _; kill -TERM 0; sleep 1; kill -KILL 0";
  int ends[2];
  if (pipe(ends) != 0) {
    return;
  }
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  const ProcessSetup quiet = {.output = PROCESS_DISCARD, .errors = PROCESS_DISCARD};
  spawn(&process->watchdog, (char *const[]){shell, flag, script, NULL}, environ, ends[0], &quiet,
        process->pid);
  close(ends[0]);
  process->lifeline = ends[1];
  if (process->watchdog == 0) {
    close(ends[1]);
  }
}

bool process_start(Process *process, const CommandLine *line, const ProcessSetup *setup,
                   Error *error) {
  *process = (Process){0};
  const int code =
      spawn(&process->pid, line->words, setup->environment ? setup->environment : environ,
            PROCESS_DISCARD, setup, 0);
  if (code != 0) {
    return FAIL(error, ERROR_FAILURE, "cannot run %s: %s", line->words[0], strerror(code));
  }
#ifdef __linux__
  if (setup->memory_limit > 0) {
    const rlim_t bytes = (rlim_t)setup->memory_limit;
    prlimit(process->pid, RLIMIT_DATA, &(struct rlimit){bytes, bytes}, NULL);
  }
#endif
  start_watchdog(process);
  return true;
}

void process_signal(const Process *process, int signal) {
  if (process->pid > 0) {
    kill(-process->pid, signal);
  }
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

void process_kill(Process *process) {
  if (process->pid == 0) {
    return;
  }
  process_signal(process, SIGKILL);
  kill(process->pid, SIGKILL); // in case it has left its group
  int status = 0;
  struct rusage usage = {0};
  while (wait4(process->pid, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  if (process->watchdog != 0) {
    while (waitpid(process->watchdog, NULL, 0) < 0 && errno == EINTR) {
    }
    close(process->lifeline);
  }
#ifdef __APPLE__
  const int64_t peak_unit = 1;
#else
  const int64_t peak_unit = 1024;
#endif
  *process = (Process){.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                       .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                       .cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                       .peak_bytes = usage.ru_maxrss * peak_unit};
}

bool process_ended(Process *process) {
  // It is reaped only after its group is killed, so that the group's number cannot be reused.
  siginfo_t change = {0};
  if (process->pid != 0 &&
      waitid(P_PID, (id_t)process->pid, &change, WEXITED | WNOHANG | WNOWAIT) == 0 &&
      change.si_pid == 0) {
    return false;
  }
  process_kill(process);
  return true;
}

bool process_wait(Process *process, const Deadline *deadline) {
  const double start = clock_seconds();
  while (!process_ended(process)) {
    if (deadline_passed(deadline)) {
      return false;
    }
    // Naps of a fiftieth of the time so far add little to a short run, and cost a long one little.
    const double nap = fmin(0.01, 1e-4 + (clock_seconds() - start) / 50);
    nanosleep(&(struct timespec){.tv_nsec = (long)(nap * 1e9)}, NULL);
  }
  return true;
}

bool process_on_path(const char *program) {
  if (strchr(program, '/')) {
    return access(program, X_OK) == 0;
  }
  bool found = false;
  for (const char *folder = getenv("PATH"); folder && *folder && !found;) {
    const size_t size = strcspn(folder, ":");
    char *path = text_format("%.*s/%s", size ? (int)size : 1, size ? folder : ".", program);
    found = access(path, X_OK) == 0;
    memory_free(path);
    folder += size + (folder[size] == ':');
  }
  return found;
}
