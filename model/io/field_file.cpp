#include "model/io/field_file.h"

#include "model/base/parallel.h"
#include "model/io/npz.h"

namespace fourtran {
namespace {

/// NumPy keeps text as four bytes for each character.
std::string textArray(std::string_view text) {
  std::string bytes = npyHeader(std::format("<U{}", text.size()), {});
  for (const char character : text) bytes.append({character, 0, 0, 0});
  return bytes;
}

/// The coefficients of the cells with one z index, x running fastest.
std::string slab(const FourierField& field, Level level, int z) {
  const Lattice lattice = field.lattice(level);
  const std::size_t cellBytes = sizeof(float) * field.group().coefficientCount(field.degree(level));
  std::string bytes(cellBytes * lattice.size.x() * lattice.size.y(), '\0');
  parallelChunks(lattice.size.y(), 1, [&](int y, int) {
    std::vector<Point> row(lattice.size.x());
    for (int x = 0; x < lattice.size.x(); ++x) row[x] = lattice.centreOf({x, y, z});
    const Rows<float> coefficients = field.coefficients(level, row);
    std::copy_n(reinterpret_cast<const char*>(coefficients.data()), cellBytes * row.size(),
                &bytes[y * cellBytes * row.size()]);
  });
  return bytes;
}

}  // namespace

void writeFieldFile(const Path& path, const FourierField& field, Level level) {
  const Lattice lattice = field.lattice(level);
  const std::int64_t count = field.group().coefficientCount(field.degree(level));
  // With coefficients as the first axis, only Fortran order keeps each cell's together, as streaming needs.
  const std::string header =
      npyHeader("<f4", {count, lattice.size.x(), lattice.size.y(), lattice.size.z()}, ArrayOrder::Fortran);
  int z = -1;
  const auto nextPiece = [&] {
    const int piece = z++;
    return piece < 0 ? header : slab(field, level, piece);
  };
  const Point origin = lattice.centreOf(Cell::Zero());
  writeNpz(path, {{"field", header.size() + sizeof(float) * count * lattice.cellCount(), nextPiece},
                  NpzMember::whole("convention", textArray("fourtran")),
                  NpzMember::whole("origin", formatNpy({{3}, {origin.x(), origin.y(), origin.z()}})),
                  NpzMember::whole("voxel_size", formatNpy({{}, {lattice.spacing}})),
                  NpzMember::matrix("index_to_xyz", Rotation::Identity()),
                  NpzMember::matrix("gripper_offset", field.gripperOffset().matrix())});
}

}  // namespace fourtran
