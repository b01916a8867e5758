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
Commands trialCommands();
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
Commands patientDataCommands();
Commands visitCommands();
Commands attemptCommands();
Commands outlookCommands();
Commands todayCommands();
Commands figuresCommands();
Commands userCommands();
Commands auditCommands();
Commands settingsCommands();
Commands exportCommands();
Commands backupCommands();

inline constexpr std::array commandFamilies{
    initCommands,     demoCommands,    patientCommands, patientDataCommands, visitCommands,    attemptCommands,
    outlookCommands,  todayCommands,   figuresCommands, ftndCommands,        recordCommands,   importCommands,
    sessionsCommands, sessionCommands, reportCommands,  decodeCommands,      deviceCommands,   pulseWaveCommands,
    studyCommands,    trialCommands,   predictCommands, inspectCommands,     exploreCommands,  validateCommands,
    exampleCommands,  modelCommands,   browseCommands,  forecastCommands,    diaryCommands,    planCommands,
    exportCommands,   backupCommands,  userCommands,    auditCommands,       settingsCommands, checkCommands,
    recoverCommands};

} // namespace nico::cli
