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
    }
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
    if (!complete)
        return tr("This session is incomplete: it holds %1 of %2 seconds.")
            .arg(samples.empty() ? 0 : samples.back().second + sampleSeconds)
            .arg(plannedSeconds);
    if (!hasEnoughSignal())
        return tr("There was too little valid signal: %1 of %2 samples, and %3 are needed.")
            .arg(validSamples())
            .arg(plannedSamples())
            .arg(std::ceil(enoughValidShare * plannedSamples()));
    return {};
}

} // namespace nico
