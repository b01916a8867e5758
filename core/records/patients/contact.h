#pragma once

#include "core/base/names.h"
#include "core/records/patients/patient.h"

#include <QDateTime>

namespace nico {

/// A patient has at most one that is booked. It stays so when it is missed, until someone deals with it.
struct Appointment {
    enum class Status { Booked, Attended, Missed, Cancelled };

    Id id = 0;
    Id patient = 0;
    QDateTime due;
    Status status = Status::Booked;
    int revision = 0;
    /// The visits that made and ended the booking, if visits did.
    Id bookedAt = 0;
    Id closedAt = 0;
};
template <>
inline constexpr auto namesOf<Appointment::Status> = nameList("booked", "attended", "missed", "cancelled");

/// One attempt to reach a patient.
struct Call {
    enum class Result { NoAnswer, LeftMessage, Reached, WrongNumber };

    Id patient = 0;
    QDateTime made;
    Result result = Result::NoAnswer;
    QString note;
    QString author;
    Id id = 0;
};
template <>
inline constexpr auto namesOf<Call::Result> = nameList("no-answer", "left-message", "reached", "wrong-number");

/// Consent being given or withdrawn.
struct ConsentChange {
    enum class Kind { Research, Contact };

    QDateTime changed;
    Kind kind = Kind::Research;
    bool given = false;
    Id id = 0;
};
template <>
inline constexpr auto namesOf<ConsentChange::Kind> = nameList("research", "contact");

bool Patient::*consentField(ConsentChange::Kind kind);

QString labelOf(Appointment::Status status);
QString labelOf(Call::Result result);
QString labelOf(const ConsentChange& change);

} // namespace nico
