#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/on_use.hpp>
#include <hone/surrogates/evidence.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/space_model.hpp>

namespace hone {
namespace detail {

// A point of another space in this one, by path and value. A number out of range moves to the nearest bound.
// What has no counterpart is unset.
template <class = OnUse>
Point carry_over(const Schema& from, const Point& point, const Schema& to) {
  Point carried(to.size());
  for (std::size_t source = 0; source < from.size(); ++source) {
    const auto d = to.find(from[source].path);
    if (!d || !from.active(point, source)) continue;
    const Value value = from[source].value(point[source]);
    if (const auto exact = to[*d].find(value)) {
      carried[*d] = *exact;
    } else if (const auto number = value.as<double>(); number && is_finite(*number) && !to[*d].categorical()) {
      carried[*d] = to[*d].nearest(*number);
    }
  }
  return carried;
}

// Fills what is unset with the middle of its range.
inline Point filled_with_middles(const Schema& schema, const Point& partial) {
  return schema.build(
      [&](std::size_t d) { return schema[d].holds(partial[d]) ? partial[d] : schema[d].from_unit(0.5); });
}

// What a related study suggests for this one: its best point, and a model of its results.
template <class Scalar>
struct EarlierStudy {
  std::optional<Point> best;
  std::function<Forecast(std::span<const UnitRow>)> hint;

  EarlierStudy() = default;

  EarlierStudy(const History& earlier, const Schema& schema, const Profile<Scalar>& kernel) {
    require(earlier.objectives() <= 1, "the earlier study has {} objectives, but must have one", earlier.objectives());
    require(std::any_of(schema.begin(), schema.end(),
                        [&](const Dimension& each) { return earlier.schema().find(each.path).has_value(); }),
            "the earlier study shares no parameter's path with this one");
    if (earlier.best() == nullptr) return;
    const auto carried = [&](std::size_t number) {
      return filled_with_middles(schema, carry_over(earlier.schema(), earlier[number].point, schema));
    };
    best = carried(earlier.best()->number);

    // Its opening trials are the most spread out, and so say the most about where not to look.
    Leaders leaders(32);
    leaders.update(earlier);
    std::vector<Standing> sample = leaders.best();
    for (const std::size_t number : earlier.finished()) {
      if (sample.size() < 96 && !includes(sample, number)) {
        sample.push_back(earlier.standing(earlier[number]));
      }
    }
    std::sort(sample.begin(), sample.end());
    std::vector<float> rows;
    for (const Standing& standing : sample) append_unit_row(schema, carried(standing.number), rows);
    Evidence evidence = loss_evidence(earlier, sample, unit_rows(rows, sample.size()), 0);
    if (!evidence.informative) return;
    const auto model =
        std::make_shared<SpaceModel<Scalar>>(schema, kernel, Region(schema), Expectations{.level = 1}, evidence);
    model->condition(model->fit());
    hint = [model](std::span<const UnitRow> at) { return model->predict(at); };
  }
};

}  // namespace detail

// The trials of a related study, or none. Only a program that gives some compiles what learns from them.
class EarlierTrials {
 public:
  using Lessons = detail::EarlierStudy<float>;

  EarlierTrials() = default;

  template <class Use = OnUse>
  EarlierTrials(const History& history)
      : history_(std::make_shared<const Later<History, Use>>(history)),
        learn_([](const History& earlier, const Schema& schema, const detail::Profile<float>& kernel) {
          return Later<Lessons, Use>(earlier, schema, kernel);
        }) {}

  std::size_t size() const { return history_ ? history_->size() : 0; }

  Lessons lessons_for(const Schema& schema, const detail::Profile<float>& kernel) const {
    return history_ ? learn_(*history_, schema, kernel) : Lessons();
  }

 private:
  std::shared_ptr<const History> history_;
  Lessons (*learn_)(const History&, const Schema&, const detail::Profile<float>&) = nullptr;
};

}  // namespace hone
