#pragma once

#include <QString>

#include "render/picture.h"

namespace fourtran {

/// Numbers in words, each with what it is conditional on, and its level.

/// "fine level" or "coarse level", or "single level" for a field that has one.
QString levelText(const ActionField& field, Level level);

/// As in "voxel (3, 4, 5)".
QString voxelText(const Spot& spot);

/// The probability of the heat cell that holds `point`.
QString cellText(const Choice& choice, const Point& point);

QString measureText(HeatMeasure measure);
/// A value of a heat survey, in its unit.
QString valueText(HeatMeasure measure, double value, int digits = 2);

/// A few lines on the voxel at `point`, of a picture that has a field.
QString hoverText(const Picture& picture, const Point& point);

/// As a list of rows, which Python and JSON both read.
QString matrixText(const Pose& pose);
/// As a JSON object, whose key names the quaternion's order.
QString quaternionText(const Pose& pose, bool scalarFirst);

}  // namespace fourtran
