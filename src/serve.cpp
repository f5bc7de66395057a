#include <hone/storage/save_model_impl.hpp>
#include <hone/storage/saved_model_impl.hpp>
