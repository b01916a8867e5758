#include "core/records/sessions/alerts.h"

#include "core/base/sequence.h"
#include "core/base/text/text.h"

#include <deque>
#include <functional>

namespace nico {
namespace {

constexpr int urgentAlone = 3;
constexpr int urgentTogether = 5;

struct Band {
    int upTo;
    int points;
};

int pointsIn(std::initializer_list<Band> bands, int pointsAbove, double value)
{
    const auto band = std::ranges::find_if(bands, [&](Band candidate) { return std::lround(value) <= candidate.upTo; });
    return band == bands.end() ? pointsAbove : band->points;
}

int systolicPoints(int systolic)
{
    return pointsIn({{90, 3}, {100, 2}, {110, 1}, {219, 0}}, 3, systolic);
}

/// A sample is past the threshold, not past it, or says nothing.
using SampleTest = std::function<std::optional<bool>(const Sample&)>;

/// The first sustained run that passes. Samples that say nothing do not break a run, or a patchy signal would
/// hide an emergency.
std::deque<const Sample*> findRun(const Session& session, const SampleTest& test)
{
    std::deque<const Sample*> run;
    for (const Sample& sample : session.samples) {
        const auto passes = sample.isValid() ? test(sample) : std::nullopt;
        if (!passes)
            continue;
        if (*passes)
            run.push_back(&sample);
        else
            run.clear();
        while (!run.empty() && sample.second - run.front()->second >= sustainedWithinSeconds)
            run.pop_front();
        if (sizeOf(run) == sustainedSamples)
            return run;
    }
    return {};
}

} // namespace

int warningPoints(Vital vital, double value, bool spo2Scale2)
{
    switch (vital) {
    case Vital::Spo2:
        return spo2Scale2 ? pointsIn({{83, 3}, {85, 2}, {87, 1}}, 0, value)
                          : pointsIn({{91, 3}, {93, 2}, {95, 1}}, 0, value);
    case Vital::Pulse:
        return pointsIn({{40, 3}, {50, 1}, {90, 0}, {110, 1}, {130, 2}}, 3, value);
    case Vital::Respiration:
        return pointsIn({{8, 3}, {11, 1}, {20, 0}, {24, 2}}, 3, value);
    default:
        return 0;
    }
}

std::vector<Alert> findAlerts(const Session& session, bool spo2Scale2)
{
    struct Rule {
        AlertKind kind;
        Vital vital;
        /// The side of this usual value on which the rule looks.
        double usual;
        bool above;
    };
    std::vector<Alert> alerts;
    for (const Rule rule : {Rule{AlertKind::LowSpo2, Vital::Spo2, 97, false},
                            {AlertKind::LowPulse, Vital::Pulse, 70, false},
                            {AlertKind::HighPulse, Vital::Pulse, 70, true},
                            {AlertKind::LowRespiration, Vital::Respiration, 16, false},
                            {AlertKind::HighRespiration, Vital::Respiration, 16, true}}) {
        const auto run = findRun(session, [&](const Sample& sample) -> std::optional<bool> {
            const auto value = sample.values[rule.vital];
            if (!value)
                return std::nullopt;
            return (*value > rule.usual) == rule.above && warningPoints(rule.vital, *value, spo2Scale2) == urgentAlone;
        });
        if (!run.empty()) {
            alerts.push_back({.kind = rule.kind, .second = run.front()->second});
            alerts.back().values[rule.vital] = run.back()->values[rule.vital];
        }
    }
    const auto& pressure = session.pressure;
    if (pressure && (pressure->systolic >= 180 || pressure->diastolic >= 120))
        alerts.push_back({.kind = AlertKind::HighPressure, .pressure = pressure});
    else if (pressure && systolicPoints(pressure->systolic) == urgentAlone)
        alerts.push_back({.kind = AlertKind::LowPressure, .pressure = pressure});

    const auto together = findRun(session, [&](const Sample& sample) {
        int points = pressure ? systolicPoints(pressure->systolic) : 0;
        for (const Vital vital : valuesOf<Vital>())
            points += sample.values[vital] ? warningPoints(vital, *sample.values[vital], spo2Scale2) : 0;
        return points >= urgentTogether;
    });
    if (alerts.empty() && !together.empty()) {
        alerts.push_back({AlertKind::Combined, together.back()->values, pressure, together.front()->second});
        alerts.back().values[Vital::Pi] = alerts.back().values[Vital::Pvi] = std::nullopt;
    }
    return alerts;
}

std::vector<Alert> newAlerts(const Session& session, bool spo2Scale2, const std::vector<Alert>& known)
{
    std::vector<Alert> alerts;
    for (Alert& alert : findAlerts(session, spo2Scale2)) {
        alert.patient = session.patient;
        alert.source.session = session.id;
        // A corrected blood pressure that is still dangerous is news, also when the first alert has been closed.
        const auto isSame = [&](const Alert& other) {
            return other.source == alert.source && other.kind == alert.kind &&
                   (alert.second || other.pressure == alert.pressure);
        };
        if (std::ranges::none_of(known, isSame))
            alerts.push_back(std::move(alert));
    }
    return alerts;
}

std::vector<Alert> newAlerts(const Visit& visit, const OutcomeRules& rules, const std::vector<Alert>& known)
{
    const auto isSame = [&](const Alert& other) { return other.source.visit == visit.id && other.co == visit.co; };
    if (!visit.co || visit.co < rules.coAlert || std::ranges::any_of(known, isSame))
        return {};
    return {{.kind = AlertKind::HighCo, .co = visit.co, .patient = visit.patient, .source = {.visit = visit.id}}};
}

std::vector<Alert> openAmong(std::vector<Alert> alerts)
{
    std::erase_if(alerts, std::not_fn(&Alert::isOpen));
    return alerts;
}

QString Alert::describe() const
{
    const PerValue<AlertKind, QString> titles{{tr("Low oxygen saturation"), tr("Slow pulse"), tr("Fast pulse"),
                                               tr("Slow breathing"), tr("Fast breathing"), tr("Low blood pressure"),
                                               tr("Severely high blood pressure"),
                                               tr("Several signs abnormal together"), tr("Very high breath CO")}};
    QStringList readings;
    for (const Vital vital : valuesOf<Vital>())
        if (values[vital])
            readings << (kind == AlertKind::Combined ? infoOf(vital).label + u' ' : QString()) +
                            formatNumber(*values[vital]) + infoOf(vital).unit;
    if (pressure)
        readings << tr("%1 mmHg").arg(pressure->text());
    if (co)
        readings << tr("%1 ppm").arg(*co);
    const QString text = u"%1: %2"_s.arg(titles[kind], readings.join(u", "));
    return second ? tr("%1, from %2 s").arg(text).arg(*second) : text;
}

} // namespace nico
