#pragma once

#include "core/numeric/pulse/filters.h"

#include <QTimer>
#include <QWidget>

namespace nico {

/// The last seconds of a pulse wave, scrolling smoothly although its points come in bursts. Hidden until some come.
class WaveView : public QWidget {
    Q_OBJECT
public:
    WaveView();

    void append(const Wave& points, double rate);
    void clear();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void advance();

    Wave m_points;
    /// So many of them are not shown yet.
    double m_ahead = 0;
    int m_shownCount = 1;
    QTimer m_frames;
};

} // namespace nico
