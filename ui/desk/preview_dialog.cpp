#include "ui/desk/preview_dialog.h"

#include "ui/document/pdf.h"
#include "ui/widgets/form_dialog.h"

#include <QFile>
#include <QPainter>
#include <QPixmapCache>
#include <QPrintDialog>
#include <QPrinter>

namespace nico {
namespace {

/// Drawn when it first comes into view, and kept only while it is there.
class PreviewPage : public QWidget {
public:
    PreviewPage(const PagedDocument& document, int page) : m_document(document), m_page(page)
    {
        setFixedSize(document.size().toSize());
        setAccessibleName(nico::tr("Page %1 of %2").arg(page + 1).arg(document.pages()));
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const QString key = u"preview %1 %2 %3"_s.arg(m_serial).arg(m_page).arg(devicePixelRatio());
        QPixmap picture;
        if (!QPixmapCache::find(key, &picture)) {
            picture = QPixmap(size() * devicePixelRatio());
            picture.setDevicePixelRatio(devicePixelRatio());
            picture.fill(theme::paper);
            QPainter onPicture(&picture);
            onPicture.setRenderHint(QPainter::Antialiasing);
            m_document.paintPage(onPicture, m_page);
            onPicture.end();
            QPixmapCache::insert(key, picture);
        }
        QPainter(this).drawPixmap(0, 0, picture);
    }

private:
    static inline int made = 0;

    const PagedDocument& m_document;
    int m_page;
    int m_serial = ++made;
};

bool printPages(QWidget* parent, const PagedDocument& document)
{
    QPrinter printer;
    // The name of a print job shows in the queue.
    printer.setDocName(document.document().title);
    printer.setPageSize(document.paper());
    printer.setFullPage(true);
    QPrintDialog dialog(&printer, parent);
    dialog.setObjectName("printDialog");
    dialog.setMinMax(1, document.pages());
    if (dialog.exec() != QDialog::Accepted)
        return false;
    document.print(printer, std::max(printer.fromPage(), 1) - 1,
                   (printer.toPage() == 0 ? document.pages() : std::min(printer.toPage(), document.pages())) - 1);
    if (!printer.outputFileName().isEmpty())
        QFile::setPermissions(printer.outputFileName(), QFile::ReadOwner | QFile::WriteOwner);
    return true;
}

} // namespace

QString previewDocument(QWidget* parent, const Document& document, const QString& stem)
{
    constexpr int cachedKilobytes = 48 << 10;
    QPixmapCache::setCacheLimit(cachedKilobytes);
    const PagedDocument paged(document);
    QDialog dialog(parent->window());
    dialog.setObjectName("preview");
    dialog.setWindowTitle(document.title);

    auto* pages = column({}, 14);
    for (int page = 0; page < paged.pages(); ++page)
        pages->addWidget(new PreviewPage(paged, page), 0, Qt::AlignHCenter);
    QWidget* area = scrolling(pages);
    area->setAccessibleName(document.title);
    pages->setContentsMargins(14, 14, 14, 14);
    pages->parentWidget()->setObjectName("previewPages");

    QString saved;
    const auto save = [&] {
        const QString path = askWhereToSave(&dialog, stem, u"pdf"_s);
        if (path.isEmpty())
            return;
        paged.writePdf(path);
        saved = path;
        dialog.accept();
    };
    const auto print = [&] {
        if (printPages(&dialog, paged))
            dialog.accept();
    };
    dialog.setLayout(column({row({{label(tr("Pages: %1").arg(paged.pages()), Tone::Muted), 1},
                                  button(tr("Close"), "cancel", [&] { dialog.reject(); }),
                                  button(tr("Save as PDF…"), "savePdf", save),
                                  button(tr("Print…"), "print", print, ButtonKind::Primary)}),
                             area}));
    dialog.resize(static_cast<int>(paged.size().width()) + 70, std::max(parent->window()->height() - 40, 500));
    area->setFocus();
    dialog.exec();
    QPixmapCache::clear();
    return saved;
}

} // namespace nico
