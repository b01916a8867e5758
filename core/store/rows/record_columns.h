#pragma once

#include "core/records/care/patient_record.h"
#include "core/store/rows/column_mapping.h"

namespace nico {

QString answersAsJson(const Answers& answers);
Answers answersFromJson(const QString& text);
int dayFromIso(const QString& text);

/// A record of that kind, to read into or to write from.
template <class T, class Kind>
concept RecordOf = std::same_as<std::remove_const_t<T>, Kind>;

template <class Record>
inline constexpr const char* tableOf = nullptr;

template <>
inline constexpr const char* tableOf<Patient> = "patients";

void mapColumns(RecordOf<Patient> auto& patient, const auto& map)
{
    map.readOnly("id", patient.id);
    map.readOnly("revision", patient.revision);
    map("code", patient.code);
    map.writeOnly("code_key", [&] { return folded(patient.code); });
    map("name", patient.name);
    map.writeOnly("name_key", [&] { return folded(patient.name); });
    map("born", patient.born);
    map("sex", patient.sex);
    map("pregnant", patient.pregnant);
    map("pregnant_since", patient.pregnantSince);
    map("died", patient.died);
    map("phone", patient.phone);
    map("email", patient.email);
    map("address", patient.address);
    map("allows_contact", patient.allowsContact);
    map("research_consent", patient.researchConsent);
    map("spo2_scale_2", patient.spo2Scale2);
    map("doctor", patient.doctor);
    map("medicines", patient.medicines);
    map("site", patient.site);
    map.reference("adviser", patient.adviser);
    map("note", patient.note);
}

template <>
inline constexpr const char* tableOf<Ftnd> = "ftnds";

void mapColumns(RecordOf<Ftnd> auto& test, const auto& map)
{
    map.readOnly("id", test.id);
    map.readOnly("revision", test.revision);
    map("patient", test.patient);
    map("taken", test.taken);
    map("item1", test.points[0]);
    map("item2", test.points[1]);
    map("item3", test.points[2]);
    map("item4", test.points[3]);
    map("item5", test.points[4]);
    map("item6", test.points[5]);
    map.writeOnly("total", [&] { return test.total(); });
    map("imported_total", test.importedTotal);
    map("void_reason", test.voidReason);
}

template <>
inline constexpr const char* tableOf<Intake> = "intakes";

void mapColumns(RecordOf<Intake> auto& intake, const auto& map)
{
    map.readOnly("id", intake.id);
    map("patient", intake.patient);
    map("taken", intake.taken);
    map.asText("answers", intake.answers, answersAsJson, answersFromJson);
    map.readOnly("revision", intake.revision);
    map("void_reason", intake.voidReason);
}

template <>
inline constexpr const char* tableOf<Agreement> = "attempts";

void mapColumns(RecordOf<Agreement> auto& agreement, const auto& map)
{
    map.readOnly("id", agreement.id);
    map.readOnly("revision", agreement.revision);
    map("patient", agreement.patient);
    map("set_on", agreement.setOn);
    map("quit_date", agreement.quitDate);
    map.asText("aids", agreement.aids, aidNames, parseAids);
    map("tobacco", agreement.tobacco);
    map("clinician", agreement.clinician);
    map("pregnant", agreement.pregnant);
    map("departed", agreement.movedAway);
    map("observed_weeks", agreement.observedWeeks);
    map("void_reason", agreement.voidReason);
    map.reference("visit", agreement.visit);
    map("entered_for", agreement.enteredFor);
    map("aids_corrected_on", agreement.aidsCorrectedOn);
    map("origin", agreement.origin);
    map.asText("imported_outcomes", agreement.imported, importedOutcomesText, parseImportedOutcomes);
}

template <>
inline constexpr const char* tableOf<Visit> = "visits";

void mapColumns(RecordOf<Visit> auto& visit, const auto& map)
{
    map.readOnly("id", visit.id);
    map.readOnly("revision", visit.revision);
    map("patient", visit.patient);
    map("seen", visit.seen);
    map("by_phone", visit.byPhone);
    map("pregnant", visit.pregnant);
    map("smoked", visit.smoked);
    map("per_day", visit.perDay);
    map("co", visit.co);
    map.pressure(visit.pressure);
    map("pulse", visit.pulse);
    map("spo2", visit.spo2);
    map("medicines_told", visit.medicinesTold);
    map("cotinine", visit.cotinine);
    map("specimen", visit.specimen);
    map("vapes", visit.vapes);
    map("uses_smokeless", visit.usesSmokeless);
    map.asText("aids", visit.aids, aidNames, parseAids);
    map("aid_use", visit.aidUse);
    map("side_effects", visit.sideEffects);
    map("craving", visit.craving);
    map("low_mood", visit.lowMood);
    map("prescriber_told", visit.prescriberTold);
    map("note", visit.note);
    map("since_grace", visit.sinceGrace);
    map("smoked_this_week", visit.smokedThisWeek);
    map("void_reason", visit.voidReason);
    map("held_by", visit.heldBy);
    map("medicines_before", visit.medicinesBefore);
    map("medicines_after", visit.medicinesAfter);
    map("asks_from_quit_date", visit.asksFromQuitDate);
    map.readOnly("held_by_name", visit.heldByName);
}

template <>
inline constexpr const char* tableOf<Appointment> = "appointments";

void mapColumns(RecordOf<Appointment> auto& appointment, const auto& map)
{
    map.readOnly("id", appointment.id);
    map.readOnly("revision", appointment.revision);
    map("patient", appointment.patient);
    map("due", appointment.due);
    map("status", appointment.status);
    map.reference("booking_visit", appointment.bookedAt);
    map.reference("closing_visit", appointment.closedAt);
}

template <>
inline constexpr const char* tableOf<Call> = "calls";

void mapColumns(RecordOf<Call> auto& call, const auto& map)
{
    map.readOnly("id", call.id);
    map("patient", call.patient);
    map("made", call.made);
    map("result", call.result);
    map("note", call.note);
    map.readOnly("author_name", call.author);
}

void mapColumns(RecordOf<ConsentChange> auto& change, const auto& map)
{
    map.readOnly("id", change.id);
    map("changed", change.changed);
    map("kind", change.kind);
    map("given", change.given);
}

template <>
inline constexpr const char* tableOf<Session> = "sessions";

void mapColumns(RecordOf<Session> auto& session, const auto& map)
{
    map.readOnly("id", session.id);
    map.readOnly("revision", session.revision);
    map("patient", session.patient);
    map("started", session.started);
    map("device", session.device);
    map("planned_seconds", session.plannedSeconds);
    map("sample_step", session.sampleStep);
    map("complete", session.complete);
    map("pregnant", session.pregnant);
    map.pressure(session.pressure);
    map("minutes_since_cigarette", session.minutesSinceCigarette);
    map("void_reason", session.voidReason);
    map("exclusion", session.exclusion);
    map("file_spo2", session.fileSpo2);
    map("file_spo2_second", session.fileSpo2Second);
}

void mapColumns(RecordOf<Sample> auto& sample, const auto& map)
{
    map("second", sample.second);
    map("signal", sample.signal);
    map("spo2", sample.values[Vital::Spo2]);
    map("pr", sample.values[Vital::Pulse]);
    map("rrp", sample.values[Vital::Respiration]);
    map("pi", sample.values[Vital::Pi]);
    map("pvi", sample.values[Vital::Pvi]);
    map("doubted_spo2", sample.doubted[Vital::Spo2]);
    map("doubted_pr", sample.doubted[Vital::Pulse]);
}

void mapColumns(RecordOf<PulseMeasures> auto& measures, const auto& map)
{
    map("quality", measures[Measure::Quality]);
    map("pulse", measures[Measure::Pulse]);
    map("respiration", measures[Measure::Respiration]);
    map("respiration_sd", measures[Measure::RespirationSd]);
    map("breath_sd", measures[Measure::BreathSd]);
    map("sdnn", measures[Measure::Sdnn]);
    map("rmssd", measures[Measure::Rmssd]);
    map("pnn50", measures[Measure::Pnn50]);
    map("lf_hf", measures[Measure::LfHf]);
}

template <>
inline constexpr const char* tableOf<Alert> = "alerts";

void mapColumns(RecordOf<Alert> auto& alert, const auto& map)
{
    map.readOnly("id", alert.id);
    map.readOnly("revision", alert.revision);
    map("patient", alert.patient);
    map.reference("session", alert.source.session);
    map("kind", alert.kind);
    map("spo2", alert.values[Vital::Spo2]);
    map("pr", alert.values[Vital::Pulse]);
    map("rrp", alert.values[Vital::Respiration]);
    map.pressure(alert.pressure);
    map("second", alert.second);
    map("action", alert.action);
    map("closed", alert.closed);
    map.reference("visit", alert.source.visit);
    map("co", alert.co);
    map.readOnly("raised", alert.raised);
    map.readOnly("author_name", alert.closedBy);
}

void mapColumns(RecordOf<DayCount> auto& entry, const auto& map)
{
    map.asText("day", entry.day, isoDay, dayFromIso);
    map("cigarettes", entry.count);
    map("recalled", entry.recalled);
}

template <>
inline constexpr const char* tableOf<Plan> = "plans";

void mapColumns(RecordOf<Plan> auto& plan, const auto& map)
{
    map.readOnly("id", plan.id);
    map.readOnly("revision", plan.revision);
    map("patient", plan.patient);
    map("made", plan.made);
    map("kind", plan.kind);
    map("quit_date", plan.quitDate);
    map("share", plan.share);
    map("start_level", plan.startLevel);
    map("ended", plan.ended);
    map("end_reason", plan.endReason);
}

void mapColumns(RecordOf<IssuedWeek> auto& week, const auto& map)
{
    map.readOnly("id", week.id);
    map("plan", week.plan);
    map("issued", week.issued);
    map("rate", week.rate);
}

void mapColumns(RecordOf<IssuedDay> auto& day, const auto& map)
{
    map.asText("day", day.forecast.day, isoDay, dayFromIso);
    map("forecast", day.forecast.forecast);
    map("low", day.forecast.low);
    map("high", day.forecast.high);
    map("mean", day.forecast.mean);
    map("sd", day.forecast.sd);
    map("goal", day.goal);
    map("expected", day.expected);
}

template <class Record>
Record recordIn(const Rows& row)
{
    Record record{};
    mapColumns(record, ColumnReader(row));
    return record;
}

template <class Record>
ColumnValues valuesToStore(const Record& record)
{
    ColumnValues values;
    mapColumns(record, ColumnWriter(values));
    return values;
}

} // namespace nico
