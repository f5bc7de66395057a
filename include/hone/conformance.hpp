// What every searcher must do. Run it on your own.
#pragma once

#include <string>
#include <vector>

#include <hone/core/searcher.hpp>
#include <hone/space.hpp>
#include <hone/support/config.hpp>

namespace hone {

// A line for each rule that the searcher breaks. Its longest search has `long_run` trials.
// A searcher that cannot serve several objectives must throw an Error that says it needs "one objective".
HONE_ON_USE std::vector<std::string> check_conformance(const AnySearcher& searcher, int long_run = 1000);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/conformance_impl.hpp>
#endif
