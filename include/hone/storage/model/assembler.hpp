// Puts a model together from its form, and checks that each part fits the one before it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include <hone/pipeline/ensemble.hpp>
#include <hone/pipeline/pipeline.hpp>
#include <hone/pipeline/prediction_features.hpp>
#include <hone/storage/model/forms.hpp>
#include <hone/storage/model/lineage.hpp>
#include <hone/storage/model/model_restoring.hpp>
#include <hone/storage/model/step_tracing.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

struct AssembledModel {
  AnyModel model;
  Probabilities probabilities;
  std::vector<bool> used;  // for each column
  std::size_t widest;      // the most columns of any table within it
};

class Assembler {
 public:
  static AssembledModel assemble(ModelForm form, std::size_t columns) {
    Assembler assembler(columns);
    Part whole = assembler.model(form, assembler.lineage_.inputs());
    return {std::move(whole.model), whole.probabilities, assembler.lineage_.inputs_behind(whole.source),
            assembler.lineage_.widest()};
  }

 private:
  struct Part {
    AnyModel model;
    Probabilities probabilities;
    std::uint32_t source;  // of its outputs
  };

  explicit Assembler(std::size_t columns) : lineage_(columns) {}

  // All of these move from the form. Those for steps replace the sources of the input by those of the output.

  Part model(ModelForm& form, const Sources& input) {
    lineage_.count_columns(input.size());
    return std::visit([&](auto& kind) { return model(kind, input); }, form.kind);
  }

  template <class Plain>
  Part model(Plain& form, const Sources& input) {
    RestoredModel made = restore(std::move(form));
    if (made.inputs > 0) check_inputs(made.inputs, input);
    Sources used;
    for (const Eigen::Index column : made.used) used.push_back(source_at(input, column));
    lineage_.count_columns(made.model.classes().size());
    return {std::move(made.model), made.probabilities, lineage_.join(std::move(used))};
  }

  Part model(PipelineForm& form, Sources sources) {
    FittedChain steps = step(form.steps, sources);
    Part last = model(*form.model, sources);
    const std::vector<double> classes = last.model.classes();
    last.model = AnyModel(PipelineModel<AnyModel>{std::move(steps), last.model}, classes);
    return last;
  }

  Part model(EnsembleForm& form, const Sources& input) {
    check_classes(form.classes);
    require(!form.members.empty() && form.weights.size() == form.members.size(), "an ensemble is incomplete");
    lineage_.count_columns(form.classes.size());
    std::vector<EnsembleModel::Member> members;
    Sources sources;
    for (std::size_t i = 0; i < form.members.size(); ++i) {
      Part member = model(form.members[i], input);
      members.push_back({form.weights[i], std::move(member.model)});
      sources.push_back(member.source);
    }
    return {AnyModel(EnsembleModel(std::move(members), form.classes), form.classes),
            form.classes.empty() ? Probabilities::none : Probabilities::decide, lineage_.join(std::move(sources))};
  }

  template <class Plain>
  Plain step(Plain& form, Sources& sources) {
    sources = trace(form, sources, lineage_);
    return std::move(form);
  }

  FittedChain step(ChainForm& form, Sources& sources) {
    FittedChain chain;
    for (StepForm& each : form.steps) {
      chain.steps.push_back(std::visit([&](auto& kind) { return AnyTransform(step(kind, sources)); }, each.kind));
      lineage_.count_columns(sources.size());
    }
    return chain;
  }

  FittedUnion step(UnionForm& form, Sources& sources) {
    FittedUnion fitted;
    Sources all;
    for (ChainForm& branch : form.branches) {
      Sources own = sources;
      fitted.branches.push_back(step(branch, own));
      all.insert(all.end(), own.begin(), own.end());
      lineage_.count_columns(all.size());
    }
    sources = std::move(all);
    return fitted;
  }

  FittedPredictions step(StackingForm& form, Sources& sources) {
    Part inner = model(*form.model, sources);
    sources.insert(sources.end(), std::max<std::size_t>(1, inner.model.classes().size()), inner.source);
    return {std::move(inner.model)};
  }

  Lineage lineage_;
};

}  // namespace hone::detail
