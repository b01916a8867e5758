#include "ui/pages/desk.h"

#include <QShowEvent>

namespace nico {

Page::Page(Desk& desk) : m_desk(desk)
{
    connect(&desk, &Desk::changed, this, &Page::refreshIfShown);
}

void Page::showEvent(QShowEvent* event)
{
    if (!event->spontaneous())
        guarded(this, [this] { refresh(); });
}

void Page::refreshIfShown()
{
    if (isVisible())
        guarded(this, [this] { refresh(); });
}

} // namespace nico
