// Saves fitted models, loads them, and predicts from raw cells. It needs neither the training data nor a booster.
#pragma once

#include <hone/storage/save_model.hpp>
#include <hone/storage/saved_model.hpp>
