#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <hone/models.hpp>
#include <hone/serve.hpp>
#include <hone/storage/crc32.hpp>
#include <hone/storage/model/file_format.hpp>
#include <hone/support/random.hpp>

#include "every_kind.hpp"
#include "support/catch.hpp"
#include "support/datasets.hpp"
#include "support/raw_table.hpp"
#include "support/system.hpp"

namespace file_checks {
namespace {

const std::string& version1() {
  static const std::string bytes = contents_of(HONE_TESTS_DIR "/serve/version1.hone");
  return bytes;
}

std::string resealed(std::string bytes) {
  hone::detail::seal_model(bytes, hone::detail::ModelPreamble::read(version1(), version1().size()).structure_bytes);
  return bytes;
}

TEST_CASE("a file of version 1 gives the probabilities that it gave when it was saved") {
  const hone::Dataset recorded = hone::read_csv(HONE_TESTS_DIR "/serve/version1.csv", {.day_first = true});
  const hone::SavedModel model = hone::load_model(HONE_TESTS_DIR "/serve/version1.hone");
  CHECK(model.class_names() == std::vector<std::string>{"cat", "dog", "emu"});
  CHECK(datasets::largest_difference(model.predict(recorded, {.probabilities = true}).probabilities,
                                     recorded.x.rightCols(3)) < 1e-7);
}

TEST_CASE("every kind of step and model is saved") {
  const hone::Dataset train = RawTable(30, 3, 0.1, 1).data();
  const hone::AnyModel fitted = hone::fit(every_kind(), train);
  const hone::SavedModel saved(hone::model_bytes(fitted));
  CHECK(datasets::largest_difference(saved.model().probabilities(train.x), fitted.probabilities(train.x)) < 1e-7);
}

TEST_CASE("the checksum is zlib's") {
  CHECK(hone::detail::crc32("123456789") == 0xcbf43926);
  CHECK(hone::detail::crc32("The quick brown fox jumps over the lazy dog") == 0x414fa339);
}

TEST_CASE("a foreign, cut, damaged or later file is refused, with its name and the cause") {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& bytes) -> std::string {
    save_text(folder / "m.hone", bytes);
    try {
      hone::load_model(folder / "m.hone");
    } catch (const hone::Error& error) {
      return error.what();
    }
    return "it loaded";
  };
  CHECK_THAT(refusal("a,b\n1,2\n"),
             mentions("cannot load") && mentions("m.hone: it is not a model that hone has saved"));
  CHECK_THAT(refusal(""), mentions("it is empty"));
  CHECK_THAT(refusal(version1() + "\n"), mentions("damaged"));
  for (const std::size_t size : {std::size_t{3}, std::size_t{31}, std::size_t{32}, version1().size() - 1})
    CHECK_THAT(refusal(version1().substr(0, size)), mentions("cut short"));
  CHECK_THAT(refusal(std::string(version1()).replace(8, 1, "\2")), mentions("format version 2"));
  for (std::size_t place = 8; place < version1().size(); place += place < 40 ? 1 : 97) {
    std::string bytes = version1();
    bytes[place] ^= 0x10;
    REQUIRE_THAT(refusal(bytes), mentions("damaged"));
  }
  CHECK_THROWS_WITH(hone::load_model(folder / "absent"), mentions("absent: No such file"));
  CHECK_THROWS_WITH(hone::load_model(folder / ""), mentions("directory"));
}

TEST_CASE("a file that was changed and given a right checksum is refused, or predicts without harm") {
  const RawTable table(3, 3, 0.3, 2);
  const std::size_t structure = hone::detail::ModelPreamble::read(version1(), version1().size()).structure_bytes;
  hone::Rng rng(1);
  int refused = 0;
  for (int round = 0; round < 600; ++round) {
    std::string bytes = version1();
    const std::size_t place = 32 + rng.below(round % 3 == 0 ? bytes.size() - 32 : structure);
    bytes[place] = static_cast<char>(round % 2 == 0 ? bytes[place] + 1 : static_cast<int>(rng.below(256)));
    try {
      const hone::BatchPrediction batch = hone::SavedModel(resealed(bytes)).predict(table.header, table.rows);
      REQUIRE(batch.values.size() == 3);
    } catch (const hone::Error&) {
      ++refused;
    }
  }
  CHECK((refused > 100 && refused < 600));
}

TEST_CASE("a few bytes cannot ask for a deep recursion or for endless columns") {
  std::string nested = std::string(32, '\0') + std::string(100'000, '\x91');
  hone::detail::seal_model(nested, 100'000);
  CHECK_THROWS_WITH(hone::SavedModel(nested), mentions("nested too deeply"));

  const hone::detail::StepForm doubling{hone::detail::UnionForm{{{}, {}}}};
  const hone::detail::PipelineForm pipeline{
      {std::vector(60, doubling)},
      std::make_shared<hone::detail::ModelForm>(hone::detail::ModelForm{hone::detail::TreeSum{.base = {1}}})};
  CHECK_THROWS_WITH(hone::SavedModel(hone::detail::encode_model({{{"x"}}, "y", {}, {pipeline}})),
                    mentions("columns at once"));
}

struct Own {
  struct Model {
    static Eigen::VectorXd predict(const Eigen::MatrixXd& x) { return x.col(0); }
  };
  static Model fit(const hone::Dataset& /*data*/) { return {}; }
};

TEST_CASE("what no other program could load is refused by name, and an earlier file stays") {
  const ScratchFolder folder;
  save_text(folder / "m.hone", version1());
  const auto own = hone::Pipeline{hone::StandardScaler{}, Own{}}.fit(datasets::iris());
  CHECK_THROWS_WITH(hone::save_model(own, folder / "m.hone"), mentions("Own::Model is not one of hone's own"));
  const auto kernel = [](double distance) { return 1 / (1 + distance * distance); };
  const auto gp = hone::GpRegressor<decltype(kernel)>{kernel}.fit(datasets::noise(5, 1, 1), datasets::noise(5, 1, 2));
  CHECK_THROWS_WITH(hone::save_model(gp, folder / "m.hone"), mentions("a kernel that is not hone's"));
  CHECK(contents_of(folder / "m.hone") == version1());
  CHECK_THROWS_WITH(hone::save_model(hone::fit(hone::GaussianNb{}, datasets::iris()), folder / "no" / "m.hone"),
                    mentions("cannot write"));
}

}  // namespace
}  // namespace file_checks
