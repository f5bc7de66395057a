// auto PROBLEM SEED: the problem and hone's searchers for benchmarks/auto.py, which sends a JSON request on each line.
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <hone/minimize.hpp>
#include <hone/models/xgboost.hpp>
#include <hone/searchers/random.hpp>

#include "support/clock.hpp"
#include "support/problems.hpp"

namespace {

using Json = nlohmann::json;

class Server {
 public:
  Server(const std::string& name, std::uint64_t seed)
      : problem_(bench::problem_named(name, seed)), space_(bench::space_of(problem_)), seed_(seed) {}

  Json answer(const Json& request) {
    if (request.contains("evaluate")) return problem_.losses(request["evaluate"]);
    if (request.contains("begin")) return begin(request);
    if (request.contains("tell")) {
      const auto losses = request["losses"].get<std::vector<double>>();
      study_->tell(study_->trials()[request["tell"]], losses);  // none is a failure
      return nullptr;
    }
    std::optional<hone::Trial<hone::Params>> trial;
    const double seconds = bench::cpu_seconds([&] { trial = study_->ask(); });

    return {{"number", trial->number}, {"x", bench::position_of(trial->params)}, {"seconds", seconds}};
  }

 private:
  hone::StartingPoint point_at(const bench::Position& x) const {
    hone::NamedValues values;
    for (std::size_t d = 0; d < x.size(); ++d) values.emplace_back(std::to_string(d), x[d]);
    return values;
  }

  Json begin(const Json& request) {
    hone::Options options{.max_trials = 1'000'000, .seed = seed_};
    if (request.contains("guess")) options.start = {point_at(request["guess"])};
    hone::Auto searcher;
    if (request.contains("earlier")) {
      hone::Options known;
      for (const Json& trial : request["earlier"])
        known.start.push_back(hone::known(point_at(trial[0]), trial[1].get<double>()));
      searcher.earlier = hone::Study(space_, hone::Random{}, known).trials().history();
    }
    study_.emplace(space_, request["begin"] == "Auto" ? hone::AnySearcher(searcher) : hone::Random{}, options);
    Json axes = Json::array();
    for (const auto [kind, last] : problem_.axes) axes.push_back({std::string(1, kind), last});
    return axes;
  }

  bench::Problem problem_;
  hone::Space<hone::Params> space_;
  std::uint64_t seed_;
  std::optional<hone::Study<hone::Params>> study_;
};

}  // namespace

int main(int /*argc*/, char** argv) {
  Server server(argv[1], std::stoul(argv[2]));
  for (std::string line; std::getline(std::cin, line);)
    std::cout << server.answer(Json::parse(line)) << '\n' << std::flush;
}
