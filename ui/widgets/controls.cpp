#include "ui/widgets/controls.h"

#include "core/base/text/text.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>
#include <QScrollArea>
#include <QStyle>
#include <QTabBar>
#include <QTabWidget>

namespace nico {
namespace {

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<Item> items, int spacing)
{
    auto* layout = new QBoxLayout(direction);
    layout->setSpacing(spacing);
    for (const auto& [content, share] : items) {
        if (const auto* widget = std::get_if<QWidget*>(&content))
            layout->addWidget(*widget, share);
        else if (const auto* inner = std::get_if<QLayout*>(&content))
            layout->addLayout(*inner, share);
        else
            layout->addStretch(std::max(share, 1));
    }
    return layout;
}

class TypingFilter : public QObject {
protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        const auto* press = dynamic_cast<QKeyEvent*>(event);
        return press &&
               (press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter || press->key() == Qt::Key_Space);
    }
};

enum class Box { Usual, WhileTyping, NamingNobody };

/// True if the user chooses `yes`, which is offered only if it is given.
bool showBox(QWidget* parent, const QString& text, const QString& yes, Box kind = Box::Usual)
{
    QMessageBox box(QMessageBox::NoIcon, u"Nicoscope"_s, text, yes.isEmpty() ? QMessageBox::Ok : QMessageBox::Cancel,
                    parent ? parent->window() : nullptr);
    box.setObjectName(yes.isEmpty() ? "message" : "question");
    box.setTextFormat(Qt::PlainText);
    box.setProperty("namesNobody", kind == Box::NamingNobody);
    QAbstractButton* accepting = yes.isEmpty() ? nullptr : named(box.addButton(yes, QMessageBox::AcceptRole), "accept");
    box.setDefaultButton(yes.isEmpty() ? QMessageBox::Ok : QMessageBox::Cancel);
    TypingFilter filter;
    for (QWidget* part : kind != Box::WhileTyping ? QWidgetList() : box.findChildren<QWidget*>() << &box)
        part->installEventFilter(&filter);
    box.exec();
    return accepting && box.clickedButton() == accepting;
}

} // namespace

bool guarded(QWidget* parent, const Action& action)
{
    // The action may close the page that it came from.
    const QPointer<QWidget> window = parent ? parent->window() : nullptr;
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        if (!isKind(error, ErrorKind::Cancelled))
            showMessage(window, messageOf(error));
        return false;
    }
}

void showMessage(QWidget* parent, const QString& text)
{
    showBox(parent, text, {});
}

bool confirm(QWidget* parent, const QString& question, const QString& yes)
{
    return showBox(parent, question, yes);
}

bool confirmWhileTyping(QWidget* parent, const QString& question, const QString& yes)
{
    return showBox(parent, question, yes, Box::WhileTyping);
}

bool confirmEvenIfLocked(QWidget* parent, const QString& question, const QString& yes)
{
    return showBox(parent, question, yes, Box::NamingNobody);
}

QLabel* label(const QString& text, Tone tone)
{
    auto* result = new QLabel;
    result->setTextFormat(Qt::PlainText);
    result->setText(text);
    result->setWordWrap(true);
    result->setTextInteractionFlags(Qt::TextSelectableByMouse);
    result->setProperty("role", qtNameOf(tone));
    // One very long word must not widen the window.
    result->setMinimumWidth(1);
    if (tone == Tone::Alert)
        result->setFont(theme::font(14, QFont::DemiBold));
    return result;
}

QLabel* heading(const QString& text, int pixels)
{
    QLabel* result = label(text);
    result->setFont(theme::font(pixels, QFont::DemiBold));
    return result;
}

void setLabel(QLabel* target, const QString& text, Tone tone)
{
    target->setText(text);
    if (target->parentWidget() || text.isEmpty())
        target->setHidden(text.isEmpty());
    if (target->property("role") != qtNameOf(tone)) {
        target->setProperty("role", qtNameOf(tone));
        // Qt reads a style sheet's padding again only when the sheet is set.
        target->setStyleSheet(u"/* %1 */"_s.arg(qtNameOf(tone)));
    }
}

QPushButton* button(const QString& text, const char* name, const Action& action, ButtonKind kind)
{
    auto* result = named(new QPushButton(text), name);
    result->setAutoDefault(false);
    if (kind != ButtonKind::Plain)
        result->setProperty("role", kind == ButtonKind::Primary ? u"primary"_s : u"link"_s);
    if (kind == ButtonKind::Primary)
        result->setFont(theme::font(13, QFont::DemiBold));
    if (action)
        QObject::connect(result, &QPushButton::clicked, result, [=] { guarded(result, Action(action)); });
    return result;
}

QPushButton* menuButton(const QString& text, const char* name)
{
    QPushButton* result = button(text, name, {});
    result->setMenu(new QMenu(result));
    result->setProperty("role", u"menu"_s);
    return result;
}

QAction* addMenuAction(QPushButton* menuButton, const QString& text, const char* name, const Action& action)
{
    QAction* entry = named(menuButton->menu()->addAction(text), name);
    onSignal(entry, &QAction::triggered, menuButton, action);
    return entry;
}

QLineEdit* lineEdit(const char* name, const QString& text, const QString& placeholder)
{
    auto* result = named(new QLineEdit(text), name);
    result->setPlaceholderText(placeholder);
    return result;
}

QLineEdit* passwordEdit(const char* name)
{
    QLineEdit* result = lineEdit(name);
    result->setEchoMode(QLineEdit::Password);
    return result;
}

QCheckBox* checkBox(const QString& text, const char* name, bool checked)
{
    auto* result = named(new QCheckBox(QString(text).replace(u'&', u"&&"_s)), name);
    result->setChecked(checked);
    return result;
}

QComboBox* comboBox(const char* name, const QStringList& items, int current)
{
    auto* result = named(new QComboBox, name);
    result->addItems(items);
    result->setCurrentIndex(current);
    result->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    result->setMinimumContentsLength(10);
    return result;
}

QTabWidget* tabWidget(const char* name, const QString& title)
{
    auto* result = named(new QTabWidget, name);
    result->setAccessibleName(title);
    result->tabBar()->setAccessibleName(title);
    return result;
}

QSpinBox* spinBox(const char* name, int lowest, int highest, int value)
{
    auto* result = named(new QSpinBox, name);
    result->setRange(lowest, highest);
    result->setValue(value);
    return result;
}

QBoxLayout* row(std::initializer_list<Item> items, int spacing)
{
    return box(QBoxLayout::LeftToRight, items, spacing);
}

QBoxLayout* column(std::initializer_list<Item> items, int spacing)
{
    return box(QBoxLayout::TopToBottom, items, spacing);
}

QBoxLayout* captioned(const QString& caption, QWidget* field)
{
    QLabel* text = label(caption, Tone::Muted);
    text->setWordWrap(false);
    text->setMinimumWidth(0);
    field->setAccessibleName(caption);
    return column({text, field}, 3);
}

void fill(QWidget* widget, QLayout* layout)
{
    widget->setLayout(layout);
    layout->setContentsMargins({});
}

QWidget* holding(QLayout* layout)
{
    auto* widget = new QWidget;
    fill(widget, layout);
    return widget;
}

QWidget* card(QLayout* layout)
{
    auto* frame = new QFrame;
    frame->setProperty("role", u"card"_s);
    frame->setLayout(layout);
    layout->setContentsMargins(14, 12, 14, 12);
    return frame;
}

QWidget* settingCard(const QString& title, QWidget* value, QWidget* action)
{
    action->setMinimumWidth(std::max(190, action->sizeHint().width()));
    if (action->accessibleName().isEmpty() && !qobject_cast<QPushButton*>(action))
        action->setAccessibleName(title);
    return card(row({{column({heading(title, 15), value}, 4), 1}, action}, 20));
}

QWidget* scrolling(QLayout* layout)
{
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setAccessibleName(tr("Details"));
    area->setWidget(holding(layout));
    return area;
}

} // namespace nico
