// Loads the model that train_and_save.cpp wrote, and predicts one raw row. It has no training data.
#include <fmt/format.h>

#include <hone/serve.hpp>

int main(int count, char** arguments) try {
  const hone::SavedModel model = hone::load_model(count > 1 ? arguments[1] : "iris.hone");
  const hone::RowPrediction flower =
      model.predict({{"petal_length", "1.4"}, {"petal_width", "0.2"}, {"sepal_length", 5.1}, {"sepal_width", "NA"}});
  fmt::print("It is {}, with probability {:.2f}\n", flower.label, flower.probabilities.maxCoeff());
  for (const hone::ColumnGaps& gaps : flower.gaps) fmt::print("It had to do without {}\n", gaps.column);
} catch (const hone::Error& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 1;
}
