#include "devices/session_saver.h"

#include "core/store/rows/sessions.h"

namespace nico {

void SessionSaver::addWave(Wave points, double untilSecond)
{
    if (!points.empty())
        m_waveParts.emplace_back(std::move(points), untilSecond);
}

QString SessionSaver::save(Session& session, bool hasEnded)
try {
    // While it waited for another writer, the readings would pile up and lose their times.
    const Database::Impatient brief(m_clinic.database());
    Id id = session.id;
    m_clinic.transact([&] {
        if (id == 0)
            id = addSession(m_clinic, session);
        else
            appendSamples(m_clinic, id, std::span(session.samples).subspan(m_savedSamples));
        for (const auto& [points, until] : m_waveParts)
            appendWave(m_clinic, id, points, until);
        if (hasEnded)
            measureWave(m_clinic, id);
        if (session.complete)
            markComplete(m_clinic, id);
    });
    session.id = id;
    m_savedSamples = session.samples.size();
    m_waveParts.clear();
    return {};
} catch (const Error& error) {
    return messageOf(error);
}

} // namespace nico
