#include "tests/support/recording.h"

#include "core/clinic/commands/sessions.h"

namespace nico::test {

RecordingRequest requestFor(const TestClinic& store, const Device& oximeter, int seconds)
{
    return {.session = {.patient = store.patient, .plannedSeconds = seconds},
            .oximeter = oximeter,
            .sink = recordingSinkOf(*store),
            .waitSeconds = 20};
}

} // namespace nico::test
