// Parameters that reach their place through an accessor or a setter.
#include <array>
#include <map>
#include <stdexcept>
#include <string>

#include <hone/searchers/grid.hpp>
#include <hone/searchers/random.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

#include "support/catch.hpp"

namespace accessors {

struct Layer {
  int width = 1;
  int stride = 1;
};

class Net {
 public:
  std::array<int, 2> widths{1, 2};
  std::map<std::string, double> rates;

  Layer& head() noexcept { return head_; }
  Layer last() const { return head_; }
  void set_last(const Layer& layer) { head_ = layer; }

  int depth() const { return depth_; }
  Net& set_depth(int depth) {
    if (depth == 3) throw std::invalid_argument("three is unlucky");
    depth_ = depth;
    return *this;
  }

 private:
  Layer head_;
  int depth_ = 1;
};

const auto first_width = [](Net& net) -> int& { return net.widths[0]; };

TEST_CASE("an accessor fills its place and no other, and reads it back") {
  const hone::Space space{hone::param("first", first_width, hone::Int{8, 512}),
                          hone::param("rate", [](Net& net) -> double& { return net.rates["adam"]; }, hone::Real{0, 1})};
  for (int seed = 0; seed < 20; ++seed) {
    hone::Rng rng(hone::detail::to_size(seed));
    const hone::Point point = space.schema().sample(rng);
    const Net net = space.decode(point);
    CHECK(space.schema().values(point) == hone::NamedValues{{"first", net.widths[0]}, {"rate", net.rates.at("adam")}});
    CHECK(net.widths[1] == 2);
    CHECK(space.encode(net) == point);
  }
  Net bare;
  bare.widths[0] = 8;
  space.encode(bare);
  CHECK(bare.rates.empty());
}

TEST_CASE("a nested space keeps what the base has, through an accessor and through a getter") {
  Net base;
  base.head().stride = 7;
  const hone::Space layer{hone::param("width", &Layer::width, hone::Int{5, 5})};
  for (const auto& head :
       {hone::param("head", &Net::head, layer), hone::param("head", &Net::last, &Net::set_last, layer)}) {
    const Layer filled = hone::Space{base, head}.sample(0).last();
    CHECK(filled.width == 5);
    CHECK(filled.stride == 7);
  }
}

TEST_CASE("a setter that throws fails its trial, and the search goes on") {
  const hone::Space space{hone::param("depth", &Net::set_depth, hone::Int{1, 5})};
  const auto loss = [](const Net& net) { return -net.depth(); };
  hone::Study study(space.where([](const Net& net) { return net.depth() != 5; }), hone::Grid{});
  SECTION("run") { study.run(loss); }
  SECTION("ask and tell") {
    while (const auto trial = study.ask()) study.tell(*trial, loss(trial->params));
  }
  REQUIRE(study.trials().size() == 4);
  CHECK(study.trials().best().params.depth() == 4);
  CHECK(study.trials().count(hone::TrialState::failed) == 1);
  CHECK(study.trials()[2].error == "the setter of parameter 'depth' threw: three is unlucky");
}

TEST_CASE("a starting point by value needs a getter, and one by name does not") {
  const auto first_depth = [](const hone::Param<Net>& depth, const hone::StartingPoint& start) {
    return hone::Study(hone::Space{depth}, hone::Random{}, {.start = {start}}).ask()->params.depth();
  };
  const auto write_only = hone::param("depth", [](Net& net, int depth) { net.set_depth(depth); }, hone::Int{4, 99});
  CHECK(first_depth(hone::param("depth", &Net::depth, &Net::set_depth, hone::Int{4, 99}), Net().set_depth(42)) == 42);
  CHECK(first_depth(write_only, hone::named({{"depth", 42}})) == 42);
  CHECK_THROWS_WITH(first_depth(write_only, Net().set_depth(42)), mentions("'depth' has a setter but no getter"));
}

}  // namespace accessors
