#include "devices/recorder.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/sessions/sampler.h"
#include "devices/oximeter_link.h"

#include <thread>

namespace nico {
namespace {

/// Oximeters report once a second. Starting the first sample half a second before its reading keeps every later
/// reading clear of the boundary between two samples, whatever its jitter.
constexpr double leadSeconds = 0.5;
constexpr double silenceSeconds = 4;

class Recording {
public:
    Recording(const RecordingRequest& request, const Device& oximeter)
        : m_request(request), m_driver(*oximeter.driver), m_link(oximeter), m_sampler(request.session.plannedSeconds),
          m_state{.session = request.session, .secondsLeft = request.session.plannedSeconds}
    {
        m_state.session.device = m_driver.id;
    }

    RecordingState run(const Progress& progress)
    {
        const int planned = m_state.session.plannedSeconds;
        while (!m_start) {
            progress.throwIfCancelled();
            if (m_request.waitSeconds > 0 && time() > m_request.waitSeconds)
                fail(ErrorKind::DeviceData,
                     tr("There was no good signal within %1 seconds, so nothing was recorded. %2")
                         .arg(m_request.waitSeconds)
                         .arg(m_state.trouble.isEmpty() ? tr("Check the sensor on the finger.") : m_state.trouble));
            listen();
        }
        while (elapsed() < planned && !progress.stop.stop_requested() && time() - m_lastHeard < lostDeviceSeconds)
            listen();

        m_state.session.complete = elapsed() >= planned && m_state.trouble.isEmpty();
        take(m_sampler.takeRest(m_state.session.complete));
        for (int tries = 1; !save(true); ++tries) {
            tell();
            if (!m_request.triesAgain || !m_request.triesAgain(tries))
                fail(ErrorKind::Storage,
                     m_state.unsaved + u' ' + tr("What was not yet saved of the recording is lost."));
        }

        return m_state;
    }

private:
    [[nodiscard]] double time() const { return m_link.time(); }
    [[nodiscard]] double elapsed() const { return m_start ? time() - *m_start : 0; }

    std::vector<Reading> receive()
    {
        try {
            auto [readings, wave] = m_link.listen();
            if (!wave.empty() && m_driver.waveRate > 0)
                takeWave(wave);
            return readings;
        } catch (const Error& error) {
            // The first error says why. Later ones only say that the port is gone.
            if (!m_isLost)
                m_state.trouble = messageOf(error);
            m_isLost = true;
            std::this_thread::sleep_for(std::chrono::duration<double>(0.2 / m_request.oximeter.speed));
            return {};
        }
    }

    void takeWave(Wave& points)
    {
        constexpr double longestDelay = 1;
        if (*m_request.cuffInflating)
            std::ranges::fill(points, missingValue);
        // Time that brought no points is a gap. Points that were only held up come all at once, and leave none.
        const double arrived = time(),
                     lost = arrived - std::exchange(m_waveUntil, arrived) - 1.0 * sizeOf(points) / m_driver.waveRate;
        if (m_start && lost > longestDelay)
            points.insert(points.begin(), static_cast<size_t>(lost * m_driver.waveRate), missingValue);
        if (m_start)
            m_wave.insert(m_wave.end(), points.begin(), points.end());
        if (m_request.waveListener)
            m_request.waveListener(points, m_driver.waveRate);
    }

    void listen()
    {
        const auto shown = [&] {
            return std::tuple(m_state.latest, m_state.secondsLeft, m_state.trouble, m_state.session.samples.size());
        };
        const auto before = shown();
        for (Reading reading : receive()) {
            m_lastHeard = time();
            m_state.trouble.clear();
            m_isLost = false;
            if (*m_request.cuffInflating)
                reading = {Signal::Cuff};
            m_state.latest = reading;
            if (!m_start && reading.isValid() && reading.values[Vital::Spo2] && reading.values[Vital::Pulse])
                begin();
            if (m_start)
                m_sampler.take(m_lastHeard - *m_start, reading);
        }
        if (m_state.trouble.isEmpty() && time() - m_lastHeard > silenceSeconds)
            m_state.trouble = m_link.describeSilence();
        if (!m_state.trouble.isEmpty())
            m_state.latest = {};
        if (const auto ended = m_sampler.takeEnded(elapsed()); !ended.empty()) {
            take(ended);
            save(false);
        }
        m_state.secondsLeft = std::max(0, m_state.session.plannedSeconds - static_cast<int>(elapsed()));
        if (shown() != before)
            tell();
    }

    void tell() const
    {
        if (m_request.listener)
            m_request.listener(m_state);
    }

    void begin()
    {
        m_start = m_lastHeard - leadSeconds;
        m_state.session.started = now();
        save(false);
    }

    void take(const std::vector<Sample>& samples)
    {
        m_state.session.samples.insert(m_state.session.samples.end(), samples.begin(), samples.end());
        if (!m_wave.empty())
            m_unsavedWave.push_back(
                {.points = std::exchange(m_wave, {}), .untilSecond = m_waveUntil - m_start.value_or(0)});
    }

    /// What the sink does not take now goes with the next save.
    bool save(bool hasEnded)
    {
        try {
            SavedRecording saved = m_request.sink(m_state.session, m_unsavedWave, hasEnded);
            m_unsavedWave.clear();
            m_state.session.id = saved.session;
            m_state.session.setEntries(saved.entries);
            m_state.alerts = std::move(saved.alerts);
            m_state.unsaved.clear();
            return true;
        } catch (const Error& error) {
            // The patient has been erased, and no later try would find them.
            if (error.kind() == ErrorKind::BadInput)
                throw;
            m_state.unsaved = messageOf(error);
            // An emergency does not wait for the disk.
            m_state.alerts = findAlerts(m_state.session, m_request.spo2Scale2);
            return false;
        }
    }

    const RecordingRequest& m_request;
    const Driver& m_driver;
    OximeterLink m_link;
    Sampler m_sampler;
    std::vector<WavePart> m_unsavedWave;
    RecordingState m_state;
    /// The wave since the last sample, and when its last point came.
    Wave m_wave;
    double m_waveUntil = 0;
    bool m_isLost = false;
    std::optional<double> m_start;
    double m_lastHeard = 0;
};

} // namespace

QString keptInMemory()
{
    return tr("The recording is not being saved. It is kept in memory until it can be, so leave the program open.");
}

RecordingState recordSession(const RecordingRequest& request, const Progress& progress)
{
    return Recording(request, identify(request.oximeter, progress)).run(progress);
}

} // namespace nico
