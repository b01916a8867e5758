#pragma once

#include "devices/drivers/driver.h"

namespace nico {

/// For a protocol of text lines, with any line end.
class LineDecoder : public OximeterDecoder {
public:
    std::vector<Reading> feed(const QByteArray& bytes) override
    {
        constexpr int maxLineBytes = 2048;
        std::vector<Reading> readings;
        for (const char byte : bytes) {
            if (byte != '\n' && byte != '\r') {
                m_line += byte;
                if (m_line.size() > 2 * maxLineBytes)
                    m_line.remove(0, maxLineBytes);
            } else if (!m_line.isEmpty()) {
                if (const auto reading = readLine(m_line))
                    readings.push_back(*reading);
                m_line.clear();
            }
        }
        return readings;
    }

    std::vector<Reading> finish() override { return feed("\n"); }

protected:
    virtual std::optional<Reading> readLine(const QByteArray& line) = 0;

private:
    QByteArray m_line;
};

} // namespace nico
