#include "model/io/data/columns.h"

#include "model/io/colors.h"

namespace fourtran {
namespace {

/// Normals have length 1, or 0 where there is none. Pure red has too, but no colour is negative, and few scenes hold
/// only colours of that length that are not pure.
bool areNormals(const Columns& triples) {
  const Eigen::ArrayXd lengths = triples.rowwise().norm();
  const bool unit = !((lengths - 1).abs() > 0.02 && lengths > 0).any();
  const auto mixed = (triples.rowwise().maxCoeff().array() < 0.98 && lengths > 0).count();
  return unit && ((triples.array() < -0.02).any() || (mixed > 100 && 2 * mixed > triples.rows()));
}

}  // namespace

void requirePointCount(double count) {
  if (count > kMostPoints) throw InputError("the cloud has more than the limit of 50 million points");
}

Eigen::RowVector3d unpackColor(std::uint32_t packed) {
  return Eigen::RowVector3<std::uint32_t>(packed >> 16 & 0xFF, packed >> 8 & 0xFF, packed & 0xFF).cast<double>();
}

Cloud cloudOf(const Columns& points, const Columns& colors, bool colorsAreIntegers) {
  if (colors.rows() != 0 && colors.rows() != points.rows()) {
    throw InputError(std::format("there are {} points but {} colours", points.rows(), colors.rows()));
  }
  Cloud cloud;
  cloud.points.reserve(points.rows());
  cloud.colors.reserve(points.rows());
  for (Eigen::Index row = 0; row < points.rows(); ++row) {
    const Point point = points.row(row).head<3>();
    if (!point.allFinite()) continue;
    if (point.cwiseAbs().maxCoeff() > 1e9) throw InputError(std::format("point {} is beyond 10⁹ units", row + 1));
    cloud.add(point, colors.rows() == 0 ? defaultColor() : Color(colors.row(row).head<3>().cast<float>()));
  }
  if (cloud.size() == 0) throw InputError("the cloud has no finite point");
  if (colors.rows() != 0) normaliseColors(cloud.colors, colorsAreIntegers);
  return cloud;
}

Cloud cloudOfColumns(const Columns& table, std::string_view advice) {
  const Eigen::Index width = table.cols();
  const auto withColorsAt = [&](Eigen::Index first) { return cloudOf(table, table.middleCols(first, 3), false); };
  if (width == 3 || width == 4 || (width == 6 && areNormals(table.rightCols(3))))
    return cloudOf(table, Rows<double>(), false);
  const bool opaque = width == 7 && ((table.col(6).array() == 1).all() || (table.col(6).array() == 255).all());
  if (width == 6 || opaque || (width == 9 && areNormals(table.rightCols(3)))) return withColorsAt(3);
  if (width == 9 && areNormals(table.middleCols(3, 3))) return withColorsAt(6);
  throw InputError(
      std::format("it has {} unnamed columns, so which are the colours cannot be told; {}", width, advice));
}

}  // namespace fourtran
