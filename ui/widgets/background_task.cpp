#include "ui/widgets/background_task.h"

#include "core/base/text/text.h"

#include "core/base/text/time_left.h"

#include <QProgressBar>

#include <atomic>

namespace nico {
namespace {

constexpr int progressSteps = 200;

} // namespace

BackgroundTask::BackgroundTask(QWidget* owner) : QObject(owner), m_owner(owner) {}

BackgroundTask::~BackgroundTask()
{
    m_thread = {};
}

void BackgroundTask::abandon()
{
    m_thread = {};
    ++m_generation;
    if (std::exchange(m_running, false))
        emit runningChanged(false);
}

void BackgroundTask::start(Work work)
{
    abandon();
    m_running = true;
    emit runningChanged(true);
    m_thread = std::jthread([this, work = std::move(work), generation = m_generation](const std::stop_token& stop) {
        std::atomic<int> shown = -1;
        const auto report = [&](double share) {
            if (const int step = static_cast<int>(share * progressSteps); shown.exchange(step) != step)
                emit progressed(share);
        };
        Action answer;
        try {
            answer = work({stop, report});
        } catch (...) {
            answer = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        const auto deliver = [this, answer, generation] {
            if (generation != m_generation)
                return;
            abandon();
            if (answer)
                guarded(m_owner, answer);
        };
        QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    });
}

TaskBar::TaskBar(QWidget* parent)
    : QWidget(parent), m_task(this), m_caption(label({}, Tone::Muted)), m_bar(new QProgressBar),
      m_timeLeft(label({}, Tone::Muted)), m_cancel(button(tr("Cancel"), "cancelTask", [this] { m_task.requestStop(); }))
{
    setObjectName("taskBar");
    for (QLabel* words : {m_caption, m_timeLeft}) {
        words->setWordWrap(false);
        words->setMinimumWidth(0);
    }
    m_bar->setTextVisible(false);
    fill(this, row({m_caption, {m_bar, 1}, m_timeLeft, m_cancel}));
    hide();
    connect(&m_task, &BackgroundTask::runningChanged, this, &QWidget::setVisible);
    connect(&m_task, &BackgroundTask::progressed, this, [this](double share) {
        m_timeLeft->setText(describeTimeLeft(share, static_cast<double>(m_sinceStart.elapsed()) / 1000));
        m_bar->setMaximum(progressSteps);
        m_bar->setValue(static_cast<int>(share * progressSteps));
    });
}

void TaskBar::start(const QString& caption, Work work)
{
    if (m_task.isRunning())
        fail(ErrorKind::Denied, tr("Wait for the work that is running, or cancel it."));
    m_caption->setText(caption);
    m_timeLeft->clear();
    m_sinceStart.start();
    // It shows only that something goes on, until the work tells how far it is.
    m_bar->setRange(0, 0);
    m_task.start(std::move(work));
}

} // namespace nico
