#pragma once

#include "devices/drivers/driver.h"

namespace nico {

/// Bytes as numbers from 0 to 255.
using Bytes = std::span<const unsigned char>;
Bytes bytesOf(const QByteArray& array);
QByteArray arrayOf(std::initializer_list<int> values);
int sumOf(Bytes bytes);

/// Finds the frames of a binary protocol, sliding one byte at a time over whatever is none.
class FramedDecoder : public OximeterDecoder {
public:
    std::vector<Reading> feed(const QByteArray& bytes) override { return scan(bytes, false); }
    std::vector<Reading> finish() override { return scan({}, true); }

protected:
    static constexpr int notAFrame = 0, tooEarlyToTell = -1;

    /// Noise can pass for a frame that has a weak check or none, so after noise so many must come in a row.
    /// With no checksum, a frame also waits for the next, which shows that no stray byte has shifted it.
    FramedDecoder(int framesToTrust, bool hasChecksum)
        : m_framesToTrust(framesToTrust), m_framesInStep(hasChecksum ? 1 : 2)
    {
    }

    /// Of the frame at the start of `bytes`, which is not empty.
    [[nodiscard]] virtual int frameLength(Bytes bytes) const = 0;
    [[nodiscard]] virtual bool isTrustedAlone(Bytes) const { return false; }
    virtual std::optional<Reading> readFrame(Bytes frame) = 0;
    virtual void loseStep() {}

    /// For a frame whose bytes' top bits are `first` and then all `others`.
    static int lengthByTopBits(Bytes bytes, int length, bool first, bool others);

private:
    std::vector<Reading> scan(const QByteArray& bytes, bool isLast);
    [[nodiscard]] int trustedLength(Bytes bytes, bool isLast) const;

    int m_framesToTrust;
    int m_framesInStep;
    bool m_isInStep = false;
    QByteArray m_waiting;
};

} // namespace nico
