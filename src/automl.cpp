#include <hone/automl/inspection_impl.hpp>
#include <hone/automl/predictions_impl.hpp>
#include <hone/automl/search_impl.hpp>
