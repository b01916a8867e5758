#pragma once

#include "app/cli/command.h"
#include "core/records/estimates/assessment.h"

#include "devices/wire_trace.h"

namespace nico::cli {

inline constexpr Option traceOption{"--trace", "Write what passed on the wire to this file, for a bug report"};
/// Writes the trace if that was asked for, also when the work fails.
void withTrace(const Arguments& arguments, const std::function<void(WireTrace&)>& work);

Json toJson(const PulseMeasures& measures);

inline constexpr Option minutesOption{"--minutes-since-cigarette", "Minutes from the last cigarette to the session"};

inline std::optional<int> minutesIn(const Arguments& arguments)
{
    return arguments.integer(minutesOption.name, 0, maxMinutesSinceCigarette);
}

Json toJson(const Assessment& assessment, bool simulated);

/// As text, or with --json as JSON.
void printSession(Clinic& clinic, Id session, const Arguments& arguments, Console& console);

} // namespace nico::cli
