#pragma once

#include "encoders/encoding.h"

extern const Encoding program_direct_encoding;
