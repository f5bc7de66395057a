// Another path to <hone/export/model_source.hpp>, which makes hone's models writable as C++.
#pragma once

#include <hone/export/model_source.hpp>
