#pragma once

#include "devices/recorder.h"
#include "tests/support/suite.h"

namespace nico::test {

/// Of the clinic's one patient, into the clinic.
RecordingRequest requestFor(const TestClinic& store, const Device& oximeter, int seconds = sessionSeconds);

} // namespace nico::test
