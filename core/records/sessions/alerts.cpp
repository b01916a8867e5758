#include "core/records/sessions/alerts.h"

#include "core/base/sequence.h"
#include "core/base/text/text.h"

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

/// The samples that pass, of the first sustained run. Samples that say nothing do not break a run, or a patchy signal
/// would hide an emergency.
std::vector<const Sample*> findRun(const Session& session, const SampleTest& test)
{
    struct Verdict {
        const Sample* sample;
        bool passes;
    };
    // An oximeter that logs seldom has fewer samples in that time.
    const int needed =
        std::min(sustainedSamples, (sustainedWithinSeconds + session.sampleStep - 1) / session.sampleStep);
    std::vector<Verdict> recent;
    for (const Sample& sample : session.samples) {
        const auto passes = test(sample);
        if (!passes)
            continue;
        recent.push_back({&sample, *passes});
        std::vector<const Sample*> run;
        int seen = 0;
        for (auto one = recent.rbegin(); *passes && one != recent.rend() && sizeOf(run) < needed; ++one) {
            if (sample.second - one->sample->second >= sustainedWithinSeconds)
                break;
            ++seen;
            if (one->passes)
                run.insert(run.begin(), one->sample);
        }
        if (sizeOf(run) == needed && 2 * needed > seen)
            return run;
    }
    return {};
}

struct VitalRule {
    AlertKind kind;
    Vital vital;
    /// The side of this usual value on which the rule looks.
    double usual;
    bool above;

    [[nodiscard]] bool isWorse(double value, double other) const { return above ? value > other : value < other; }
};

constexpr std::array vitalRules{VitalRule{AlertKind::LowSpo2, Vital::Spo2, 97, false},
                                VitalRule{AlertKind::LowPulse, Vital::Pulse, 70, false},
                                VitalRule{AlertKind::HighPulse, Vital::Pulse, 70, true},
                                VitalRule{AlertKind::LowRespiration, Vital::Respiration, 16, false},
                                VitalRule{AlertKind::HighRespiration, Vital::Respiration, 16, true}};

std::optional<double> trustedValue(const Sample& sample, Vital vital)
{
    return sample.isValid() ? sample.values[vital] : std::nullopt;
}

std::optional<double> anyValue(const Sample& sample, Vital vital)
{
    return sample.isValid() ? sample.values[vital] : sample.doubted[vital];
}

std::optional<Alert> alertByRule(const Session& session, const VitalRule& rule, bool spo2Scale2,
                                 std::optional<double> (*valueOf)(const Sample&, Vital))
{
    const auto run = findRun(session, [&](const Sample& sample) -> std::optional<bool> {
        const auto value = valueOf(sample, rule.vital);
        if (!value)
            return std::nullopt;
        return rule.isWorse(*value, rule.usual) && warningPoints(rule.vital, *value, spo2Scale2) == urgentAlone;
    });
    if (run.empty())
        return std::nullopt;
    double worst = rule.usual;
    for (const Sample& sample : session.samples)
        if (const auto value = valueOf(sample, rule.vital); value && rule.isWorse(*value, worst))
            worst = *value;
    Alert alert{.kind = rule.kind, .second = run.front()->second};
    alert.values[rule.vital] = worst;
    return alert;
}

std::optional<AlertKind> kindOfPressure(BloodPressure pressure, bool pregnant)
{
    const auto reaches = [&](int systolic, int diastolic) {
        return pressure.systolic >= systolic || pressure.diastolic >= diastolic;
    };
    if (pregnant ? reaches(160, 110) : reaches(180, 120))
        return AlertKind::HighPressure;
    if (pregnant && reaches(140, 90))
        return AlertKind::PregnancyPressure;
    if (systolicPoints(pressure.systolic) == urgentAlone)
        return AlertKind::LowPressure;
    return std::nullopt;
}

std::optional<Alert> combinedAlert(const Session& session, bool spo2Scale2)
{
    const auto run = findRun(session, [&](const Sample& sample) -> std::optional<bool> {
        if (!sample.isValid())
            return std::nullopt;
        int points = session.pressure ? systolicPoints(session.pressure->systolic) : 0;
        for (const Vital vital : valuesOf<Vital>())
            points += sample.values[vital] ? warningPoints(vital, *sample.values[vital], spo2Scale2) : 0;
        return points >= urgentTogether;
    });
    if (run.empty())
        return std::nullopt;
    Alert alert{AlertKind::Combined, run.back()->values, session.pressure, run.front()->second};
    alert.values[Vital::Pi] = alert.values[Vital::Pvi] = std::nullopt;
    return alert;
}

/// A typed reading counts as one that lasted.
Session asSteadySession(const Visit& visit)
{
    Session session{.pregnant = visit.pregnant, .pressure = visit.pressure};
    for (int i = 0; i < sustainedSamples; ++i)
        session.samples.push_back({{Signal::Good, visit.vitals()}, i * sampleSeconds});
    return session;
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
    std::vector<Alert> alerts;
    Alert poorSignal{.kind = AlertKind::PoorSignal};
    for (const VitalRule& rule : vitalRules) {
        if (const auto trusted = alertByRule(session, rule, spo2Scale2, trustedValue)) {
            alerts.push_back(*trusted);
        } else if (const auto doubted = alertByRule(session, rule, spo2Scale2, anyValue)) {
            poorSignal.values[rule.vital] = doubted->values[rule.vital];
            poorSignal.second = doubted->second;
        }
    }
    if (session.fileSpo2 && !spo2Scale2)
        keepWorst(alerts,
                  {{.kind = AlertKind::LowSpo2, .values = {{session.fileSpo2}}, .second = session.fileSpo2Second}});
    if (const auto kind = session.pressure ? kindOfPressure(*session.pressure, session.pregnant) : std::nullopt)
        alerts.push_back({.kind = *kind, .pressure = session.pressure});
    if (const auto combined = alerts.empty() ? combinedAlert(session, spo2Scale2) : std::nullopt)
        alerts.push_back(*combined);
    if (poorSignal.second)
        alerts.push_back(poorSignal);

    for (Alert& alert : alerts) {
        alert.patient = session.patient;
        alert.source.session = session.id;
    }
    return alerts;
}

std::vector<Alert> findAlerts(const Visit& visit, const OutcomeRules& rules, bool spo2Scale2)
{
    std::vector<Alert> alerts = findAlerts(asSteadySession(visit), spo2Scale2);
    if (visit.co >= rules.coAlert)
        alerts.push_back({.kind = AlertKind::HighCo, .co = visit.co});
    else if (visit.deniesSmoking() && visit.co >= rules.cutOffFor(visit.pregnant))
        alerts.push_back({.kind = AlertKind::UnexplainedCo, .co = visit.co});
    if (visit.lowMood == worstLowMood)
        alerts.push_back({.kind = AlertKind::LowMood});

    for (Alert& alert : alerts) {
        alert.second.reset();
        alert.patient = visit.patient;
        alert.source = {.visit = visit.id};
    }
    return alerts;
}

void keepWorst(std::vector<Alert>& alerts, const std::vector<Alert>& more)
{
    for (const Alert& alert : more) {
        const auto same = std::ranges::find(alerts, alert.kind, &Alert::kind);
        if (same == alerts.end())
            alerts.push_back(alert);
        else if (alert.isWorseThan(*same))
            same->values = alert.values;
    }
}

std::vector<Alert> dueAlerts(const std::vector<Alert>& found, const std::vector<Alert>& known)
{
    std::vector<Alert> due;
    for (const Alert& alert : found) {
        // A typed reading that is corrected and still dangerous is news, also when the first alert has been closed.
        const auto same = std::ranges::find_if(known, [&](const Alert& other) {
            const bool readsAlike =
                other.values == alert.values && other.pressure == alert.pressure && other.co == alert.co;
            return other.source == alert.source && other.kind == alert.kind && (alert.second || readsAlike);
        });
        if (same == known.end())
            due.push_back(alert);
        else if (same->isOpen() && alert.isWorseThan(*same))
            due.emplace_back(*same).values = alert.values;
    }
    return due;
}

bool Alert::isWorseThan(const Alert& other) const
{
    const auto rule = std::ranges::find(vitalRules, kind, &VitalRule::kind);
    return rule != vitalRules.end() &&
           rule->isWorse(values[rule->vital].value_or(rule->usual), other.values[rule->vital].value_or(rule->usual));
}

bool Alert::isCorrectedIn(const Visit& visit) const
{
    if (source.visit != visit.id)
        return false;
    const auto differs = [&](Vital vital) { return values[vital] && values[vital] != visit.vitals()[vital]; };
    return (co && co != visit.co) || (pressure && pressure != visit.pressure) ||
           std::ranges::any_of(valuesOf<Vital>(), differs) ||
           (kind == AlertKind::LowMood && visit.lowMood != worstLowMood) ||
           (kind == AlertKind::UnexplainedCo && !visit.deniesSmoking());
}

std::vector<Alert> openAmong(std::vector<Alert> alerts)
{
    std::erase_if(alerts, std::not_fn(&Alert::isOpen));
    return alerts;
}

QString Alert::describe() const
{
    const PerValue<AlertKind, QString> titles{
        {tr("Low oxygen saturation"), tr("Slow pulse"), tr("Fast pulse"), tr("Slow breathing"), tr("Fast breathing"),
         tr("Low blood pressure"), tr("Severely high blood pressure"), tr("Several signs abnormal together"),
         tr("Very high breath CO"), tr("High blood pressure in pregnancy"),
         tr("Dangerous values that a poor signal left in doubt"), tr("Raised breath CO though no smoking was reported"),
         tr("Very low mood")}};
    const bool namesMeasures = kind == AlertKind::Combined || kind == AlertKind::PoorSignal;
    QStringList readings;
    for (const Vital vital : valuesOf<Vital>())
        if (values[vital])
            readings << (namesMeasures ? infoOf(vital).label + u' ' : QString()) + formatNumber(*values[vital]) +
                            infoOf(vital).unit;
    if (pressure)
        readings << tr("%1 mmHg").arg(pressure->text());
    if (co)
        readings << tr("%1 ppm").arg(*co);
    if (kind == AlertKind::LowMood)
        readings << tr("%1 of %2").arg(worstLowMood).arg(worstLowMood);
    QString text = u"%1: %2"_s.arg(titles[kind], readings.join(u", "));
    if (!second)
        return text;
    return (*second < 0 ? tr("%1, from %2 s before the session") : tr("%1, from %2 s"))
        .arg(text)
        .arg(std::abs(*second));
}

} // namespace nico
