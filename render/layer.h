#pragma once

#include "render/picture.h"

namespace fourtran {

/// One kind of thing in the 3D view. It rebuilds only what differs from the picture that it showed last.
class Layer {
 public:
  virtual ~Layer() = default;
  virtual void show(const Picture& picture) = 0;
};

}  // namespace fourtran
