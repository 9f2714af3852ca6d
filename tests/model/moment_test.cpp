#include <hwy/targets.h>

#include "model/base/random.h"
#include "model/group/harmonics.h"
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
    for (const std::int64_t target : {HWY_SSE2, HWY_AVX2, HWY_AVX3}) {
      hwy::SetSupportedTargetsForTest(0);
      if ((hwy::SupportedTargets() & target) == 0) continue;
      hwy::SetSupportedTargetsForTest(target);
      Rows<float> moments(expected.rows(), expected.cols());
      applyMoments(basis, sites, queries, features.data(), moments.data());
      QCOMPARE_LT(relativeGap(moments.cast<double>(), expected), 1e-5);
    }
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
