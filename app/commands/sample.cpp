#include "app/commands/commands.h"
#include "model/io/arrays/array_file.h"
#include "model/io/fields/rotation_arrays.h"

namespace fourtran {
namespace {

struct SampleOptions {
  std::string field;
  std::vector<int> voxel;
  std::string rotations;
  OpenOptions reading;
};

Json runSample(const SampleOptions& options) {
  const std::vector<Rotation> rotations = aboutFile(options.rotations, [&] {
    const NamedArrays arrays = openArrayFile(options.rotations);
    return readRotations(arrays.entries().size() == 1 ? arrays.entries().front() : arrays.at("rotations"));
  });
  const Eigen::VectorXd values = aboutFile(options.field, [&] {
    const FieldArrays field(openArrayFile(options.field), options.reading.reading, emptyWorkspace());
    if (field.batchSize() > 1 && !options.reading.step) {
      throw InputError(std::format("it holds a batch of {} fields; choose one with --step", field.batchSize()));
    }
    return field.sample(options.reading.step.value_or(0), voxelIndex(options.voxel, field.shape()), rotations);
  });
  return {{"values", std::vector(values.begin(), values.end())}};
}

}  // namespace

Command addSample(CLI::App& app) {
  const auto options = std::make_shared<SampleOptions>();
  CLI::App& command = *app.add_subcommand("sample", "Print a saved field's values at one voxel");
  command.add_option("FIELD", options->field, "An .npy, .npz, .pt or .safetensors file")->required();
  declareVoxel(command, options->voxel, "I,J,K: the indices of the array's three spatial axes, or in the plane I,J")
      ->required();
  command.add_option("--rotations", options->rotations, "An array of 3 x 3 matrices")->required();
  declareFieldReading(command, options->reading);
  return [options] { return runSample(*options); };
}

}  // namespace fourtran
