#include "core/records/sessions/session.h"

#include "core/base/text/text.h"

namespace nico {

void Sample::take(const Reading& reading)
{
    // A cuff that inflates at any time in these two seconds spoils all of them.
    if (signal == Signal::Cuff)
        return;
    if (reading.isValid() || !isValid() || reading.signal == Signal::Cuff) {
        values = reading.isValid() ? reading.values : VitalValues{};
        signal = reading.signal == Signal::Good && !reading.isValid() ? Signal::Searching : reading.signal;
        const bool isPoor = signal == Signal::Poor;
        for (const Vital vital : {Vital::Spo2, Vital::Pulse})
            doubted[vital] = isPoor ? reading.values[vital] : std::nullopt;
    }
}

QString Session::cautionOnPulse(int cuffPulse) const
{
    constexpr double largestUsualShare = 0.2;
    const Summary pulse = summaryOf(Vital::Pulse);
    if (cuffPulse <= 0 || pulse.count == 0 || std::abs(cuffPulse - pulse.mean) <= largestUsualShare * pulse.mean)
        return {};
    return tr("The monitor's pulse is %1 and the oximeter's %2. Check that the reading is this patient's, and feel the "
              "pulse.")
        .arg(cuffPulse)
        .arg(qRound(pulse.mean));
}

int Session::validSamples() const
{
    return static_cast<int>(std::ranges::count_if(samples, &Sample::isValid));
}

Summary Session::summaryOf(Vital vital) const
{
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(),
                           [&](const Sample& sample) { return sample.values[vital].value_or(missingValue); });
    return summarise(values);
}

QString Session::shortfall() const
{
    if (sampleStep > longestSoundSampleStep)
        return tr("The oximeter logged only every %1 seconds, and a session needs a reading at least every %2.")
            .arg(sampleStep)
            .arg(longestSoundSampleStep);
    if (!complete)
        return tr("This session is incomplete: it holds %1 of %2 seconds.")
            .arg(samples.empty() ? 0 : samples.back().second + sampleStep)
            .arg(plannedSeconds);
    if (!hasEnoughSignal())
        return tr("There was too little valid signal: %1 of %2 samples, and %3 are needed.")
            .arg(validSamples())
            .arg(plannedSamples())
            .arg(std::ceil(enoughValidShare * plannedSamples()));
    return {};
}

void Session::check() const
{
    if (plannedSeconds < sampleSeconds || plannedSeconds > longestSessionSeconds)
        fail(ErrorKind::BadInput,
             tr("A session lasts %1 to %2 seconds.").arg(sampleSeconds).arg(longestSessionSeconds));
    if (minutesSinceCigarette && (minutesSinceCigarette < 0 || minutesSinceCigarette > maxMinutesSinceCigarette))
        fail(ErrorKind::BadInput, tr("The minutes since the last cigarette must be between 0 and a year."));
}

std::vector<double> inputValues(const Session& session, Input input)
{
    constexpr std::array measures{Measure::Respiration, Measure::Sdnn,  Measure::Rmssd, Measure::RespirationSd,
                                  Measure::BreathSd,    Measure::Pnn50, Measure::LfHf};
    std::vector<double> values;
    for (const Sample& sample : session.samples) {
        if (!sample.isValid())
            continue;
        if (input < Input::Systolic)
            values.push_back(sample.values[static_cast<Vital>(input)].value_or(missingValue));
        else if (input > Input::Diastolic)
            values.push_back(session.derived ? (*session.derived)[measures[static_cast<int>(input) - measuredInputs]]
                                             : missingValue);
        else if (session.pressure)
            values.push_back(input == Input::Systolic ? session.pressure->systolic : session.pressure->diastolic);
        else
            values.push_back(missingValue);
    }
    if (summarise(values).count < samplesPerInput)
        std::ranges::fill(values, missingValue);
    return values;
}

} // namespace nico
