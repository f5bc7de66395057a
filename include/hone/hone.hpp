// Everything that needs no linked library.
#pragma once

#include <hone/conformance.hpp>
#include <hone/minimize.hpp>
#include <hone/report.hpp>
#include <hone/searchers.hpp>
#include <hone/space.hpp>
