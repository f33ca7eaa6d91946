#pragma once

#include "encoders/encoding.h"

extern const Encoding cover_direct_encoding;
