#include <hwy/targets.h>

#include "model/base/random.h"
#include "model/base/statistics.h"
#include "model/group/harmonics.h"
#include "model/policy/reach.h"
#include "model/policy/sampled_lift.h"
#include "model/policy/tensors.h"
#include "tests/support/suite.h"

namespace fourtran {

class MomentTest : public QObject {
  Q_OBJECT

  std::vector<Point> scatter(int count, const Point& centre = Point::Zero()) {
    std::vector<Point> points(count);
    for (Point& point : points) point = centre + random_.normalVector(0.05);
    return points;
  }

  Rows<float> noise(Eigen::Index rows, Eigen::Index columns) {
    return Rows<float>::NullaryExpr(rows, columns, [&] { return static_cast<float>(random_.normal()); });
  }

  static void onEveryInstructionSet(const std::function<void()>& verify) {
    for (const std::int64_t target : {HWY_SSE2, HWY_AVX2, HWY_AVX3}) {
      hwy::SetSupportedTargetsForTest(0);
      if ((hwy::SupportedTargets() & target) == 0) continue;
      hwy::SetSupportedTargetsForTest(target);
      verify();
    }
  }

  Random random_{5};

 private Q_SLOTS:
  void cleanup() { hwy::SetSupportedTargetsForTest(0); }

  void operatorMatchesItsDefinitionOnEveryInstructionSet() {
    const MomentBasis basis{0.1, 0.01, 5, 6};
    const int harmonics = harmonicCount(basis.degree);
    // Far from the origin, with a count that fills no vector, and with one query on a site and one out of reach.
    const Sites sites(scatter(333, {100, 0, 0}));
    std::vector<Point> queries = scatter(5, {100, 0, 0});
    queries.insert(queries.end(), {sites.points[7], Point(101, 0, 0)});
    const Rows<float> features = noise(333, kChannels);

    Rows<double> expected = Rows<double>::Zero(harmonics * std::ssize(queries), basis.width());
    for (int query = 0; query < countOf(queries); ++query) {
      for (int site = 0; site < features.rows(); ++site) {
        const Eigen::MatrixXd functions = momentBasisAt(basis, sites.points[site] - queries[query]);
        for (int column = 0; column < basis.width(); ++column) {
          expected(Eigen::seqN(query, harmonics, countOf(queries)), column) +=
              functions.col(column / kChannels) * features(site, column % kChannels);
        }
      }
    }
    onEveryInstructionSet([&] {
      Rows<float> moments(expected.rows(), expected.cols());
      applyMoments(basis, sites, queries, features.data(), moments.data());
      QCOMPARE_LT(relativeGap(moments.cast<double>(), expected), 1e-5);
    });
  }

  void fusedCorrelationIsTheOperatorThenTheKernel() {
    for (const auto& [group, degree] :
         {std::pair{&RotationGroup::so3(), 3}, {&RotationGroup::so3(), 8}, {&RotationGroup::so2(), 16}}) {
      const MomentBasis basis{0.1, 0.01, 6, degree, group};
      std::vector<Point> sites = scatter(333, {100, 0, 0});
      // Some are close together, as cells and probes are, one is on a site, and one is out of reach.
      std::vector<Point> queries = scatter(30, {100, 0, 0});
      for (int probe = 0; probe < 21; ++probe) queries.emplace_back(queries[3] + random_.normalVector(0.005));
      queries.insert(queries.end(), {sites[7], Point(101, 0, 0)});
      for (std::vector<Point>* points : {&sites, &queries}) {
        for (Point& point : *points) point = group->shiftPart(point);
      }
      std::vector<int> bricks(queries.size());
      for (int& brick : bricks) brick = static_cast<int>(random_.below(9) == 0);
      const Features features{std::make_shared<const Sites>(sites), toTensor(noise(333, kChannels))};
      const Rows<float> kernel = noise(basis.harmonics(), basis.width());
      const Rows<float> expected = toRows(correlate(*group, features.moments(basis, queries), toTensor(kernel)));
      onEveryInstructionSet([&] {
        const FusedCorrelation fused(basis, features.sites, toRows(features.values), kernel);
        const Rows<float> actual = fused.coefficients(queries, bricks);
        QCOMPARE_LT(relativeGap(actual, expected), 1e-5);
        QVERIFY(actual.bottomRows(1).isZero(0));
      });
    }
  }

  void noCellWithinReachIsLeftOut() {
    const Lattice lattice{{0.01, 0, 0.03}, {17, 21, 9}, 0.02};
    const std::vector<Point> sites = scatter(12, {0.1, -0.15, 0});
    onEveryInstructionSet([&] {
      const std::vector<int> cells = cellsWithin(lattice, sites, 0.07);
      QCOMPARE_LT(countOf(cells), lattice.cellCount() / 3);
      for (int cell = 0; cell < lattice.cellCount(); ++cell) {
        const auto reaches = [&](const Point& site) {
          return (site - lattice.centreOf(lattice.cellOf(cell))).norm() < 0.07;
        };
        if (std::ranges::any_of(sites, reaches)) QCOMPARE(std::ranges::count(cells, cell), 1);
      }
    });
  }

  void largestIsTheHeadOfAStableSort() {
    std::vector<float> values(1000);
    for (float& value : values) value = static_cast<float>(random_.below(60));
    auto order = std::views::iota(0, countOf(values)) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(order, std::greater(), [&](int index) { return values[index]; });
    for (const int count : {0, 1, 37, 600, 2000})
      QCOMPARE(largest(values, count), order | std::views::take(count) | std::ranges::to<std::vector>());
  }

  void backwardPassIsTheTranspose() {
    const MomentBasis basis{0.1, 0.01, 4, 4};
    const std::vector<Point> queries = scatter(250);
    const Features features{std::make_shared<const Sites>(scatter(201)),
                            toTensor(noise(201, kChannels)).requires_grad_()};
    const at::Tensor moments = features.moments(basis, queries);
    const at::Tensor weights = toTensor(noise(moments.numel(), 1)).view_as(moments);
    moments.mul(weights).sum().backward();
    // ⟨M f, w⟩ = ⟨f, Mᵀ w⟩ for any f, and not only the one that the gradient was taken at.
    const Features other{features.sites, toTensor(noise(201, kChannels))};
    const auto forward = other.moments(basis, queries).mul(weights).sum().item<double>();
    QCOMPARE_LT(std::abs(other.values.mul(features.values.grad()).sum().item<double>() / forward - 1), 1e-3);
  }

  void noSitesGiveZero() {
    const Features none{std::make_shared<const Sites>(), toTensor(Rows<float>(0, kChannels))};
    QCOMPARE(none.moments({0.1, 0.01, 4, 2}, scatter(3)).abs().sum().item<double>(), 0.0);
  }
};

const bool kMomentTestRegistered = registerSuite<MomentTest>(__FILE__);

}  // namespace fourtran

#include "moment_test.moc"
