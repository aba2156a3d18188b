#include "nodes/select/backdrop/surface.h"

#include <algorithm>

#include "nodes/features/lines.h"

namespace kerf::select {
namespace {

// Row n holds T_n at the centres of `size` pixels that cover -1 to 1.
Planes<float> chebyshev_rows(Index size, Context& context) {
  Planes<float> rows(Grid::picture(size, Surface::max_degree + 1), context);
  for (Index x = 0; x < size; ++x) {
    const float t = static_cast<float>(2 * x + 1) / static_cast<float>(size) - 1;
    rows.at(x, 0) = 1;
    rows.at(x, 1) = t;
    for (int n = 2; n <= Surface::max_degree; ++n) {
      rows.at(x, n) = 2 * t * rows.at(x, n - 1) - rows.at(x, n - 2);
    }
  }
  return rows;
}

// Each row holds an equation of a positive definite system and then its right-hand sides, which
// become the solutions.
void eliminate(std::vector<std::vector<double>>& rows) {
  for (std::size_t pivot = 0; pivot < rows.size(); ++pivot) {
    const double scale = 1 / std::max(rows[pivot][pivot], 1e-6);
    for (double& number : rows[pivot]) number *= scale;
    for (std::size_t other = 0; other < rows.size(); ++other) {
      if (other == pivot) continue;
      const double share = rows[other][pivot];
      for (std::size_t k = pivot; k < rows[other].size(); ++k) {
        rows[other][k] -= share * rows[pivot][k];
      }
    }
  }
}

}  // namespace

std::vector<Surface::Term> Surface::all_terms(bool with_horizon) {
  std::vector<Term> terms;
  if (with_horizon) terms = {{0, 0, true}, {1, 0, true}, {0, 1, true}, {2, 0, true}, {0, 2, true}};
  for (int degree = 0; degree <= max_degree; ++degree) {
    for (int i = 0; i <= degree; ++i) terms.push_back({i, degree - i, false});
  }
  return terms;
}

Surface::Surface(const Grid& picture, Index columns, Index rows, const Planes<float>& cells,
                 std::optional<Horizon> horizon, Context& context)
    : horizon_(horizon),
      terms_(all_terms(horizon.has_value())),
      cells_(cells),
      basis_(cells.grid(), static_cast<int>(terms_.size()), context),
      residuals_(cells.grid(), cells.channels(), context),
      weighted_(cells.grid(), context),
      coefficients_(cells.channels()) {
  const Planes<float> along_x = chebyshev_rows(columns, context);
  const Planes<float> along_y = chebyshev_rows(rows, context);
  const auto position = [](float cell, Index count, Index pixels) {
    return cell * static_cast<float>(pixels) / static_cast<float>(count) - 0.5F;
  };
  for (Index y = 0; y < rows; ++y) {
    for (Index x = 0; x < columns; ++x) {
      float step = 0;
      for (int part = 0; horizon && part < 4; ++part) {
        step += horizon->below(position(x + 0.5F, columns, picture.width()),
                               position(y + (part + 0.5F) / 4, rows, picture.height())) /
                4;
      }
      for (int k = 0; k < basis_.channels(); ++k) {
        const Term term = terms_[k];
        basis_.row(0, k)[y * columns + x] =
            along_x.at(x, term.i) * along_y.at(y, term.j) * (term.stepped ? step : 1);
      }
    }
  }
}

void Surface::fit(const float* weights, int degree) {
  const Index size = cells_.grid().size();
  const int count = (horizon_ ? 5 : 0) + (degree + 1) * (degree + 2) / 2;
  std::vector<std::vector<double>> system(count, std::vector<double>(count + cells_.channels()));
  std::vector<const float*> lines;
  float* weighted = weighted_.row(0);
  const auto dot = [&](const float* line) {
    return features::centered_dot(weighted, 0, line, 0, nullptr, size);
  };
  for (int k = 0; k < count; ++k) {
    lines.push_back(basis_.row(0, k));
    std::transform(weights, weights + size, lines[k], weighted, std::multiplies());
    for (int l = 0; l <= k; ++l) system[k][l] = system[l][k] = dot(lines[l]);
    for (int c = 0; c < cells_.channels(); ++c) system[k][count + c] = dot(cells_.row(0, c));
    const int order = terms_[k].i + terms_[k].j + (terms_[k].stepped ? 1 : 0);
    system[k][k] += 1e-5 + 0.01 * order * order * order;
  }
  eliminate(system);
  for (int c = 0; c < cells_.channels(); ++c) {
    coefficients_[c].clear();
    for (const auto& row : system) coefficients_[c].push_back(static_cast<float>(row[count + c]));
    features::weighted_sum(lines, coefficients_[c].data(), size, weighted);
    features::subtract(cells_.row(0, c), weighted, 1, size, residuals_.row(0, c));
  }
}

void Surface::add_to(Planes<float>& picture, Context& context) const {
  const Grid& grid = picture.grid();
  const Index width = grid.width();
  const Planes<float> along_x = chebyshev_rows(width, context);
  const Planes<float> along_y = chebyshev_rows(grid.height(), context);
  context.parallel_for(grid.rows(), Context::row_grain(grid), [&](Index begin, Index end) {
    Planes<float> stepped(Grid::picture(width, 3), context);
    // The picture's own row, T_0 to T_max, and the step times T_0 to T_2.
    std::vector<const float*> lines{nullptr};
    for (int i = 0; i <= max_degree; ++i) lines.push_back(along_x.row(i));
    for (int i = 0; horizon_ && i < 3; ++i) lines.push_back(stepped.row(i));
    for (Index y = begin; y < end; ++y) {
      if (horizon_) {
        const Horizon horizon = *horizon_;
        float* step = stepped.row(0);
        for (int x = 0; x < static_cast<int>(width); ++x) step[x] = horizon.below(x, y);
        for (int i = 1; i < 3; ++i) {
          std::transform(step, step + width, along_x.row(i), stepped.row(i), std::multiplies());
        }
      }
      for (int c = 0; c < picture.channels(); ++c) {
        std::array<float, max_degree + 5> shares{1};
        for (std::size_t k = 0; k < coefficients_[c].size(); ++k) {
          const Term term = terms_[k];
          shares[1 + term.i + (term.stepped ? max_degree + 1 : 0)] +=
              coefficients_[c][k] * along_y.at(y, term.j);
        }
        lines[0] = picture.row(y, c);
        features::weighted_sum(lines, shares.data(), width, picture.row(y, c));
      }
    }
  });
}

}  // namespace kerf::select
