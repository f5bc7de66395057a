#include <hone/automl/export_impl.hpp>
#include <hone/automl/inspection_impl.hpp>
#include <hone/automl/model_families_impl.hpp>
#include <hone/automl/predictions_impl.hpp>
#include <hone/automl/ready_spaces_impl.hpp>
#include <hone/automl/search_impl.hpp>
