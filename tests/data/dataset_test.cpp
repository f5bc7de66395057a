#include <cstdint>
#include <memory>
#include <vector>

#include <hone/data.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("a subset takes rows from every part of a data set") {
  const hone::Dataset data =
      hone::parse_csv("a,w,g,y\n1,4,p,u\n2,5,q,v\n3,6,r,u\n", {.target = "y", .weights = "w", .groups = "g"});
  const hone::Dataset part = data.subset(hone::Rows{2, 1, 2});
  CHECK(part.x == datasets::vector_of({3, 2, 3}));
  CHECK((part.y == datasets::vector_of({0, 1, 0}) && part.weights == datasets::vector_of({6, 5, 6})));
  CHECK(part.groups == std::vector<std::int64_t>{2, 1, 2});
  CHECK((part.columns == data.columns && part.class_names == data.class_names));
  CHECK_THROWS_WITH(data.subset(hone::Rows{3}), mentions("row 3 does not exist"));
}

TEST_CASE("a hold-out has its share of the rows, of each class, or of the groups") {
  const auto [train, test] = hone::train_test_split(datasets::iris(), {.test_fraction = 0.3, .stratify = true});
  CHECK((train.rows() == 105 && test.rows() == 45));
  for (const double label : {0, 1, 2}) CHECK((test.y.array() == label).count() == 15);

  CHECK(hone::HoldOut{.shuffle = false}.split(5).front() == hone::Split{{0, 1, 2}, {3, 4}});
  CHECK(hone::HoldOut{.seed = 1}.split(50) == hone::HoldOut{.seed = 1}.split(50));
  CHECK(hone::HoldOut{.seed = 1}.split(50) != hone::HoldOut{.seed = 2}.split(50));

  const std::vector<std::int64_t> groups{7, 3, 7, 3, 5, 5, 9, 9};
  const hone::Rows held = hone::HoldOut{}.split({8, {}, groups}).front().test;
  REQUIRE(held.size() == 2);
  CHECK(groups[hone::detail::to_size(held[0])] == groups[hone::detail::to_size(held[1])]);

  CHECK_THROWS_WITH(hone::HoldOut{.test_fraction = 30}.split(50), mentions("test_fraction is 30"));
  CHECK_THROWS_WITH(hone::HoldOut{}.split(1), mentions("leaves none of the 1 rows"));
}

TEST_CASE("labels must be whole numbers, and not too many") {
  CHECK(hone::detail::classes_of(std::vector{7.0, -1.0, 7.0, 3.0}) == std::vector{-1.0, 3.0, 7.0});
  CHECK_THROWS_WITH(hone::detail::classes_of(std::vector{1.0, 2.5}), mentions("2.5 is not a whole number"));
  const Eigen::VectorXd identifiers = Eigen::VectorXd::LinSpaced(20'001, 0, 20'000);
  CHECK_THROWS_WITH(hone::detail::classes_of(hone::detail::as_span(identifiers)), mentions("more than 10000 classes"));
}

TEST_CASE("shared work is made once for each key and type, while it fits the budget") {
  const auto budget = std::make_shared<hone::detail::ByteBudget>(100);
  hone::SharedWork fold(budget);
  hone::SharedWork other_fold(budget);
  int made = 0;
  const auto count = [&] { return ++made; };
  CHECK((*fold.get(1, 40, count) == 1 && *fold.get(1, 40, count) == 1));
  CHECK(*fold.get(1, 10, [] { return 0.5; }) == 0.5);
  CHECK(*other_fold.get(1, 40, count) == 2);
  CHECK((*fold.get(2, 40, count) == 3 && *fold.get(2, 40, count) == 4));
}
