// An option of `Gp` that shrinks the space around the best point.
#pragma once

namespace hone {

// Sequential domain reduction (Stander and Craig 2002): after each trial, each continuous range is narrowed to a
// window around the best point. Windows are shares of the range on its own scale.
struct DomainReduction {
  double oscillation = 0.7;  // what a window is multiplied by when the best jumps to and fro
  double pan = 1.0;          // when it keeps moving one way
  double zoom = 0.9;         // when it stays put
  double smallest_window = 0;
};

}  // namespace hone
