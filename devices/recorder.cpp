#include "devices/recorder.h"

#include "core/store/alert_store.h"
#include "core/store/sessions.h"
#include "core/study/assessment.h"
#include "core/text/dates.h"
#include "devices/sampler.h"

#include <QElapsedTimer>

#include <thread>

namespace nico {
namespace {

/// Oximeters report once a second. Starting the first sample half a second before its reading keeps every later
/// reading clear of the boundary between two samples, whatever its jitter.
constexpr double leadSeconds = 0.5;
constexpr double silenceSeconds = 4;

class Recording {
public:
    Recording(Clinic& clinic, const RecordingRequest& request)
        : m_clinic(clinic), m_request(request), m_driver(*request.oximeter.driver),
          m_sampler(request.session.plannedSeconds),
          m_state{.session = request.session, .secondsLeft = request.session.plannedSeconds}
    {
        m_state.session.device = m_driver.id;
        connect();
        m_clock.start();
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

        const bool complete = elapsed() >= planned && m_state.trouble.isEmpty();
        store(m_sampler.takeRest(complete));
        if (complete)
            markComplete(m_clinic, m_state.session.id);
        const Assessment result = assessSession(m_clinic, m_state.session.id);
        m_state.session = result.session;
        m_state.alerts = result.alerts;
        return m_state;
    }

private:
    [[nodiscard]] double time() const { return m_request.oximeter.speed * 1e-9 * m_clock.nsecsElapsed(); }
    [[nodiscard]] double elapsed() const { return m_start ? time() - *m_start : 0; }

    void connect()
    {
        m_line = m_request.oximeter.connect();
        m_decoder = m_driver.makeDecoder();
    }

    std::vector<Reading> receive()
    {
        const std::chrono::milliseconds patience(static_cast<int>(100 / m_request.oximeter.speed));
        try {
            if (!m_line)
                connect();
            return m_decoder->feed(m_line->read(patience));
        } catch (const Error& error) {
            if (std::exchange(m_line, nullptr))
                m_state.trouble = messageOf(error);
            std::this_thread::sleep_for(patience);
            return {};
        }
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
            if (*m_request.cuffInflating)
                reading = {Signal::Cuff};
            m_state.latest = reading;
            if (!m_start && reading.isValid() && reading.values[Vital::Spo2] && reading.values[Vital::Pulse])
                begin();
            if (m_start)
                m_sampler.take(m_lastHeard - *m_start, reading);
        }
        if (m_state.trouble.isEmpty() && time() - m_lastHeard > silenceSeconds)
            m_state.trouble = tr("Nothing readable comes from the oximeter. %1").arg(m_driver.silenceAdvice);
        if (!m_state.trouble.isEmpty())
            m_state.latest = {};
        store(m_sampler.takeEnded(elapsed()));
        m_state.secondsLeft = std::max(0, m_state.session.plannedSeconds - static_cast<int>(elapsed()));
        if (m_request.listener && shown() != before)
            m_request.listener(m_state);
    }

    void begin()
    {
        m_start = m_lastHeard - leadSeconds;
        m_state.session.started = now();
        m_state.session.id = addSession(m_clinic, m_state.session);
        m_state.alerts = alertsOf(m_clinic, m_state.session.id);
    }

    void store(const std::vector<Sample>& samples)
    {
        for (const Sample& sample : samples) {
            appendSample(m_clinic, m_state.session.id, sample);
            m_state.session.samples.push_back(sample);
        }
        if (!samples.empty())
            m_state.alerts = alertsOf(m_clinic, m_state.session.id);
    }

    Clinic& m_clinic;
    const RecordingRequest& m_request;
    const Driver& m_driver;
    std::unique_ptr<Transport> m_line;
    std::unique_ptr<OximeterDecoder> m_decoder;
    Sampler m_sampler;
    RecordingState m_state;
    /// Monotonic, so that a change of the computer's clock leaves the samples' spacing alone.
    QElapsedTimer m_clock;
    std::optional<double> m_start;
    double m_lastHeard = 0;
};

} // namespace

RecordingState recordSession(Clinic& clinic, const RecordingRequest& request, const Progress& progress)
{
    return Recording(clinic, request).run(progress);
}

} // namespace nico
