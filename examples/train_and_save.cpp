// Finds a model for a table, and saves it for serve_row.cpp. Its one optional argument is the file to write.
#include <fmt/format.h>

#include <hone/automl.hpp>
#include <hone/data.hpp>
#include <hone/serve.hpp>

int main(int count, char** arguments) {
  const char* const path = count > 1 ? arguments[1] : "iris.hone";
  const hone::Dataset iris = hone::read_csv(HONE_DATA_DIR "/iris.csv", {.target = "species"});
  const hone::AutoMlResult result = hone::automl(iris, {.max_trials = 20});
  hone::save_model(result, path);
  fmt::print("Saved {}, with an estimated error rate of {:.2f}\n", path, result.estimate.error);
}
