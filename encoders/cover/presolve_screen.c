// Whatever dominates a column shares its first row. So each row judges the columns that begin with
// it: it numbers the rows that its columns meet, which turns each column into one word and each
// test into one instruction. The matrix is only read, and so rows can be judged in parallel.
#include "encoders/cover/presolve_screen.h"

#include "base/thread.h"

#include <stdatomic.h>
#include <string.h>

#define MAX_NEARBY 64 // rows that a row's columns meet, and those columns

typedef struct {
  Work work;
  const SetCover *cover;
  const Deadline *deadline;
  uint8_t *verdicts;
  _Atomic int64_t next_row;
} Screen;

// `label` gives each row that has been met the value of `*labels` at the time. False if the columns
// meet too many rows.
static bool describe_columns(const SetCover *cover, int32_t row, uint32_t *label, uint32_t *labels,
                             uint64_t words[MAX_NEARBY]) {
  const int32_t *columns = lists_begin(&cover->columns_of_row, row);
  const int32_t count = lists_size(&cover->columns_of_row, row);
  const uint32_t first = *labels;
  uint32_t next = first;
  for (int32_t i = 0; i < count && next - first <= MAX_NEARBY; i++) {
    if (lists_size(&cover->rows_of_column, columns[i]) > MAX_NEARBY) {
      *labels = next;
      return false;
    }
    uint64_t word = 0;
    const int32_t *end = lists_end(&cover->rows_of_column, columns[i]);
    for (const int32_t *at = lists_begin(&cover->rows_of_column, columns[i]); at < end; at++) {
      const uint32_t old = label[*at];
      const uint32_t now = old < first ? next : old;
      next += old < first;
      label[*at] = now;
      word |= (uint64_t)1 << (now % 64);
    }
    words[i] = word;
  }
  *labels = next;
  return next - first <= MAX_NEARBY;
}

static void judge_columns(const Screen *screen, int32_t row, const uint64_t *words) {
  const SetCover *cover = screen->cover;
  const int32_t *columns = lists_begin(&cover->columns_of_row, row);
  const int32_t count = lists_size(&cover->columns_of_row, row);
  uint64_t beginning = 0;
  for (int32_t i = 0; i < count; i++) {
    beginning |= (uint64_t)(*lists_begin(&cover->rows_of_column, columns[i]) == row) << i;
  }
  for (; beginning; beginning &= beginning - 1) {
    const int32_t own = __builtin_ctzll(beginning);
    int dominated = 0;
    for (int32_t i = 0; i < count; i++) {
      dominated |= ((words[own] & ~words[i]) == 0) & ((words[own] != words[i]) | (i < own));
    }
    screen->verdicts[columns[own]] = dominated ? COLUMN_DOMINATED : COLUMN_MAXIMAL;
  }
}

static bool screen_rows(Work *work, Error *error) {
  (void)error;
  Screen *screen = CONTAINER_OF(work, Screen, work);
  const SetCover *cover = screen->cover;
  uint32_t *label = NEW(uint32_t, cover->row_count);
  uint32_t labels = 1;
  uint64_t words[MAX_NEARBY] = {0};
  int64_t first = 0;
  while ((first = atomic_fetch_add(&screen->next_row, ROWS_PER_SHARE)) < cover->row_count &&
         !deadline_passed(screen->deadline)) {
    if (labels > UINT32_MAX / 2) {
      memset(label, 0, (size_t)cover->row_count * sizeof *label);
      labels = 1;
    }
    const int32_t end = (int32_t)MIN(first + ROWS_PER_SHARE, cover->row_count);
    for (int32_t row = (int32_t)first; row < end; row++) {
      if (lists_size(&cover->columns_of_row, row) <= MAX_NEARBY &&
          describe_columns(cover, row, label, &labels, words)) {
        judge_columns(screen, row, words);
      }
    }
  }
  memory_free(label);
  return true;
}

void presolve_share(Work *work, int32_t lines, int32_t threads) {
  Error error;
  if (!thread_team(work, MIN(threads, lines / ROWS_PER_SHARE + 1), &error)) {
    memory_exhausted();
  }
}

uint8_t *cover_screen_columns(const SetCover *cover, int32_t threads, const Deadline *deadline) {
  Screen screen = {{screen_rows}, cover, deadline, NEW(uint8_t, cover->column_count), 0};
  for (int32_t column = 0; column < cover->column_count; column++) {
    screen.verdicts[column] =
        lists_size(&cover->rows_of_column, column) ? COLUMN_UNTESTED : COLUMN_DOMINATED;
  }
  presolve_share(&screen.work, cover->row_count, threads);
  return screen.verdicts;
}
