#include "ui/pages/record/wave_view.h"

#include "core/base/sequence.h"
#include "core/numeric/summary.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace nico {

WaveView::WaveView()
{
    setObjectName("liveWave");
    setAccessibleName(tr("Pulse wave"));
    setFixedHeight(72);
    setAttribute(Qt::WA_OpaquePaintEvent);
    hide();
    m_frames.setTimerType(Qt::PreciseTimer);
    m_frames.setInterval(25);
    m_frames.callOnTimeout(this, &WaveView::advance);
}

void WaveView::append(const Wave& points, double rate)
{
    constexpr int secondsShown = 10;
    m_shownCount = static_cast<int>(secondsShown * rate);
    m_points.insert(m_points.end(), points.begin(), points.end());
    m_points.erase(m_points.begin(), m_points.end() - std::min(sizeOf(m_points), 2 * m_shownCount));
    m_ahead = std::min<double>(m_ahead + sizeOf(points), sizeOf(m_points));
    show();
    if (!m_frames.isActive())
        m_frames.start();
}

void WaveView::clear()
{
    m_points.clear();
    m_ahead = 0;
    m_frames.stop();
    hide();
}

void WaveView::advance()
{
    m_ahead *= 0.8;
    if (m_ahead < 0.1)
        m_frames.stop();
    update();
}

void WaveView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::onScreen(theme::surface));
    const double end = sizeOf(m_points) - m_ahead;
    const int first = std::max(static_cast<int>(end) - m_shownCount, 0), last = static_cast<int>(end);
    const Summary shown = summarise(std::span(m_points).subspan(first, last - first));
    const auto at = [&](int i) {
        return QPointF(width() * (1 - (end - i) / m_shownCount), height() - 6 -
                                                                     (height() - 12) * (m_points[i] - shown.lowest) /
                                                                         std::max(shown.highest - shown.lowest, 1e-3));
    };
    // Separate strokes are drawn many times faster than one wide path.
    QList<QLineF> strokes;
    for (int i = first + 1; i < last; ++i)
        if (!std::isnan(m_points[i - 1] + m_points[i]))
            strokes << QLineF(at(i - 1), at(i));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::onScreen(theme::accent), 1.6));
    painter.drawLines(strokes);
}

} // namespace nico
