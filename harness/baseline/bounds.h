// An update gives an entry the bound that the model works out.
#pragma once

#include "harness/model/bounds.h"
