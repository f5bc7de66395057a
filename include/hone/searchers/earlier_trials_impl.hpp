#pragma once

#include <memory>

#include <hone/searchers/earlier_trials.hpp>

namespace hone {

HONE_INLINE EarlierTrials::EarlierTrials(const History& history) : history_(std::make_shared<const History>(history)) {}

}  // namespace hone
