// What a journal of `tune` records of the estimator: its type, and each setting that the search does not vary.
//
// A space has no list of those settings, and each of its branches may have different ones. So the space is decoded at
// fixed points, a pair for each branch, and a number that differs within a pair is taken to be searched.
#pragma once

#include <functional>

#include <hone/core/description.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/describe.hpp>
#include <hone/schema/schema.hpp>
#include <hone/space/space.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

// The entries `estimator` and `estimator.SETTING`. A setting that differs between branches has its values in one entry.
NamedValues estimator_entries(const Schema& schema, const std::function<Description(const Point&)>& describe_at);

template <class E>
NamedValues estimator_entries(const Space<E>& space) {
  return estimator_entries(space.schema(), [&](const Point& point) { return describe_value(space.decode(point)); });
}

// Also records which columns are categorical, since steps treat those differently and the hash of the data omits it.
void add_estimator_entries(NamedValues& fingerprint, NamedValues entries, const Dataset& data);

template <class E>
void add_estimator_fingerprint(NamedValues& fingerprint, const Space<E>& space, const Dataset& data) {
  add_estimator_entries(fingerprint, estimator_entries(space), data);
}

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/validation/estimator_fingerprint_impl.hpp>
#endif
