#pragma once

#include "model/policy/architecture.h"
#include "model/train/context.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// A connected part of a cloud.
struct Piece {
  Cloud cloud;
  /// A point about every two voxels.
  std::vector<Point> outline;
  /// How far apart the cloud's points lie.
  double spacing = 0;
  /// Whether a later step of the demonstration picks it, so that it would have been no mistake now.
  bool pickedLater = false;

  static Piece of(Cloud cloud, double voxelSize);
  Color meanColor() const;
};

/// One view of a step, divided by its points and the two poses alone.
struct DividedView {
  /// What is under the pick.
  Piece held;
  /// What that comes nearest to when it is placed.
  Piece target;
  std::vector<Piece> others;
};

/// A demonstrated step, made ready for augmenting.
struct Example {
  Pose pick;
  Pose place;
  std::vector<DividedView> views;
  /// Of the held piece, in its fullest view.
  Point centre;
  /// The part of the held piece that meets the target, before the pick.
  Point contact;
  Anchor anchor;
  /// Away from the table, if there is one.
  std::optional<Point> up;
  /// How far the held piece extends from the grasp, and from its own centre.
  double extentFromGrasp = 0;
  double extentFromCentre = 0;
  /// How far from that centre, once placed, the target first shows more than a rod, which would leave a turn open.
  double extentOfTarget = 0;

  /// Throws InputError, with a clause, unless there is an object at the pick and something else near its place.
  /// A planar one keeps what is seen from above, with the table at z = 0, and its gripper must point down.
  static Example of(const DemonstratedStep& given, const Architecture& architecture);
  /// Marks the other piece that lies under this pick of a later step, if any does.
  void expectPick(const Pose& later);
};

/// No piece, and no kernel, is larger.
constexpr double kLongestReach = 0.3;

}  // namespace fourtran
