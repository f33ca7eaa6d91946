// Strokes are laid out for the top side or the top left corner, and mirrored into place.
#include "frontends/centaur/layout.h"

enum { CORNER = 8, POST_LENGTH = 18, GAP = 12 };

static Stroke turned(Stroke stroke, Direction direction) {
  const Point towards = direction_offset(direction);
  if (towards.y == 0) {
    stroke.start = (Point){stroke.start.y, stroke.start.x};
    stroke.step = (Point){stroke.step.y, stroke.step.x};
  }
  if (towards.x > 0) {
    stroke.start.x = TILE - 1 - stroke.start.x;
    stroke.step.x = -stroke.step.x;
  }
  if (towards.y > 0) {
    stroke.start.y = TILE - 1 - stroke.start.y;
    stroke.step.y = -stroke.step.y;
  }
  return stroke;
}

Stroke layout_doorway(Direction direction, int32_t inset) {
  const Point towards = direction_offset(direction);
  const Stroke gap = {{CORNER + POST_LENGTH, inset}, {1, 0}, GAP};
  const Stroke corner = {{1 + inset / 2, CORNER - 1 + (inset + 1) / 2}, {1, -1}, CORNER - 1};
  return turned(towards.x && towards.y ? corner : gap, direction);
}

Stroke layout_post(int32_t index) {
  static const Direction sides[] = {NORTH, EAST, SOUTH, WEST};
  const Stroke post = {{CORNER + index % 2 * (POST_LENGTH + GAP), 0}, {1, 0}, POST_LENGTH};
  return turned(post, sides[index / 2]);
}
