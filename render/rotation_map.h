#pragma once

#include <QRectF>

#include "render/map_dots.h"
#include "render/picture.h"

class QPainter;

namespace fourtran {

/// The gripper's orientations at one voxel on a Mollweide map: a dot sits where the gripper approaches to, its area is
/// its probability, and its hue is the twist about that direction. Where several twists share a direction, the dot is
/// cut like a pie, so that none hides another.
///
/// The middle of the map is straight down, so that top-down grasps are far from the poles and the rim.
struct RotationMap {
  std::vector<MapDot> dots;
  double temperature = 1;
  /// Drawn in place of the dots, where they would say nothing.
  QString remark;
  /// What the policy's own bins are, if the dots are those.
  QString bins;
  /// The predicted orientation, if it belongs to this voxel. It is drawn as a ring.
  std::optional<Rotation> chosen;

  static RotationMap of(const RotationDistribution& distribution);

  /// For the picture's voxel, on the field of `choice`. It may wait for another process, and throw InputError.
  static RotationMap of(const Picture& picture, const Choice& choice, bool soften);

  /// The height that the map and its key take at a given width.
  static double heightFor(double width);
  /// Where a gripper that approaches along `direction` is drawn.
  static QPointF positionOf(const Eigen::Vector3d& direction, const QRectF& area);
  /// A stale map's dots are washed out.
  void paint(QPainter& painter, const QRectF& area, const Theme& theme, bool stale = false) const;
};

}  // namespace fourtran
