// The trials as an interactive page.
#pragma once

#include <filesystem>
#include <ostream>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {

// One page with everything in it, which needs no network.
HONE_ON_USE void write_html(const Results& trials, const std::filesystem::path& path);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/html_impl.hpp>
#endif
