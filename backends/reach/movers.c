#include "backends/reach/movers.h"

NearMovers near_movers_open(const ReachSchedule *schedule) {
  const Lists *tracks = &schedule->tracks;
  if (tracks->count == 0) {
    return (NearMovers){.schedule = schedule};
  }
  TileRange *extents = NEW(TileRange, tracks->count);
  for (int32_t track = 0; track < tracks->count; track++) {
    TileRange extent = {INT32_MAX, 0};
    for (const int32_t *at = lists_begin(tracks, track); at < lists_end(tracks, track); at++) {
      extent = (TileRange){MIN(extent.low, *at), MAX(extent.high, *at)};
    }
    extents[track] = extent;
  }
  return (NearMovers){schedule, extents, NEW(TrackMover, schedule->movers.items.count), 0};
}

void near_movers_close(NearMovers *movers) {
  memory_free(movers->extents);
  memory_free(movers->at);
}

void near_movers_choose(NearMovers *movers, TileRange range, int32_t tick) {
  const Lists *tracks = &movers->schedule->tracks, *places = &movers->schedule->movers;
  movers->count = 0;
  for (int32_t track = 0; track < tracks->count; track++) {
    if (movers->extents[track].high < range.low || movers->extents[track].low > range.high) {
      continue;
    }
    const int32_t first = tracks->start.at[track], length = lists_size(tracks, track);
    const int32_t gone = tick % length;
    for (const int32_t *at = lists_begin(places, track); at < lists_end(places, track); at++) {
      const int32_t place = *at + gone < length ? *at + gone : *at + gone - length;
      movers->at[movers->count++] = (TrackMover){first + place, first, first + length - 1};
    }
  }
}

void near_movers_step(NearMovers *movers, uint64_t *set) {
  const int32_t *const tiles = movers->schedule->tracks.items.at;
  const int32_t count = movers->count;
  for (int32_t i = 0; i < count; i++) {
    const TrackMover mover = movers->at[i];
    const int32_t place = mover.place == mover.last ? mover.first : mover.place + 1;
    movers->at[i].place = place;
    tile_set_remove(set, tiles[place]);
  }
}
