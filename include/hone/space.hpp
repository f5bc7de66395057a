// Every kind of domain.
#pragma once

#include <hone/space/choice.hpp>
#include <hone/space/module_choice.hpp>
#include <hone/space/numbers.hpp>
#include <hone/space/optional.hpp>
#include <hone/space/space.hpp>
