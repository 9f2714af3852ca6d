#pragma once

#include "model/symmetry/diagnosis.h"

namespace fourtran {

enum class SymmetryVerdict : std::uint8_t {
  /// Under arbitrary rotations too, to within rounding.
  Exact,
  /// Exact where voxels go to voxels, and within the tolerances elsewhere.
  Approximate,
  Broken,
  /// There was nothing to judge it by.
  Inconclusive,
};

const char* nameOf(SymmetryVerdict verdict);

struct CheckOptions {
  static constexpr int kThoroughPairs = 100;

  int pairs = 20;
  std::uint64_t seed = 0;
  ChosenTolerances tolerances;
  /// Judges lattice rotations by the grid's interior alone.
  bool ignoreBorder = false;
};

/// One line of the verdict.
struct Criterion {
  std::string name;
  double value = 0;
  double limit = 0;
  /// "" for a share, "mm" or "°".
  std::string unit;

  bool holds() const { return value <= limit; }
};

/// Whether a policy is equivariant on one scene, and if not, where and why.
struct Check {
  SymmetryVerdict verdict = SymmetryVerdict::Inconclusive;
  std::vector<Criterion> criteria;
  Diagnosis diagnosis;
  /// What was left out or could not be tested, a sentence each.
  std::vector<std::string> notes;

  std::string group;
  Arithmetic arithmetic;
  /// The worst. NaN if there is no field, or no lattice rotation takes its bins to bins.
  double latticeError = NAN;

  /// These are judged: the staged scene under the lattice rotations and under shifts, and the staged pair.
  Series lattice;
  Series shifts;
  Series pairs;
  /// These are not: the pair turned where it stands, with whole surfaces and through the cameras.
  Series inScene;
  Series throughCameras;

  std::array<const Series*, 5> series() const { return {&lattice, &pairs, &shifts, &inScene, &throughCameras}; }
  bool passed() const { return verdict <= SymmetryVerdict::Approximate; }
  /// A few sentences: the verdict, and the diagnosis.
  std::string summary() const;
  /// The judged trial that is furthest past its tolerance, with its series. Null if there is none.
  std::pair<const Series*, const Trial*> worst() const;

  /// Every trial runs the policy on the moved input. Throws InputError if the policy fails, and Cancelled when stopped.
  static Check of(const Policy& policy, const Scene& scene, const CheckOptions& options, const Progress& progress = {},
                  const std::stop_token& stop = {});
};

}  // namespace fourtran
