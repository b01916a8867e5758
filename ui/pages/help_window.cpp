#include "ui/pages/help_window.h"

#include "core/base/text/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace nico {
namespace {

constexpr int pictureWidth = 720;

class ManualView : public QTextBrowser {
public:
    ManualView()
    {
        setObjectName("manual");
        setAccessibleName(nico::tr("Manual"));
        setFont(theme::font(14));
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (link.isRelative())
                open(link.path().isEmpty() ? source().fileName() : link.path(), link.fragment());
        });
    }

    void open(const QString& file, const QString& section = {})
    {
        setSource(QUrl(u"qrc:/docs/"_s + file), QTextDocument::MarkdownResource);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextCursor cursor(block);
            QTextBlockFormat format = block.blockFormat();
            if (QTextTable* table = cursor.currentTable()) {
                QTextTableFormat lines = table->format();
                lines.setBorderCollapse(true);
                lines.setBorderBrush(theme::onScreen(theme::rule));
                lines.setCellPadding(5);
                table->setFormat(lines);
            } else if (format.headingLevel() > 0) {
                format.setTopMargin(20);
                format.setBottomMargin(6);
                cursor.setBlockFormat(format);
            }
            if (format.headingLevel() > 0 && !section.isEmpty() && nameKey(block.text()) == nameKey(section)) {
                moveCursor(QTextCursor::End);
                setTextCursor(cursor);
            }
        }
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        QImage picture(u":/docs/images/"_s + name.fileName());
        const double ratio = devicePixelRatio();
        picture = picture.scaledToWidth(static_cast<int>(std::min(picture.width(), pictureWidth) * ratio),
                                        Qt::SmoothTransformation);
        picture.setDevicePixelRatio(ratio);
        return picture;
    }
};

class HelpWindow : public QDialog {
public:
    explicit HelpWindow(QWidget* parent)
        : QDialog(parent), m_pages(named(new QListWidget, "manualPages")), m_view(new ManualView)
    {
        setObjectName("help");
        setWindowTitle(nico::tr("Manual"));
        setAttribute(Qt::WA_DeleteOnClose);
        for (const auto& [page, title] : {std::pair("clinician", nico::tr("Clinician's guide")),
                                          {"service", nico::tr("Running the service")},
                                          {"researcher", nico::tr("Researcher's guide")},
                                          {"devices", nico::tr("Devices")},
                                          {"methods", nico::tr("Methods")},
                                          {"command-line", nico::tr("Command line")},
                                          {"data", nico::tr("Data and security")}})
            (new QListWidgetItem(title, m_pages))->setData(Qt::UserRole, toQt(page));
        m_pages->setFixedWidth(210);
        m_pages->setSpacing(3);
        m_pages->setAccessibleName(nico::tr("Manual"));
        connect(m_pages, &QListWidget::currentItemChanged, this,
                [this](const QListWidgetItem* item) { m_view->open(item->data(Qt::UserRole).toString() + u".md"_s); });
        QLineEdit* search = lineEdit("findInManual", {}, nico::tr("Find on this page"));
        search->setAccessibleName(search->placeholderText());
        connect(search, &QLineEdit::returnPressed, this, [this, search] {
            if (!m_view->find(search->text())) {
                m_view->moveCursor(QTextCursor::Start);
                m_view->find(search->text());
            }
        });
        setLayout(row(
            {column({search, m_pages, label(nico::tr("The manual is in English."), Tone::Muted)}), {m_view, 1}}, 20));
        resize(pictureWidth + 310, 700);
    }

    void turnTo(const QString& page)
    {
        for (int i = 0; i < m_pages->count(); ++i)
            if (m_pages->item(i)->data(Qt::UserRole) == page)
                m_pages->setCurrentRow(i);
    }

private:
    QListWidget* m_pages;
    ManualView* m_view;
};

} // namespace

void showHelp(QWidget* parent, const QString& page)
{
    auto* window = dynamic_cast<HelpWindow*>(parent->findChild<QDialog*>(u"help"_s, Qt::FindDirectChildrenOnly));
    window = window ? window : new HelpWindow(parent);
    window->turnTo(page);
    window->show();
    window->activateWindow();
}

} // namespace nico
