#include "devices/simulated_port.h"

#include <QElapsedTimer>

#include <thread>

namespace nico {
namespace {

struct RunningSimulator {
    std::unique_ptr<Simulator> simulator;
    double speed;
    QElapsedTimer switchedOn;

    QByteArray exchange(const QByteArray& received)
    {
        if (!switchedOn.isValid())
            switchedOn.start();
        return simulator->exchange(received, speed * 1e-9 * switchedOn.nsecsElapsed());
    }
};

class SimulatedTransport : public Transport {
public:
    explicit SimulatedTransport(std::shared_ptr<RunningSimulator> device)
        : m_device(std::move(device)), m_buffer(m_device->exchange({}))
    {
    }

    QByteArray read(std::chrono::milliseconds timeout) override
    {
        const auto deadline = std::chrono::steady_clock::now() + timeout;
        m_buffer += m_device->exchange({});
        while (m_buffer.isEmpty() && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds(4));
            m_buffer += m_device->exchange({});
        }
        return std::exchange(m_buffer, {});
    }

    void write(const QByteArray& bytes) override { m_buffer += m_device->exchange(bytes); }

private:
    std::shared_ptr<RunningSimulator> m_device;
    QByteArray m_buffer;
};

} // namespace

Connect simulatedLine(std::unique_ptr<Simulator> simulator, double speed)
{
    const auto device = std::make_shared<RunningSimulator>(RunningSimulator{std::move(simulator), speed});
    return [device] { return std::make_unique<SimulatedTransport>(device); };
}

} // namespace nico
