#pragma once

#include "devices/drivers/driver.h"

#include <utility>

namespace nico {

/// For a protocol of text lines, with any line end.
template <std::optional<Reading> (*parse)(const QByteArray&)>
class LineDecoder : public OximeterDecoder {
public:
    std::vector<Reading> feed(const QByteArray& bytes) override
    {
        constexpr int longestDeviceLine = 2048;
        std::vector<Reading> readings;
        for (const char byte : bytes) {
            if (byte == '\n' || byte == '\r') {
                if (const auto reading = m_line.isEmpty() ? std::nullopt : parse(std::exchange(m_line, {})))
                    readings.push_back(*reading);
            } else if (m_line.append(byte).size() > 2 * longestDeviceLine) {
                m_line.remove(0, longestDeviceLine);
            }
        }
        return readings;
    }

    std::vector<Reading> finish() override { return feed("\n"); }

private:
    QByteArray m_line;
};

} // namespace nico
