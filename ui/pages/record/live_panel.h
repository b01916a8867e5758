#pragma once

#include "devices/recorder.h"
#include "ui/charts/figure_view.h"
#include "ui/pages/record/wave_view.h"
#include "ui/widgets/controls.h"

class QProgressBar;

namespace nico {

/// The countdown, the signal, alerts, and the live numbers and traces.
class LivePanel : public QWidget {
    Q_OBJECT
public:
    LivePanel();
    /// Before `running`, it only says what to do.
    void display(const RecordingState& state, bool running);
    [[nodiscard]] WaveView& wave() { return *m_wave; }

private:
    struct Gauge {
        QLabel* number = nullptr;
        FigureView* trace = nullptr;
    };

    QLabel* m_countdown;
    QProgressBar* m_bar;
    QLabel* m_signal;
    QLabel* m_alerts;
    WaveView* m_wave = new WaveView;
    PerValue<Vital, Gauge> m_gauges;
    int m_samplesDrawn = -1;
};

} // namespace nico
