#include "ui/widgets/saved_notice.h"

#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace nico {

SavedNotice::SavedNotice()
    : m_text(named(label({}, Tone::Good), "savedNotice")),
      m_open(button(tr("Open"), "openSaved", [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_path)); }))
{
    fill(this, row({{m_text, 1}, m_open, button(tr("Dismiss"), "dismissSaved", [this] { hide(); })}));
    hide();
}

void SavedNotice::announce(const QString& path)
{
    if (!path.isEmpty())
        say(tr("Saved as %1").arg(QDir::toNativeSeparators(path)), Tone::Good, path);
}

void SavedNotice::hideUnlessWarning()
{
    if (m_text->property("role") != qtNameOf(Tone::Warning))
        hide();
}

void SavedNotice::say(const QString& text, Tone tone, const QString& path)
{
    m_path = path;
    setLabel(m_text, text, tone);
    m_open->setVisible(!path.isEmpty());
    show();
}

} // namespace nico
