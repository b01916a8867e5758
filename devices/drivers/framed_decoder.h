#pragma once

#include "devices/drivers/bytes.h"
#include "devices/drivers/driver.h"

namespace nico {

/// Finds the frames of a binary protocol, sliding one byte at a time over whatever is none.
class FramedDecoder : public OximeterDecoder {
public:
    std::vector<Reading> feed(const QByteArray& bytes) override { return scan(bytes, false); }
    std::vector<Reading> finish() override { return scan({}, true); }

protected:
    static constexpr int notAFrame = 0, needMoreBytes = -1;

    struct Framing {
        /// Noise can pass for a frame that has a weak check or none, so after noise so many must come in a row.
        int framesToSync;
        /// With none, a frame also waits for the next, which shows that no stray byte has shifted it.
        bool hasChecksum;
    };
    enum class SyncBit { Set, Clear };

    explicit FramedDecoder(Framing framing)
        : m_framesToSync(framing.framesToSync), m_framesWhileInSync(framing.hasChecksum ? 1 : 2)
    {
    }

    /// Of the frame at the start of `bytes`, which is not empty.
    [[nodiscard]] virtual int frameLength(Bytes bytes) const = 0;
    [[nodiscard]] virtual bool needsNoConfirmation(Bytes) const { return false; }
    virtual std::optional<Reading> readFrame(Bytes frame) = 0;
    virtual void onSyncLost() {}

    /// For a frame whose first byte alone has its top bit set, or alone has it clear.
    static int lengthBySyncBit(Bytes bytes, int length, SyncBit first);

private:
    std::vector<Reading> scan(const QByteArray& bytes, bool isLast);
    [[nodiscard]] int confirmedLength(Bytes bytes, bool isLast) const;

    int m_framesToSync;
    int m_framesWhileInSync;
    bool m_isInSync = false;
    QByteArray m_buffer;
};

} // namespace nico
