// Child processes, started without a shell, each in a process group of its own, which ends
// when this program does.
#pragma once

#include "base/deadline.h"
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

// An argument vector that owns its words. Zeroed means empty.
typedef struct {
  char **words; // ends with NULL
  size_t count, capacity;
} CommandLine;

void command_line_add(CommandLine *line, const char *word);

// Adds the words of `text`, split at white space. Quotes and backslashes work as in a shell.
bool command_line_split(CommandLine *line, const char *text, Error *error);

// The same for a command as a user gives it, where a program's path may have unquoted spaces.
bool command_line_parse(CommandLine *line, const char *text, Error *error);

// Replaces `placeholder` wherever it stands in a word, and says whether it did anywhere.
bool command_line_fill(CommandLine *line, const char *placeholder, const char *value);
void command_line_free(CommandLine *line);

#define PROCESS_DISCARD (-1)

typedef struct {
  const char *folder;       // the working directory; NULL is ours
  int output, errors;       // file descriptors, or PROCESS_DISCARD; standard input is always empty
  char *const *environment; // NULL is ours
  int64_t memory_limit;     // bytes of data, on Linux; 0 is none
} ProcessSetup;

typedef struct {
  pid_t pid;     // 0 once it has ended, and then the rest is valid
  int exit_code; // -1 if a signal ended it
  int signal;
  double cpu_seconds;
  int64_t peak_bytes;
  pid_t watchdog; // or 0
  int lifeline;   // the pipe that the watchdog waits on
} Process;

bool process_start(Process *process, const CommandLine *line, const ProcessSetup *setup,
                   Error *error);

// True once the process has ended; what is left of its group is then killed. False if the
// deadline passed first.
bool process_wait(Process *process, const Deadline *deadline);

// As process_wait(), but never waits.
bool process_ended(Process *process);

// Sends a signal to the whole group.
void process_signal(const Process *process, int signal);

// Kills the whole group and waits for the process. Harmless if it has ended.
void process_kill(Process *process);

bool process_on_path(const char *program);
