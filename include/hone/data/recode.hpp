// Restates one data set in the columns and category codes of another, matching both by name.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// Gives the classes of `data` the labels that they have in `known`, and new classes the labels after those.
// A typo such as "Good." stands for "good", unless `known` itself has classes that differ by no more than that.
void recode_classes(const std::vector<std::string>& known, Dataset& data);

// Data that describes no columns is taken to be in the right codes already.
bool has_columns_of(const Dataset& first, const Dataset& data);

// The `x` of recode_like(first, data). Adds each column's cells with unseen categories to `unseen`, if that is given.
Eigen::MatrixXd recoded_x(const Dataset& first, const Dataset& data, std::span<Eigen::Index> unseen = {});

bool describes_target(const Dataset& data);

// A model whose `layout` hone::fit fills in, so that other data can be recoded for it.
template <class M>
concept HasLayout = std::same_as<decltype(M::layout), Dataset>;

// The names and codes of `data`, without its rows.
Dataset layout_of(const Dataset& data);

}  // namespace detail

// `data` with the columns of `first`, found by name, and with its codes. An unseen category is missing, and a new class
// gets a new label.
Dataset recode_like(const Dataset& first, const Dataset& data);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/data/recode_impl.hpp>
#endif
