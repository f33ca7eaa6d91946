// Record locks, which end with the process, keep campaigns apart. Byte 0 is held while the file
// is read or extended, and byte I for as long as shard I runs, so shards may share a file but no
// run is made twice. Where the file system has no locks, the campaign goes on without.
#include "lab/bench/journal.h"

#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A length of 0 has no end. False only if another process holds the lock.
static bool lock(const Journal *journal, int command, short type, off_t start, off_t length) {
  struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
  int code;
  do {
    code = fcntl(fileno(journal->stream), command, &range);
  } while (code != 0 && errno == EINTR);
  return code == 0 || (errno != EACCES && errno != EAGAIN);
}

static bool fail_to_write(const Journal *journal, Error *error) {
  return FAIL(error, ERROR_FAILURE, "cannot write %s: %s", journal->name, strerror(errno));
}

bool journal_open(Journal *journal, const char *path, int32_t shard, Error *error) {
  const bool echoes = path && strcmp(path, "-") == 0;
  const bool kept = path && !echoes;
  *journal =
      (Journal){kept ? fopen(path, "a+") : scratch_file(), kept ? path : "the results", echoes};
  struct stat about;
  if (!journal->stream || fstat(fileno(journal->stream), &about) != 0) {
    return fail_to_write(journal, error);
  }
  fcntl(fileno(journal->stream), F_SETFD, FD_CLOEXEC);
  if (!S_ISREG(about.st_mode)) {
    return FAIL(error, ERROR_FAILURE, "cannot keep results in %s: use a regular file, or -o -",
                journal->name);
  }
  return lock(journal, F_SETLK, F_WRLCK, MAX(shard, 1), shard ? 1 : 0) ||
         FAIL(error, ERROR_INPUT, "another gridc bench is writing %s", journal->name);
}

void journal_close(Journal *journal) {
  if (journal->stream) {
    fclose(journal->stream);
  }
}

// Leaves the file ending in a newline: ends a last row that is whole, and drops one that is not.
static bool mend_last_line(int file) {
  const off_t end = lseek(file, 0, SEEK_END);
  off_t start = end;
  for (char byte = 0; start > 0; start--) {
    if (pread(file, &byte, 1, start - 1) != 1) {
      return false;
    }
    if (byte == '\n') {
      break;
    }
  }
  if (start == end) {
    return true;
  }
  const size_t size = (size_t)(end - start);
  char *line = NEW(char, size);
  const bool read = pread(file, line, size, start) == (ssize_t)size;
  json_t *row = json_loadb(line, size, 0, NULL);
  const bool mended = read && (row ? write(file, "\n", 1) == 1 : ftruncate(file, start) == 0);
  json_decref(row);
  memory_free(line);
  return mended;
}

bool journal_read(Journal *journal, RowReader *reader, Error *error) {
  bool torn;
  lock(journal, F_SETLKW, F_WRLCK, 0, 1);
  rewind(journal->stream);
  const bool read = results_read(journal->stream, journal->name, reader, &torn, error) &&
                    (mend_last_line(fileno(journal->stream)) || fail_to_write(journal, error));
  fflush(journal->stream); // so that the next reading starts with an empty buffer
  lock(journal, F_SETLK, F_UNLCK, 0, 1);
  return read;
}

static bool write_all(int file, const char *bytes, size_t size) {
  while (size > 0) {
    const ssize_t written = write(file, bytes, size);
    if (written < 0) {
      return false;
    }
    bytes += written;
    size -= (size_t)written;
  }
  return true;
}

bool journal_append(Journal *journal, const json_t *row, bool durable, Error *error) {
  Capture line;
  capture_open(&line);
  const bool has_whole_costs = json_integer_value(json_object_get(row, "version")) == 1;
  json_dumpf(row, line.stream,
             JSON_COMPACT | (has_whole_costs ? JSON_REAL_PRECISION(9) : RESULT_PRECISION));
  fputc('\n', line.stream);
  capture_close(&line);
  const int file = fileno(journal->stream);
  lock(journal, F_SETLKW, F_WRLCK, 0, 1);
  const bool written =
      (mend_last_line(file) && write_all(file, line.text, line.size) &&
       (!durable || fsync(file) == 0) &&
       (!journal->echoes || (fputs(line.text, stdout) >= 0 && fflush(stdout) == 0))) ||
      fail_to_write(journal, error);
  lock(journal, F_SETLK, F_UNLCK, 0, 1);
  memory_free(line.text);
  return written;
}
