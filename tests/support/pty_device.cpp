#include "tests/support/pty_device.h"

#include "core/base/text/text.h"
#include "core/records/simulated/simulated_patient.h"

#include <QElapsedTimer>

#include <atomic>
#include <cmath>

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace nico::test {
namespace {

class ScriptedSimulator : public Simulator {
public:
    explicit ScriptedSimulator(std::function<QByteArray(int)> bytesAt) : m_bytesAt(std::move(bytesAt)) {}

    QByteArray exchange(const QByteArray&, double seconds) override
    {
        // It waits a second, so that the first line is not dropped with the port's stale input.
        QByteArray bytes;
        while (m_next + 1 <= seconds)
            bytes += m_bytesAt(m_next++);
        return bytes;
    }

private:
    std::function<QByteArray(int)> m_bytesAt;
    int m_next = 0;
};

} // namespace

PtyDevice::PtyDevice(std::unique_ptr<Simulator> simulator, double speed)
{
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0)
        qFatal("There is no pseudo-terminal.");
    termios mode{};
    cfmakeraw(&mode);
    tcsetattr(master, TCSANOW, &mode);
    m_port = QString::fromLatin1(ptsname(master));
    // After one opening and closing, the master reports a hang-up for as long as nobody has the port open.
    close(open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC));
    m_thread = std::jthread([master, speed, device = std::move(simulator)](const std::stop_token& stop) {
        QElapsedTimer clock;
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            pollfd state{master, POLLIN, 0};
            if (poll(&state, 1, 0) > 0 && (state.revents & POLLHUP))
                continue;
            if (!clock.isValid())
                clock.start();
            QByteArray received(256, 0);
            received.resize(std::max<ssize_t>(read(master, received.data(), received.size()), 0));
            const QByteArray sent = device->exchange(received, speed * 1e-9 * clock.nsecsElapsed());
            if (write(master, sent.constData(), sent.size()) != sent.size())
                qWarning("The pseudo-terminal dropped bytes.");
        }
        close(master);
    });
}

std::unique_ptr<Simulator> scripted(std::function<QByteArray(int)> bytesAt)
{
    return std::make_unique<ScriptedSimulator>(std::move(bytesAt));
}

QByteArray masimoLine(double spo2, double pulse, const char* flags)
{
    static std::atomic<int> linesSent = 0;
    const auto digits = [](double value) { return std::isnan(value) ? u"---"_s : QString::asprintf("%03.0f", value); };
    return u"01/02/27 %1 SN=0000000001 SPO2=%2% BPM=%3 PI=02.50% SPCO=--.-% ALARM=0000 EXC=%4\r\n"_s
        .arg(QTime(10, 0).addSecs(linesSent++).toString(Qt::ISODate), digits(spo2), digits(pulse), toQt(flags))
        .toLatin1();
}

std::unique_ptr<Simulator> simulatorOf(const Driver& driver)
{
    return driver.simulate(SimulatedPatient(Level::NonSmoker, 1));
}

} // namespace nico::test
