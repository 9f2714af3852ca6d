#include "model/io/fields/field_file.h"

#include "model/base/parallel.h"
#include "model/io/arrays/npz_writer.h"

namespace fourtran {
namespace {

/// The coefficients of the cells with one z index, x running fastest.
std::string slab(const FourierField& field, Level level, int z) {
  const Lattice lattice = field.lattice(level);
  const std::size_t cellBytes = sizeof(float) * field.group().coefficientCount(field.degree(level));
  std::string bytes(cellBytes * lattice.size.x() * lattice.size.y(), '\0');
  parallelChunks(lattice.size.x() * lattice.size.y(), 512, [&](int begin, int end) {
    std::vector<Point> centres;
    for (int at = begin; at < end; ++at)
      centres.push_back(lattice.centreOf({at % lattice.size.x(), at / lattice.size.x(), z}));
    const Rows<float> coefficients = field.coefficients(level, centres);
    std::copy_n(reinterpret_cast<const char*>(coefficients.data()), cellBytes * centres.size(),
                &bytes[begin * cellBytes]);
  });
  return bytes;
}

}  // namespace

void writeFieldFile(const Path& path, const FourierField& field, Level level, const std::optional<Pose>& afterPick,
                    double height) {
  const Lattice lattice = field.lattice(level);
  const std::int64_t count = field.group().coefficientCount(field.degree(level));
  // With coefficients as the first axis, only Fortran order keeps each cell's together, as streaming needs.
  Shape shape{count, lattice.size.x(), lattice.size.y(), lattice.size.z()};
  if (field.group().isPlanar()) shape.pop_back();
  const std::string header = npyHeader("<f4", shape, ArrayOrder::Fortran);
  int z = -1;
  const auto nextPiece = [&] {
    const int piece = z++;
    return piece < 0 ? header : slab(field, level, piece);
  };
  const Point origin = lattice.centreOf(Cell::Zero());
  std::vector<NpzMember> members{
      {"field", header.size() + sizeof(float) * count * lattice.cellCount(), nextPiece},
      NpzMember::text("convention", "fourtran"),
      NpzMember::whole("origin", formatNpy({{3}, {origin.x(), origin.y(), origin.z()}})),
      NpzMember::whole("voxel_size", formatNpy({{}, {lattice.spacing}})),
      NpzMember::matrix("index_to_xyz", Rotation::Identity()),
      NpzMember::matrix("gripper_offset", (poseOf({0, 0, height}) * field.gripperOffset()).matrix())};
  if (afterPick) members.push_back(NpzMember::matrix("after_pick", afterPick->matrix()));
  writeNpz(path, members);
}

void writeFieldFile(const Path& path, const Decision& decision, Phase phase, Level level) {
  const Choice* choice = decision.choice(phase);
  const auto* field = choice != nullptr ? dynamic_cast<const FourierField*>(choice->field.get()) : nullptr;
  if (field == nullptr)
    throw InputError(std::format("the policy gave no {} coefficients for this scene", nameOf(phase)));
  writeFieldFile(path, *field, level, phase == Phase::Pick ? std::nullopt : std::optional(decision.pick.gripper()),
                 field->restingHeight(choice->best()));
}

}  // namespace fourtran
