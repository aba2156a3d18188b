#include "nodes/regions/graph/spectrum.h"

#ifdef KERF_HAS_SPECTRA
#include <Spectra/SymEigsSolver.h>
#include <kerf/random.h>

#include <Eigen/SparseCholesky>

namespace kerf::regions {
namespace {

// x -> D^1/2 (D - W + shift D)^-1 D^1/2 x  at right angles to the trivial solution. Its
// eigenvalues are 1 / (lambda + shift).
class InverseLaplacian {
 public:
  using Scalar = double;
  static constexpr double shift = 1e-7;

  InverseLaplacian(const Affinities& graph, Context& context)
      : roots_(graph.size()), context_(context) {
    const std::vector<double> degrees = graph.degrees();
    std::vector<Eigen::Triplet<double>> entries;
    for (std::int32_t node = 0; node < graph.size(); ++node) {
      roots_[node] = std::sqrt(degrees[node]);
      entries.emplace_back(node, node, 1 + shift);
    }
    for (const auto& [a, b, weight] : graph.links) {
      entries.emplace_back(b, a, -weight / (roots_[a] * roots_[b]));
    }
    Eigen::SparseMatrix<double> laplacian(graph.size(), graph.size());
    laplacian.setFromTriplets(entries.begin(), entries.end());
    factors_.compute(laplacian);
    trivial_ = roots_.normalized();
  }

  Index rows() const { return roots_.size(); }
  double root_of_degree(Index node) const { return roots_[node]; }

  void perform_op(const double* from, double* to) const {
    context_.stop_if_cancelled();
    Eigen::VectorXd x = Eigen::Map<const Eigen::VectorXd>(from, rows());
    x -= trivial_.dot(x) * trivial_;
    x = factors_.solve(x).eval();
    x -= trivial_.dot(x) * trivial_;
    std::copy_n(x.data(), rows(), to);
  }

 private:
  Eigen::VectorXd roots_;
  Eigen::VectorXd trivial_;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors_;
  Context& context_;
};

}  // namespace

std::vector<Eigenpair> lowest_eigenpairs(const Affinities& graph, int count, Context& context) {
  InverseLaplacian inverse(graph, context);
  Spectra::SymEigsSolver<InverseLaplacian> solver(inverse, count,
                                                  std::min(graph.size(), 2 * count + 8));
  Random random(0);
  std::vector<double> start(graph.size());
  for (double& element : start) element = random.uniform() - 0.5;
  solver.init(start.data());
  solver.compute(Spectra::SortRule::LargestAlge, 1000, 1e-8);
  if (solver.info() != Spectra::CompInfo::Successful) {
    throw Error("the eigenvectors of ", graph.size(), " regions did not converge. Raise 'sigma'.");
  }

  const Eigen::VectorXd values = solver.eigenvalues();
  const Eigen::MatrixXd vectors = solver.eigenvectors();
  std::vector<Eigenpair> pairs(count);
  for (int i = 0; i < count; ++i) {
    pairs[i].value = 1 / values[i] - InverseLaplacian::shift;
    for (Index node = 0; node < graph.size(); ++node) {
      pairs[i].vector.push_back(vectors(node, i) / inverse.root_of_degree(node));
    }
  }
  return pairs;
}

void require_spectra() {}

}  // namespace kerf::regions
#else
namespace kerf::regions {

std::vector<Eigenpair> lowest_eigenpairs(const Affinities& /*graph*/, int /*count*/,
                                         Context& /*context*/) {
  require_spectra();
  return {};
}

void require_spectra() {
  throw Error(
      "this build lacks Spectra, which normalized cuts need. Install it (libspectra-dev on "
      "Debian) and build kerf again.");
}

}  // namespace kerf::regions
#endif
