// Whatever dominates a column shares its first row. So each row judges the columns that begin with
// it: it numbers the rows that its columns meet, which turns each column into one word and each
// test into one instruction. The matrix is only read, and so rows can be judged in parallel.
#include "encoders/cover/presolve_filter.h"

#include "base/parallel.h"

#define MAX_NEARBY 64 // rows that a row's columns meet, and those columns

typedef struct {
  uint32_t *of_row;
  uint32_t next;
} Labels;

typedef struct {
  ParallelFor loop;
  const SetCover *cover;
  const Deadline *deadline;
  uint8_t *verdicts;
  Labels *labels; // by worker
} ColumnFilter;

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

static void judge_columns(const ColumnFilter *filter, int32_t row, const uint64_t *words) {
  const SetCover *cover = filter->cover;
  const int32_t *columns = lists_begin(&cover->columns_of_row, row);
  const int32_t count = lists_size(&cover->columns_of_row, row);
  uint64_t beginning = 0;
  Cost costs[MAX_NEARBY];
  for (int32_t i = 0; i < count; i++) {
    costs[i] = set_cover_cost(cover, columns[i]);
    beginning |= (uint64_t)(*lists_begin(&cover->rows_of_column, columns[i]) == row) << i;
  }
  for (; beginning; beginning &= beginning - 1) {
    const int32_t own = __builtin_ctzll(beginning);
    const Cost cost = costs[own];
    int dominated = 0;
    for (int32_t i = 0; i < count; i++) {
      const bool wins_a_tie = (words[own] != words[i]) | (i < own);
      dominated |= ((words[own] & ~words[i]) == 0) & (costs[i] < cost + wins_a_tie);
    }
    filter->verdicts[columns[own]] = dominated ? COLUMN_DOMINATED : COLUMN_MAXIMAL;
  }
}

static void filter_batch(ParallelFor *loop, Iteration iteration) {
  const ColumnFilter *filter = CONTAINER_OF(loop, ColumnFilter, loop);
  if (deadline_passed(filter->deadline)) {
    return;
  }
  const SetCover *cover = filter->cover;
  Labels labels = filter->labels[iteration.worker];
  if (!labels.of_row || labels.next > UINT32_MAX / 2) {
    memory_free(labels.of_row);
    labels = (Labels){NEW(uint32_t, cover->row_count), 1};
  }
  uint64_t words[MAX_NEARBY] = {0};
  const int64_t first = (int64_t)iteration.index * LINES_PER_BATCH;
  const int32_t end = (int32_t)MIN(first + LINES_PER_BATCH, cover->row_count);
  for (int32_t row = (int32_t)first; row < end; row++) {
    if (lists_size(&cover->columns_of_row, row) <= MAX_NEARBY &&
        describe_columns(cover, row, labels.of_row, &labels.next, words)) {
      judge_columns(filter, row, words);
    }
  }
  filter->labels[iteration.worker] = labels;
}

uint8_t *cover_filter_columns(const SetCover *cover, int32_t threads, const Deadline *deadline) {
  threads = parallel_threads_within(threads, (int64_t)sizeof(uint32_t) * cover->row_count);
  ColumnFilter filter = {{.run = filter_batch},
                         cover,
                         deadline,
                         NEW(uint8_t, cover->column_count),
                         NEW(Labels, threads)};
  for (int32_t column = 0; column < cover->column_count; column++) {
    filter.verdicts[column] =
        lists_size(&cover->rows_of_column, column) ? COLUMN_UNTESTED : COLUMN_DOMINATED;
  }
  parallel_for(&filter.loop, cover->row_count / LINES_PER_BATCH + 1, threads);
  for (int32_t worker = 0; worker < threads; worker++) {
    memory_free(filter.labels[worker].of_row);
  }
  memory_free(filter.labels);
  return filter.verdicts;
}
