// Ways to see and to export trials.
#pragma once

#include <hone/report/csv.hpp>
#include <hone/report/table.hpp>
