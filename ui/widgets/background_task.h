#pragma once

#include "core/base/progress.h"
#include "ui/widgets/controls.h"

#include <thread>

#include <QElapsedTimer>

class QProgressBar;

namespace nico {

/// Runs on another thread and must touch no widget. What it returns then runs on the GUI thread.
using Work = std::function<Action(const Progress&)>;

/// One piece of work at a time, off the GUI thread. Destroying it stops the work, waits, and drops the answer.
class BackgroundTask : public QObject {
    Q_OBJECT
public:
    /// `owner` is the parent, and shows what the work throws.
    explicit BackgroundTask(QWidget* owner);
    ~BackgroundTask() override;

    /// Work that is still running is stopped first, and its answer dropped.
    void start(Work work);
    /// The work learns of it through its `Progress`, and its answer still arrives.
    void requestStop() { m_thread.request_stop(); }
    /// Stops the work, waits for it and drops its answer.
    void abandon();
    [[nodiscard]] bool isRunning() const { return m_running; }

signals:
    void runningChanged(bool running);
    void progressed(double share);

private:
    QWidget* m_owner;
    std::jthread m_thread;
    bool m_running = false;
    int m_generation = 0;
};

/// Shows a task's progress, with a button to cancel it. Hidden while idle.
class TaskBar : public QWidget {
    Q_OBJECT
public:
    explicit TaskBar(QWidget* parent = nullptr);

    /// Throws if other work is still running.
    void start(const QString& caption, Work work);
    void setCancellable(bool cancellable) { m_cancel->setVisible(cancellable); }
    [[nodiscard]] BackgroundTask& task() { return m_task; }

private:
    BackgroundTask m_task;
    QLabel* m_caption;
    QProgressBar* m_bar;
    QLabel* m_timeLeft;
    QElapsedTimer m_sinceStart;
    QPushButton* m_cancel;
};

} // namespace nico
