#include "app/commands/check_pair.h"

#include <format>
#include "model/io/arrays/array_file.h"
#include "model/io/fields/field_keys.h"
#include "model/io/fields/placement.h"
#include "model/io/fields/rotation_arrays.h"
#include "model/symmetry/pair_readings.h"
#include "model/symmetry/tolerances.h"

namespace fourtran {
namespace {

/// One for each entry of a batch, or for the one that the user names.
void addPairs(std::vector<SavedPair>& pairs, const std::array<std::string, 2>& files,
              const std::array<Reading, 2>& readings, const std::string& rotationFile, const std::optional<int>& step) {
  const std::vector<Rotation> rotations = aboutFile(rotationFile, [&] {
    const NamedArrays arrays = openArrayFile(rotationFile);
    return readRotations(arrays.entries().size() == 1 ? arrays.entries().front() : arrays.at("rotation"));
  });
  const std::array arrays{openArrayFile(files[0]), openArrayFile(files[1])};
  std::array<int, 2> batches{};
  for (int side = 0; side < 2; ++side) {
    batches.at(side) = aboutFile(files.at(side), [&] {
      return FieldArrays(arrays.at(side), withAnyConvention(arrays.at(side), readings.at(side)), {}).batchSize();
    });
  }
  if (batches[0] != batches[1])
    throw InputError(std::format("the two files hold batches of {} and {}", batches[0], batches[1]));
  if (rotations.size() > 1 && countOf(rotations) != batches[0]) {
    throw FileError(rotationFile,
                    std::format("it holds {} rotations, for a batch of {}", rotations.size(), batches[0]));
  }
  if (step && (*step < 0 || *step >= batches[0]))
    throw InputError(std::format("there is no step {}: the batch has {}, counted from 0", *step, batches[0]));
  for (int entry = step.value_or(0); entry < (step ? *step + 1 : batches[0]); ++entry) {
    pairs.push_back({arrays[0], arrays[1], readings, entry, rotations[rotations.size() > 1 ? entry : 0]});
  }
}

/// What the user, or else the first file, says of the reading. Parts that neither gives are empty.
PairReading claimOf(const SavedPair& pair, const Reading& given) {
  const std::string convention = statedConvention(pair.before, given);
  const std::optional<Eigen::Matrix3i> axes = statedAxes(pair.before, given);
  return {convention.empty() ? "" : std::string(nameOf(conventionNamed(convention))), axes ? axesText(*axes) : ""};
}

Json judgeReadings(std::span<const PairReading> all, const PairReading& claim, double tolerance) {
  Json fitting = Json::array();
  double least = NAN;
  for (const auto& [convention, axes, error] : all) {
    if (error <= tolerance)
      fitting.push_back(
          {{"convention", convention.empty() ? Json() : Json(convention)}, {"axes", axes}, {"error", error}});
    if ((claim.convention.empty() || convention == claim.convention) && (claim.axes.empty() || axes == claim.axes))
      least = std::fmin(least, error);
  }
  const bool passed = least <= tolerance;
  const std::string claimed =
      claim.convention + (claim.convention.empty() || claim.axes.empty() ? "" : " with axes ") + claim.axes;
  const std::string summary =
      fitting.empty() ? "No convention and axis order makes the second output the first one, turned. Either the "
                        "network is not equivariant, or the input was turned otherwise."
      : !passed ? std::format("The outputs do not agree when read as {}, but do under the {} readings that are listed.",
                              claimed, fitting.size())
      : all.size() <= 16
          ? std::format(
                "{} readings fit. In the plane, a turn tells only which way the angles run against the image's axes.",
                fitting.size())
      : fitting.size() > 2
          ? std::format("{} readings fit. A pair that is turned about another axis narrows the list.", fitting.size())
          : std::format("{} readings fit. No rotation tells an axis order from its negative.", fitting.size());
  return {{"passed", passed},
          {"verdict", passed ? "exact" : "broken"},
          {"summary", summary},
          {"lattice_error", least},
          {"readings", fitting}};
}

}  // namespace

CLI::Option* PairArguments::declare(CLI::App& command) {
  constexpr const char* kGroup = "SAVED OUTPUTS";
  CLI::Option* pair =
      command
          .add_option(
              "--pair", files,
              "A network's outputs for an input, and for that input turned. More pairs narrow the list of readings")
          ->type_name("A B")
          ->allow_extra_args(false)
          ->group(kGroup);
  CLI::Option* rotation =
      command
          .add_option("--rotation", rotations,
                      "The 3 x 3 matrix that turned the input: one file for each pair, or one for all")
          ->allow_extra_args(false)
          ->needs(pair)
          ->group(kGroup);
  command.add_option("--rotated-key", rotatedKey, "Which array is the field in B, if that is not --key")
      ->needs(pair)
      ->group(kGroup);
  return pair->needs(rotation);
}

Json PairArguments::check(const OpenOptions& options, std::optional<double> chosenTolerance) const {
  if (rotations.size() != 1 && rotations.size() != files.size())
    throw InputError(std::format("there are {} pairs but {} rotations", files.size(), rotations.size()));
  std::array readings{options.reading, options.reading};
  if (!rotatedKey.empty()) readings[1].key = rotatedKey;
  std::vector<SavedPair> pairs;
  for (std::size_t index = 0; index < files.size(); ++index) {
    addPairs(pairs, {files[index].first, files[index].second}, readings, rotations[rotations.size() > 1 ? index : 0],
             options.step);
  }
  const PairReading claim = claimOf(pairs.front(), options.reading);
  const SavedPair& first = pairs.front();
  const FieldArrays field(first.before, withAnyConvention(first.before, readings[0]), {});
  const double tolerance = chosenTolerance.value_or(Tolerances::latticeFor(field.values().type.name()));
  std::vector<PairReading> all;
  try {
    all = readingsOf(pairs, tolerance);
  } catch (const NoAction& flat) {
    return {{"passed", false},
            {"verdict", "inconclusive"},
            {"summary", std::format("Inconclusive: {}.", flat.what())},
            {"lattice_error", nullptr},
            {"readings", Json::array()}};
  }

  Json result = judgeReadings(all, claim, tolerance);
  const Cell before = field.shape();
  const Cell after = FieldArrays(first.after, withAnyConvention(first.after, readings[1]), {}).shape();
  if (result["readings"].empty() && !std::ranges::is_permutation(before, after)) {
    result["summary"] = std::format("The two grids are {} and {}, so one is not the other, turned.",
                                    shapeText({before.begin(), before.end()}), shapeText({after.begin(), after.end()}));
  }
  return result;
}

}  // namespace fourtran
