// Usage: nicoscope-tests live_wave. With NICOSCOPE_TEST_PLATFORM=xcb it draws on the display.
#include "tests/support/window_driver.h"

#include <QCheckBox>
#include <QEventLoop>

#include <ctime>

namespace nico::test {

/// Records a simulated 60 Hz wave in real time, and reports the frames and the whole program's share of one core.
class LiveWaveBench : public QObject {
    Q_OBJECT

    int m_frames = 0;

    bool eventFilter(QObject*, QEvent* event) override
    {
        m_frames += event->type() == QEvent::Paint;
        return false;
    }

private slots:
    void measure()
    {
        constexpr int seconds = 30;
        WindowDriver user;
        user.openDemo();
        user.expectForm("pickPatientDialog", {{"search", u"D001"_s}});
        user.click("recordSession");
        user.find<QCheckBox>("fast").setChecked(false);
        user.click("start");
        user.find("liveWave").installEventFilter(this);
        const std::clock_t before = std::clock();
        QEventLoop loop;
        QTimer::singleShot(std::chrono::seconds(seconds), Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
        qInfo("%.1f frames a second, on %.1f%% of one core", 1.0 * m_frames / seconds,
              100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / seconds);
        user.snap("recordingDemo");
    }
};

NICO_SUITE(LiveWaveBench)

} // namespace nico::test

#include "live_wave.moc"
