#include "backends/sides/selection.h"

void selection_flip(Selection *selection, int32_t column) {
  const SetCover *cover = selection->cover;
  const bool enters = selection->is_chosen[column] = !selection->is_chosen[column];
  const int32_t sign = enters ? 1 : -1, site_end = set_cover_site_end(cover, column);
  for (int32_t other = set_cover_site(cover, column); other < site_end; other++) {
    selection->is_shut[other] = enters;
  }
  selection->spent += sign * set_cover_cost(cover, column);
  const int32_t *end = lists_end(&cover->rows_of_column, column);
  for (const int32_t *row = lists_begin(&cover->rows_of_column, column); row < end; row++) {
    selection->need[*row] -= sign;
  }
}

Selection selection_new(const SetCover *cover, const IntVec *items) {
  Selection selection = {.cover = cover,
                         .is_chosen = NEW(bool, cover->column_count),
                         .is_shut = NEW(bool, cover->column_count),
                         .need = NEW(int32_t, cover->row_count)};
  for (int32_t row = 0; row < cover->row_count; row++) {
    selection.need[row] = set_cover_demand(cover, row);
  }
  for (int32_t i = 0; i < items->count; i++) {
    if (items->at[i] < cover->column_count && !selection.is_shut[items->at[i]]) {
      selection_flip(&selection, items->at[i]);
    }
  }
  return selection;
}

void selection_free(Selection *selection) {
  memory_free(selection->is_chosen);
  memory_free(selection->is_shut);
  memory_free(selection->need);
}
