// A slot is used again once its row is done, so a long problem needs no more than a short one.
#include "backends/cover/frontier_slots.h"

Slots slots_new(const SetCover *cover) {
  return (Slots){
      .cover = cover,
      .slot_of = NEW(uint8_t, cover->row_count),
      .is_seated = NEW(bool, cover->column_count),
      .column_mask = NEW(Mask, cover->column_count),
  };
}

void slots_free(Slots *slots) {
  memory_free(slots->slot_of);
  memory_free(slots->is_seated);
  memory_free(slots->column_mask);
}

static void toggle(Slots *slots, int32_t row) {
  const Mask bit = mask_of(slots_find(slots, row));
  const int32_t *end = lists_end(&slots->cover->columns_of_row, row);
  for (const int32_t *at = lists_begin(&slots->cover->columns_of_row, row); at < end; at++) {
    slots->column_mask[*at] = mask_xor(slots->column_mask[*at], bit);
  }
  slots->used = mask_xor(slots->used, bit);
}

static bool seat(Slots *slots, int32_t row) {
  const Mask vacant = mask_minus(MASK_FULL, slots->used);
  if (!mask_any(vacant)) {
    return false;
  }
  const int32_t slot = mask_first(vacant);
  slots->row_in[slot] = row;
  slots->slot_of[row] = (uint8_t)(slot + 1);
  toggle(slots, row);
  return true;
}

bool slots_open(Slots *slots, int32_t row, Mask *filled) {
  const SetCover *cover = slots->cover;
  const Mask before = slots->used;
  if (!slots->slot_of[row] && !seat(slots, row)) {
    return false;
  }
  const int32_t *last = lists_end(&cover->columns_of_row, row);
  for (const int32_t *column = lists_begin(&cover->columns_of_row, row); column < last; column++) {
    if (slots->is_seated[*column]) {
      continue;
    }
    slots->is_seated[*column] = true;
    const int32_t *end = lists_end(&cover->rows_of_column, *column);
    for (const int32_t *other = lists_begin(&cover->rows_of_column, *column); other < end;
         other++) {
      if (!slots->slot_of[*other] && !seat(slots, *other)) {
        return false;
      }
    }
  }
  *filled = mask_minus(slots->used, before);
  return true;
}

void slots_close(Slots *slots, int32_t row) {
  toggle(slots, row);
}

void slots_list_choices(const Slots *slots, int32_t slot, ColumnChoices *choices) {
  const Lists *lists = &slots->cover->columns_of_row;
  const int32_t row = slots->row_in[slot];
  RESERVE(Choice, choices->at, choices->capacity, choices->count + lists_size(lists, row));
  Choice *at = choices->at + choices->count;
  const int32_t *columns = lists_begin(lists, row);
  const int32_t count = lists_size(lists, row);
  for (int32_t i = 0; i < count; i++) {
    at[i] = (Choice){.mask = slots->column_mask[columns[i]],
                     .cost = set_cover_cost(slots->cover, columns[i]),
                     .column = columns[i]};
  }
  // A choice goes if one that was kept, or one still to come, holds it. No branch depends on a
  // mask.
  int32_t kept = 0;
  for (int32_t i = 0; i < count; i++) {
    const Choice choice = at[i];
    at[i].mask = (Mask){{0}};
    bool is_needless = false;
    for (int32_t other = 0; other < count; other++) {
      is_needless |= mask_within(choice.mask, at[other].mask) & (at[other].cost <= choice.cost);
    }
    at[kept] = choice;
    at[kept].mask = is_needless ? (Mask){{0}} : choice.mask;
    kept += !is_needless;
  }
  choices->count += kept;
}
