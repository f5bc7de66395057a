#include <hone/space/codec_impl.hpp>
#include <hone/space/index_vector_impl.hpp>
#include <hone/space/numbers_impl.hpp>
#include <hone/space/param_impl.hpp>
#include <hone/space/params_impl.hpp>
#include <hone/space/space_impl.hpp>
