#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/partition.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/linalg/packet_kernels.hpp>
#include <hone/linalg/products.hpp>
#include <hone/linalg/sorting.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("products agree with Eigen's, for shapes that fill their panels and shapes that do not") {
  const auto [rows, inner, columns] = GENERATE(table<int, int, int>({{1, 1, 1}, {96, 24, 4}, {613, 37, 7}}));
  const Eigen::MatrixXd left = datasets::noise(rows, inner, 1);
  const Eigen::MatrixXd right = datasets::noise(inner, columns, 2);
  CHECK((hone::detail::product(left, right) - left.lazyProduct(right)).norm() < 1e-11);
  CHECK((hone::detail::gram_of(left) - left.transpose().lazyProduct(left)).norm() < 1e-10);
}

TEST_CASE("a dot product is the same to the last bit whichever instructions the processor has") {
  const Eigen::MatrixXd points = datasets::noise(19, 53, 1);
  const hone::Rows all = hone::detail::row_range(0, points.cols());
  const hone::detail::DotPanels<double> panels(points, all);
  Eigen::MatrixXd found(53, 53);
  Eigen::MatrixXd baseline(53, 53);
  Eigen::Ref<Eigen::MatrixXd> target(baseline);
  panels.multiply(0, points, all, found);
  panels.multiply_with(0, points, all, target);
  CHECK(found == baseline);
  CHECK(found == found.transpose());
}

TEST_CASE("argmax finds the first of the largest, at every length and position") {
  for (Eigen::Index size = 1; size < 20; ++size) {
    for (Eigen::Index first = 0; first < size; ++first) {
      Eigen::ArrayXd values = Eigen::ArrayXd::Constant(size, -2);
      values[first] = values[size - 1] = -1;
      REQUIRE(hone::detail::argmax(values) == first);
    }
  }
}

TEST_CASE("sorting by key is a stable sort of the numbers") {
  const Eigen::Index count = GENERATE(0, 9, 5000);
  Eigen::VectorXd values = datasets::noise(count, 1, 3);
  for (Eigen::Index i = 0; i < count; ++i) {
    if (i % 3 == 0) values[i] = 1 + std::round(values[i] * 50) * 0x1p-48;  // apart only in their last bits
    if (i % 7 == 0) values[i] = i % 2 == 0 ? 0.0 : -0.0;
  }
  hone::Rows expected = hone::detail::row_range(0, count);
  std::ranges::sort(expected, {}, [&](Eigen::Index row) { return std::pair(values[row], row); });
  hone::Rows found;
  for (const auto& [key, row] : hone::detail::sorted_by_key<Eigen::Index>(expected.size(), [&](std::size_t i) {
         return hone::detail::Keyed<Eigen::Index>{hone::detail::ordered_bits(values[hone::detail::to_index(i)]),
                                                  hone::detail::to_index(i)};
       })) {
    if (hone::detail::from_ordered_bits(key) == values[row]) found.push_back(row);
  }
  CHECK(found == expected);
}

TEST_CASE("groups are numbered in ascending order, over the whole range of integers") {
  using Limits = std::numeric_limits<std::int64_t>;
  const std::vector<std::int64_t> groups{5, Limits::max(), -3, 5, Limits::min(), 0};
  const hone::detail::Grouping numbered = hone::detail::number_groups({6, {}, groups});
  CHECK(numbered.of_row == hone::Rows{3, 4, 1, 3, 0, 2});
  CHECK(numbered.count == 5);
}

TEST_CASE("a value is found among others whether or not they count up by one") {
  const std::vector<double> values{2, 3, 4.5, 5, 90};
  for (std::size_t place = 0; place < values.size(); ++place)
    CHECK(hone::detail::place_among(values, values[place]) == hone::detail::to_index(place));
  for (const double absent : {1.0, 2.5, 4.0, 1e300, -1e300, hone::not_a_number})
    CHECK(hone::detail::place_among(values, absent) == -1);
}

TEST_CASE("the screen passes no column with a missing or huge cell, wherever that is") {
  const double odd = GENERATE(true, false) ? hone::not_a_number : -2e100;
  for (Eigen::Index row = 0; row < 37; ++row) {
    Eigen::MatrixXd x = datasets::noise(37, 2, 1);
    x(row, 1) = odd;
    CHECK(hone::detail::surely_within(x, 0, 1e100));
    CHECK_FALSE(hone::detail::surely_within(x, 1, 1e100));
  }
}

TEST_CASE("a matrix large enough for huge pages holds what is put in it") {
  const Eigen::MatrixXd x = datasets::noise(1000, 700, 1);
  CHECK(hone::detail::evaluated(x) == x);
}

TEST_CASE("the variances within and between classes add up to the whole") {
  Eigen::MatrixXd x = datasets::noise(40, 2, 1);
  x.col(1).setConstant(0.1);
  Eigen::VectorXd weights = datasets::noise(40, 1, 2).cwiseAbs();
  weights.head(3).setZero();
  const hone::detail::MomentsByClass moments(
      x, weights, {hone::detail::row_range(0, 3), hone::detail::row_range(3, 20), hone::detail::row_range(20, 40)});
  const double mean = x.col(0).dot(weights) / weights.sum();
  CHECK(moments.variance_within(0) + moments.variance_between(0) ==
        Approx((x.col(0).array() - mean).square().matrix().dot(weights) / weights.sum()));
  CHECK(moments.variance_within(1) + moments.variance_between(1) == 0);
}
