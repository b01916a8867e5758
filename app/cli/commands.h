#pragma once

#include "app/cli/command.h"

namespace nico::cli {

// One file each.
Commands initCommands();
Commands demoCommands();
Commands patientCommands();
Commands ftndCommands();
Commands recordCommands();
Commands importCommands();
Commands sessionsCommands();
Commands sessionCommands();
Commands reportCommands();
Commands decodeCommands();
Commands deviceCommands();
Commands pulseWaveCommands();
Commands studyCommands();
Commands predictCommands();
Commands inspectCommands();
Commands exploreCommands();
Commands validateCommands();
Commands exampleCommands();
Commands modelCommands();
Commands browseCommands();
Commands forecastCommands();
Commands diaryCommands();
Commands planCommands();
Commands checkCommands();
Commands recoverCommands();

inline constexpr std::array commandFamilies{
    initCommands,     demoCommands,      patientCommands, ftndCommands,    recordCommands,
    importCommands,   sessionsCommands,  sessionCommands, reportCommands,  decodeCommands,
    deviceCommands,   pulseWaveCommands, studyCommands,   predictCommands, inspectCommands,
    exploreCommands,  validateCommands,  exampleCommands, modelCommands,   browseCommands,
    forecastCommands, diaryCommands,     planCommands,    checkCommands,   recoverCommands};

} // namespace nico::cli
