#include "ui/widgets/saved_notice.h"

#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace nico {

SavedNotice::SavedNotice()
    : m_text(named(label({}, Tone::Good), "savedNotice")),
      m_open(button({}, "openSaved", [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_path)); }))
{
    fill(this, row({{m_text, 1}, m_open, button(tr("Dismiss"), "dismissSaved", [this] { hide(); })}));
    hide();
}

void SavedNotice::announce(const QString& path)
{
    m_path = path;
    m_text->setText(tr("Saved as %1").arg(QDir::toNativeSeparators(path)));
    m_open->setText(path.endsWith(u".pdf") ? tr("Open to print") : tr("Open"));
    show();
}

} // namespace nico
