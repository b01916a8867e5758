#include "devices/wire_trace.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

class TracedTransport : public Transport {
public:
    TracedTransport(std::unique_ptr<Transport> line, std::shared_ptr<WireTrace> trace)
        : m_line(std::move(line)), m_trace(std::move(trace))
    {
    }
    ~TracedTransport() override { m_trace->log("# closed"); }
    Q_DISABLE_COPY_MOVE(TracedTransport)

    QByteArray read(std::chrono::milliseconds timeout) override
    {
        QByteArray bytes = m_line->read(timeout);
        if (!bytes.isEmpty())
            m_trace->log("< " + bytes.toHex());
        return bytes;
    }

    void write(const QByteArray& bytes) override
    {
        m_trace->log("> " + bytes.toHex());
        m_line->write(bytes);
    }

private:
    std::unique_ptr<Transport> m_line;
    std::shared_ptr<WireTrace> m_trace;
};

} // namespace

Device WireTrace::watch(Device device)
{
    for (Device& generation : device.generations)
        generation = watch(generation);
    device.connect = [trace = shared_from_this(), connect = device.connect, id = device.driver->id.toUtf8()] {
        trace->log("# opening " + id);
        try {
            return std::make_unique<TracedTransport>(connect(), trace);
        } catch (const Error& error) {
            trace->log("# " + QByteArray(error.what()));
            throw;
        }
    };
    return device;
}

void WireTrace::log(const QByteArray& line)
{
    constexpr int keptBytes = 2 << 20;
    const std::scoped_lock lock(m_mutex);
    m_text += QByteArray::number(1e-3 * static_cast<double>(m_clock.elapsed()), 'f', 3) + ' ' + line + '\n';
    if (m_text.size() > 2 * keptBytes)
        m_text.remove(0, m_text.indexOf('\n', keptBytes) + 1);
}

QByteArray WireTrace::text() const
{
    const std::scoped_lock lock(m_mutex);
    return m_text;
}

} // namespace nico
