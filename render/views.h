#pragma once

#include <QString>
#include "render/picture.h"

namespace fourtran {

struct View {
  /// Empty if it stands alone.
  QString name;
  Picture picture;
};

/// The 3D views that share one camera, from the left: the picture's own, then its rival's, or the symmetry lab's two.
std::vector<View> viewsOf(const Picture& picture);

}  // namespace fourtran
