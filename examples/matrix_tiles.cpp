// Tunes the tile sizes of a matrix product for this machine. The objective is a timing, so it is noisy.
#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

#include <Eigen/Core>
#include <fmt/format.h>

#include <hone/minimize.hpp>
#include <hone/searchers/grid.hpp>

constexpr int order = 256;

struct Tile {
  int rows = 32;
  int columns = 32;
  int depth = 32;

  int bytes() const { return 4 * (rows * depth + depth * columns + rows * columns); }
  bool operator==(const Tile&) const = default;
};

std::string to_string(const Tile& tile) { return fmt::format("{} x {} x {}", tile.rows, tile.columns, tile.depth); }

Eigen::MatrixXf multiply(const Eigen::MatrixXf& a, const Eigen::MatrixXf& b, const Tile& tile) {
  Eigen::MatrixXf product = Eigen::MatrixXf::Zero(order, order);
  for (int left = 0; left < order; left += tile.columns) {
    for (int front = 0; front < order; front += tile.depth) {
      for (int top = 0; top < order; top += tile.rows) {
        const int rows = std::min(tile.rows, order - top);
        for (int j = left; j < std::min(left + tile.columns, order); ++j) {
          for (int k = front; k < std::min(front + tile.depth, order); ++k) {
            product.col(j).segment(top, rows) += a.col(k).segment(top, rows) * b(k, j);
          }
        }
      }
    }
  }
  return product;
}

int main() {
  const Eigen::MatrixXf a = Eigen::MatrixXf::Random(order, order);
  const Eigen::MatrixXf b = Eigen::MatrixXf::Random(order, order);
  const Eigen::MatrixXf expected = a * b;
  const auto milliseconds = [&](const Tile& tile) {
    const auto start = std::chrono::steady_clock::now();
    const Eigen::MatrixXf product = multiply(a, b, tile);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    // A kernel that is fast and wrong must not win. Throwing fails the trial.
    if (!product.isApprox(expected, 1e-4F)) throw std::runtime_error("the product is wrong");
    return taken.count();
  };

  // Rows come in whole vectors of 8 floats, and the three tiles in use must fit a cache of 32 KiB.
  const auto tiles = hone::Space{hone::param("rows", &Tile::rows, hone::Int{8, order}.step(8)),
                                 hone::param("columns", &Tile::columns, hone::Int{1, order}.log()),
                                 hone::param("depth", &Tile::depth, hone::Int{1, order}.log())}
                         .where([](const Tile& tile) { return tile.bytes() <= 32 * 1024; });

  // With `repeats`, a tile may be timed again, and is judged by its mean.
  const auto search = hone::minimize(milliseconds, tiles, {.max_trials = 60, .repeats = true});
  int largest = 0;
  for (const auto& trial : search) largest = std::max(largest, trial.params.bytes());
  fmt::print("Timed {} tiles, of at most {} KiB\n", search.count(hone::TrialState::complete), largest / 1024);

  // The fastest timing was partly luck. So the leaders are timed afresh, in turns, which spreads any drift over all.
  std::vector<Tile> leaders;
  for (const auto& trial : search.top(4)) leaders.push_back(trial.params);
  const auto runoff = hone::minimize(milliseconds, hone::Choice{leaders}, hone::Grid{.passes = 10}, {.repeats = true});
  for (const auto& trial : runoff.top(4)) {
    fmt::print("{:>16}  {:.2f} ms\n", to_string(trial.params), runoff.mean_value(trial));
  }
  fmt::print("Best after {} more timings: {}\n", runoff.size(), to_string(runoff.best().params));
}
