// What the page's script is given.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <hone/report/analysis.hpp>
#include <hone/report/columns.hpp>
#include <hone/report/summary.hpp>
#include <hone/report/table.hpp>
#include <hone/storage/json_values.hpp>

namespace hone::detail {

template <class Json>
class PageData {
 public:
  PageData(const Results& trials, std::string title)
      : trials_(&trials), history_(&trials.history()), schema_(&trials.schema()), title_(std::move(title)) {}

  // The columns are number, state, the objectives, the parameters, the extras, seconds and error.
  Json all() const {
    Json page = Json::object();
    page["title"] = title_;
    page["summary"] = summary_lines(*trials_);
    page["columns"] = Convert::from_list(trial_columns(*trials_, false), [&](const Column& column) {
      Json json = Json::object();
      json["name"] = column.name;
      json["cells"] = by_trial([&](const Record& trial) { return cell(column.cell(trial)); });
      return json;
    });
    page["parameters"] = Convert::from_list(*schema_, parameter);
    page["started"] = by_trial([](const Record& trial) { return trial.started.count(); });
    page["workers"] = by_trial([](const Record& trial) { return trial.worker; });
    page["winners"] = trials_->has_best() ? std::vector{history_->best()->number} : by_front(*trials_, 1);
    page["curves"] = curves();
    for (std::size_t k = 0; k < std::max<std::size_t>(1, history_->objectives()); ++k)
      page["objectives"].push_back(objective(k));
    return page;
  }

 private:
  using Convert = JsonValues<Json>;

  Json by_trial(const auto& of) const {
    Json cells = Json::array();
    for (std::size_t number = 0; number < history_->size(); ++number) cells.push_back(of((*history_)[number]));
    return cells;
  }

  // What a JavaScript number cannot hold goes as text.
  static Json cell(const std::optional<Value>& value) {
    if (!value) return nullptr;
    const auto number = value->as<double>();
    return number && is_finite(*number) ? Convert::from_value(*value) : Json(value->text());
  }

  static Json parameter(const Dimension& dimension) {
    Json json =
        Json::object({{"log", dimension.log()}, {"whole", std::holds_alternative<IntegerRange>(dimension.range())}});
    if (const auto* categories = std::get_if<Categories>(&dimension.range()))
      json["options"] = Convert::from_list(categories->labels, cell);
    return json;
  }

  // Of at most 300 trials, spread over the study, and of the best. Each has at most about 200 points.
  Json curves() const {
    std::vector<std::size_t> numbers;
    for (std::size_t number = 0; number < history_->size(); ++number) {
      if (!(*history_)[number].curve.empty()) numbers.push_back(number);
    }
    Json all = Json::array();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const Record& trial = (*history_)[numbers[i]];
      if (i % (numbers.size() / 300 + 1) != 0 && &trial != history_->best()) continue;
      Json points = Json::array();
      for (std::size_t j = 0; j < trial.curve.size(); ++j) {
        const bool kept = j % (trial.curve.size() / 200 + 1) == 0 || j + 1 == trial.curve.size();
        if (kept && is_finite(trial.curve[j].value))
          points.push_back(Json::array({trial.curve[j].step, trial.curve[j].value}));
      }
      all.push_back(Json::object({{"trial", trial.number}, {"points", std::move(points)}}));
    }
    return all;
  }

  Json objective(std::size_t k) const {
    Json json = Json::object({{"sign", history_->problem().directions.sign(k)}});
    try {
      const Analysis analysis(*trials_, k);
      std::vector<std::size_t> order;
      for (const auto& [path, share] : analysis.importance()) {
        order.push_back(schema_->index_of(path));
        json["importance"].push_back(Json::array({order.back(), share}));
      }
      for (const Dimension& dimension : *schema_) {
        json["dependence"].push_back(
            Convert::from_list(analysis.partial_dependence(dimension.path),
                               [](const Dependence& point) { return Json::array({cell(point.at), point.value}); }));
      }
      json["contour"] = contour(analysis, order);
    } catch (const Error& error) {  // too few trials, so far
      json["unanalysed"] = error.what();
    }
    return json;
  }

  // Of the two that matter most, of those that can be active together.
  Json contour(const Analysis& analysis, const std::vector<std::size_t>& order) const {
    for (std::size_t second = 1; second < std::min<std::size_t>(order.size(), 6); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        Json grid = surface(analysis, order[first], order[second]);
        if (!grid.is_null()) return grid;
      }
    }
    return nullptr;
  }

  Json surface(const Analysis& analysis, std::size_t across, std::size_t up) const {
    const std::vector<Coordinate> xs = analysis.ticks(across, 24);
    const std::vector<Coordinate> ys = analysis.ticks(up, 24);
    if (xs.size() < 2 || ys.size() < 2 || xs.size() * ys.size() > 2500) return nullptr;
    std::size_t filled = 0;
    Json means = Convert::from_list(ys, [&](Coordinate y) {
      return Convert::from_list(xs, [&](Coordinate x) {
        const auto mean = analysis.mean_with({{across, x}, {up, y}}, 48);
        filled += mean ? 1U : 0U;
        return mean ? Json(*mean) : Json();
      });
    });
    if (filled <= std::max(xs.size(), ys.size())) return nullptr;
    const auto axis = [&](std::size_t d, const std::vector<Coordinate>& ticks) {
      return Json::object({{"parameter", d}, {"at", Convert::from_list(ticks, [&](Coordinate at) {
                                                return cell((*schema_)[d].value(at));
                                              })}});
    };
    return Json::object({{"x", axis(across, xs)}, {"y", axis(up, ys)}, {"means", std::move(means)}});
  }

  const Results* trials_;
  const History* history_;
  const Schema* schema_;
  std::string title_;
};

}  // namespace hone::detail
