#include "ui/widgets/form_dialog.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/clinic/folder.h"

#include <QAbstractSlider>
#include <QEvent>
#include <QFileDialog>
#include <QFormLayout>
#include <QMetaProperty>
#include <QScopedValueRollback>
#include <QStandardPaths>

namespace nico {

FormDialog::FormDialog(QWidget* parent, const char* name, const QString& title, const QString& acceptText)
    : QDialog(parent->window()), m_titles(column({heading(title, 18)}, 2)), m_columns(row({}, 30)),
      m_error(named(label(), "error"))
{
    setObjectName(name);
    setWindowTitle(title);
    nextColumn();
    m_error->hide();
    QPushButton* accepting = button(
        acceptText, "accept", [this] { accept(); }, ButtonKind::Primary);
    setLayout(column(
        {m_titles, m_columns, m_error, row({stretch, button(tr("Cancel"), "cancel", [this] { reject(); }), accepting})},
        14));
    layout()->setContentsMargins(22, 20, 22, 20);
    accepting->setDefault(true);
    layout()->setSizeConstraint(QLayout::SetNoConstraint);
}

bool FormDialog::event(QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Polish)
        fitContent();
    return QDialog::event(event);
}

// Wrapping text makes the height depend on the width, which Qt does not work out for a window.
void FormDialog::fitContent()
{
    constexpr int usualWidth = 520;
    const int fitting = std::max(usualWidth * m_columns->count(), layout()->totalMinimumSize().width());
    setFixedSize(fitting, layout()->totalHeightForWidth(fitting));
}

void FormDialog::setSubtitle(const QString& text)
{
    m_titles->addWidget(label(text, Tone::Muted));
}

void FormDialog::nextColumn()
{
    m_form = new QFormLayout;
    m_form->setHorizontalSpacing(16);
    m_form->setVerticalSpacing(9);
    m_form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_columns->addLayout(m_form, 1);
}

void FormDialog::setRowVisible(QWidget* field, bool visible)
{
    for (QFormLayout* form : m_columns->findChildren<QFormLayout*>())
        if (form->indexOf(field) >= 0)
            form->setRowVisible(field, visible);
}

void FormDialog::addRow(const QString& caption, QWidget* field)
{
    QLabel* name = label();
    name->setWordWrap(false);
    name->setMinimumWidth(0);
    m_form->addRow(name, field);
    setCaption(field, caption);
}

void FormDialog::setCaption(QWidget* field, const QString& caption)
{
    for (const QFormLayout* form : m_columns->findChildren<QFormLayout*>())
        if (auto* name = qobject_cast<QLabel*>(form->labelForField(field)))
            name->setText(caption);
    if (caption.isEmpty())
        return;
    const QString earlier = field->accessibleName();
    field->setAccessibleName(caption);
    for (QWidget* part : field->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        const auto* answer = qobject_cast<QAbstractButton*>(part);
        const bool hasOwnName =
            !part->accessibleName().isEmpty() && (earlier.isEmpty() || !part->accessibleName().startsWith(earlier));
        if (!hasOwnName && !qobject_cast<QLabel*>(part))
            part->setAccessibleName(answer ? u"%1: %2"_s.arg(caption, answer->text()) : caption);
    }
}

QStringList FormDialog::entries() const
{
    QStringList all;
    for (const QWidget* widget : findChildren<QWidget*>())
        if (const QMetaProperty value = widget->metaObject()->userProperty();
            value.isValid() && widget->window() == this && !qobject_cast<const QAbstractSlider*>(widget) &&
            widget->parentWidget()->objectName() != u"curtain")
            all << value.read(widget).toString() + widget->accessibleDescription();
    return all;
}

void FormDialog::reject()
{
    if (!m_asksBeforeDropping || entries() == m_entriesAtFirst ||
        confirm(this, tr("What you have entered is not saved. Discard it?"), tr("Discard")))
        QDialog::reject();
}

void FormDialog::addWide(QWidget* widget)
{
    m_form->addRow(widget);
}

bool FormDialog::run(Action submit)
{
    m_submit = std::move(submit);
    m_entriesAtFirst = entries();
    // The buttons were made before the fields, and would otherwise come first for the keyboard.
    QWidget* last = this;
    for (QWidget* next = nextInFocusChain(); next != this; next = next->nextInFocusChain())
        last = next;
    for (const char* name : {"accept", "cancel"}) {
        QWidget* action = findChild<QPushButton*>(toQt(name), Qt::FindDirectChildrenOnly);
        while (last != this && (last->focusPolicy() & Qt::TabFocus) == 0)
            last = last->previousInFocusChain();
        setTabOrder(std::exchange(last, action), action);
    }
    // Qt places it by its size, which is out of date if events ran while the fields were being added.
    ensurePolished();
    layout()->activate();
    fitContent();
    const bool isAccepted = exec() == Accepted;
    // After two dialogs have closed at once, some window managers give the keyboard to no window.
    parentWidget()->activateWindow();
    return isAccepted;
}

void FormDialog::clearError()
{
    m_error->hide();
}

void FormDialog::accept()
{
    // A second click or Enter may have waited while the first was being saved.
    if (m_isSubmitting || !isVisible())
        return;
    const QScopedValueRollback submitting(m_isSubmitting, true);
    try {
        m_submit();
        QDialog::accept();
    } catch (const std::exception& error) {
        setLabel(m_error, isKind(error, ErrorKind::Cancelled) ? QString() : messageOf(error), Tone::Warning);
    }
}

bool askForText(QWidget* parent, const QString& title, const QString& explanation, const QString& caption,
                const QString& acceptText, const std::function<void(const QString&)>& submit)
{
    FormDialog dialog(parent, "textDialog", title, acceptText);
    dialog.add(label(explanation));
    const QLineEdit* text = dialog.add(caption, lineEdit("text"));
    return dialog.run([&] { submit(text->text()); });
}

QString askWhereToSave(QWidget* parent, const QString& stem, const QString& suffix, const QString& folder)
{
    const QString name =
        u"%1-%2"_s.arg(stem, now().toString(u"yyyy-MM-dd-HHmm")) + (suffix.isEmpty() ? QString() : u'.' + suffix);
    const QString documents =
        folder.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) : folder;
    QFileDialog dialog(parent->window(), tr("Save as"),
                       QDir(QDir(documents).exists() ? documents : QDir::homePath()).filePath(name),
                       suffix.isEmpty() ? QString() : u"%1 (*.%2)"_s.arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    QString path = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    refuseClinicsOwnFile(path);
    return path;
}

QString askWhichFile(QWidget* parent, const QString& title, const QString& filter)
{
    return QFileDialog::getOpenFileName(parent->window(), title, {}, filter + u";;"_s + tr("All files (*)"));
}

} // namespace nico
