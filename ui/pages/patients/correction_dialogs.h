#pragma once

#include "core/records/id.h"
#include "ui/desk/desk.h"

namespace nico {

// Both name the patient and the record, and ask for a reason.

using VoidCommand = std::function<void(Clinic&, const QString& reason)>;
using MoveCommand = std::function<void(Clinic&, Id toPatient, const QString& reason)>;

/// `what` names the record, and `effects` says what goes with it.
bool askToVoid(QWidget* parent, Desk& desk, Id patient, const QString& what, const QString& effects,
               const VoidCommand& command);

/// Returns the patient whom it went to, or 0.
Id askToMove(QWidget* parent, Desk& desk, Id patient, const QString& what, const QString& effects,
             const MoveCommand& command);

} // namespace nico
