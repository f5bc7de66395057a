// What the page's script is given.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <hone/report/columns.hpp>
#include <hone/report/contour.hpp>
#include <hone/report/score_model.hpp>
#include <hone/report/summary.hpp>
#include <hone/report/table.hpp>
#include <hone/storage/json_values.hpp>

namespace hone::detail {

template <class... OnUse>
class PageData {
 public:
  PageData(const Results& trials, std::string title)
      : trials_(&trials),
        history_(&trials.history()),
        schema_(&trials.schema()),
        title_(std::move(title)),
        winners_(winners(trials)) {}

  // The columns are number, state, the objectives, the parameters, the extras, perhaps broken, seconds and error.
  Json all() const {
    Json page = Json::object();
    page["title"] = title_;
    page["summary"] = summary_lines(*trials_);
    page["columns"] = json::from_list(trial_columns(*trials_, false), [&](const Column& column) {
      Json json = Json::object();
      json["name"] = column.name;
      json["cells"] = by_trial([&](const Record& trial) { return cell(column.cell(trial)); });
      return json;
    });
    if (any_broken(*trials_)) page["brokenColumn"] = page["columns"].size() - 3;
    page["parameters"] = Json::array();
    for (std::size_t d = 0; d < schema_->size(); ++d) page["parameters"].push_back(parameter(d));
    page["started"] = by_trial([](const Record& trial) { return trial.started.count(); });
    page["workers"] = by_trial([](const Record& trial) { return trial.worker; });
    page["winners"] = winners_;
    page["curves"] = curves();
    for (std::size_t k = 0; k < std::max<std::size_t>(1, history_->objectives()); ++k)
      page["objectives"].push_back(objective(k));
    return page;
  }

 private:
  static constexpr std::size_t fewest_for_importance = 10;
  static constexpr std::size_t fewest_for_contour = 20;

  Json by_trial(const auto& of) const {
    Json cells = Json::array();
    for (std::size_t number = 0; number < history_->size(); ++number) cells.push_back(of((*history_)[number]));
    return cells;
  }

  // What a JavaScript number cannot hold goes as text.
  static Json cell(const std::optional<Value>& value) {
    if (!value) return nullptr;
    const auto number = value->as<double>();
    const bool fits =
        number && is_finite(*number) && (value->kind() == Value::Kind::real || std::abs(*number) <= 0x1p53);
    return fits ? json::from_value(*value) : Json(value->text());
  }

  Json parameter(std::size_t d) const {
    const Dimension& dimension = (*schema_)[d];
    Json json =
        Json::object({{"log", dimension.log()}, {"whole", std::holds_alternative<IntegerRange>(dimension.range())}});
    if (const auto* categories = std::get_if<Categories>(&dimension.range())) {
      json["options"] = json::from_list(categories->labels, cell);
      json["literals"] = json::from_list(categories->labels, [](const Value& label) {
        return json_text(is_finite(label.as<double>().value_or(0)) ? json::from_value(label) : Json(label.text()));
      });
      return json;
    }
    // A normal prior has no ends, so its axis covers most of it and every trial.
    const std::vector<Coordinate> ends = ScoreModel::ticks(dimension, 2);
    double low = dimension.number(ends.front());
    double high = dimension.number(ends.back());
    for (std::size_t number = 0; number < history_->size(); ++number) {
      const Point& point = (*history_)[number].point;
      if (!schema_->active(point, d)) continue;
      low = std::min(low, dimension.number(point[d]));
      high = std::max(high, dimension.number(point[d]));
    }
    json["bounds"] = Json::array({low, high});
    return json;
  }

  // The learning curves of the best trial and of about 300 others, spread over the study and over every status. Each is
  // thinned to about 200 points.
  Json curves() const {
    std::vector<std::size_t> numbers;
    for (std::size_t number = 0; number < history_->size(); ++number) {
      if (!(*history_)[number].curve.empty()) numbers.push_back(number);
    }
    std::map<std::string_view, std::size_t> seen;  // by status
    Json all = Json::array();
    for (const std::size_t number : numbers) {
      const Record& trial = (*history_)[number];
      if (seen[status_of(trial)]++ % (numbers.size() / 300 + 1) != 0 && &trial != history_->best()) continue;
      Json points = Json::array();
      for (std::size_t j = 0; j < trial.curve.size(); ++j) {
        const bool kept = j % (trial.curve.size() / 200 + 1) == 0 || j + 1 == trial.curve.size();
        if (kept && is_finite(trial.curve[j].value))
          points.push_back(Json::array({trial.curve[j].step, trial.curve[j].value}));
      }
      if (!points.empty()) all.push_back(Json::object({{"trial", trial.number}, {"points", std::move(points)}}));
    }
    return all;
  }

  // The successes, best in that objective first. Of equals, a winner leads.
  std::vector<std::size_t> ranked(std::size_t k) const {
    std::vector<bool> wins(history_->size());
    for (const std::size_t number : winners_) wins[number] = true;
    std::vector<std::size_t> numbers;
    std::vector<double> losses;
    for (const std::size_t number : history_->finished()) {
      if (!(*history_)[number].succeeded()) continue;
      numbers.push_back(number);
      losses.push_back(history_->mean_loss((*history_)[number], k));
    }
    losses = without_rounding(std::move(losses));
    std::vector<std::tuple<double, double, bool, std::size_t>> keys;
    keys.reserve(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
      keys.emplace_back(history_->merit((*history_)[numbers[i]]).unreliability, losses[i], !wins[numbers[i]],
                        numbers[i]);
    std::ranges::sort(keys);
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::get<3>(keys[i]);
    return numbers;
  }

  Json objective(std::size_t k) const {
    const double sign = history_->problem().directions.sign(k);
    const std::vector<std::size_t> order = ranked(k);
    Json json = Json::object({{"sign", sign}, {"ranked", order}});
    if (history_->problem().repeats) {
      json["means"] = by_trial(
          [&](const Record& trial) { return trial.succeeded() ? Json(sign * history_->mean_loss(trial, k)) : Json(); });
    }
    try {
      add_analysis(json, k, order);
    } catch (const Error& error) {
      json["unanalysed"] = fmt::format("Not shown: {}.", error.what());
    }
    return json;
  }

  // Throws if the trials are too few or too noisy. A small space that was tried in full is exempt from that.
  void add_analysis(Json& json, std::size_t k, const std::vector<std::size_t>& order) const {
    const std::size_t finished = history_->finished().size();
    const bool exhaustive = !history_->problem().repeats && finished >= std::max<std::uint64_t>(schema_->count(), 6);
    require(exhaustive || finished >= fewest_for_importance, "an analysis needs {} finished trials, but has {}",
            fewest_for_importance, finished);
    const ScoreModel analysis(*trials_, k);
    require(exhaustive || analysis.predictive(), "so far, the parameters predict the score no better than chance");
    std::vector<std::size_t> dimensions;
    for (const auto& [path, share] : analysis.importance()) {
      dimensions.push_back(schema_->index_of(path));
      json["importance"].push_back(Json::array({dimensions.back(), share}));
    }
    for (std::size_t d = 0; d < schema_->size(); ++d) {
      json["dependence"].push_back(json::from_list(ScoreModel::ticks((*schema_)[d], 20), [&](Coordinate at) {
        return Json::array({cell((*schema_)[d].value(at)), or_null(analysis.mean_at(d, at))});
      }));
    }
    if (order.empty() || (!exhaustive && analysis.data().losses().trials.size() < fewest_for_contour)) return;
    if (const auto found = ContourModel(*history_, analysis, order, k).over_first_of(dimensions))
      json["contour"] = contour(*found, order.front());
  }

  static Json or_null(std::optional<double> score) { return score ? Json(*score) : Json(); }

  Json contour(const Contour& contour, std::size_t through) const {
    const auto axis = [&](const Contour::Axis& own) {
      const Dimension& dimension = (*schema_)[own.dimension];
      return Json::object({{"parameter", own.dimension},
                           {"at", json::from_list(own.ticks, [&](Coordinate at) { return cell(dimension.value(at)); })},
                           {"smooth", dimension.levels() > to_double(own.ticks.size())}});
    };
    const auto grid = [&](const auto& of) {
      return json::from_list(contour.rows, [&](const auto& row) { return json::from_list(row, of); });
    };
    return Json::object({{"trial", through},
                         {"x", axis(contour.x)},
                         {"y", axis(contour.y)},
                         {"scores", grid([](const Contour::Cell& each) { return or_null(each.score); })},
                         {"lost", grid([](const Contour::Cell& each) { return each.lost; })}});
  }

  const Results* trials_;
  const History* history_;
  const Schema* schema_;
  std::string title_;
  std::vector<std::size_t> winners_;
};

}  // namespace hone::detail
