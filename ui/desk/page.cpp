#include "ui/desk/page.h"

#include <QShowEvent>

namespace nico {

void Loader::start(std::function<Action(Clinic&, const Progress&)> job)
{
    abandon();
    m_stop = {};
    const Progress progress{m_stop.get_token()};
    const auto read = [job = std::move(job), progress](Clinic& clinic) {
        progress.throwIfCancelled();
        return job(clinic, progress);
    };
    m_desk.post(read, [this, progress](const Action& show) {
        // Otherwise the loader may be gone.
        if (progress.stop.stop_requested())
            return;
        try {
            show();
        } catch (const std::exception& error) {
            m_failure(messageOf(error));
        }
    });
}

Page::Page(Desk& desk)
    : m_desk(desk), m_content(new QWidget), m_failure(named(label(), "loadFailure")),
      m_loader(desk, [this](const QString& message) { clear(message); })
{
    QPushButton* again = button(nico::tr("Try again"), "loadAgain", [this] { refreshIfShown(); });
    m_notice = holding(column({m_failure, row({again, stretch}), stretch}));
    m_notice->hide();
    fill(this, column({m_notice, m_content}, 0));
    connect(&desk, &Desk::changed, this, &Page::refreshIfShown);
}

void Page::setContent(QLayout* content)
{
    fill(m_content, content);
}

void Page::showEvent(QShowEvent* event)
{
    if (!event->spontaneous())
        refreshIfShown();
}

void Page::hideEvent(QHideEvent* event)
{
    if (!event->spontaneous())
        m_loader.abandon();
}

void Page::refreshIfShown()
{
    try {
        if (isVisible())
            refresh();
    } catch (const std::exception& error) {
        clear(messageOf(error));
    }
}

void Page::clear(const QString& failure)
{
    m_content->hide();
    setLabel(m_failure, failure, Tone::Warning);
    m_notice->setHidden(failure.isEmpty());
}

void Page::reveal()
{
    m_notice->hide();
    m_content->show();
}

} // namespace nico
