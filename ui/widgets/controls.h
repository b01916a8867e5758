#pragma once

#include "core/base/text/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <functional>
#include <variant>

class QTabWidget;

namespace nico {

using Action = std::function<void()>;

/// Runs the action, and shows the user an error that it throws. Every slot that can fail goes through this.
bool guarded(QWidget* parent, const Action& action);

/// Connects a signal to an action that is guarded.
template <class Sender, class Signal>
void onSignal(Sender* sender, Signal signal, QWidget* receiver, const Action& action)
{
    QObject::connect(sender, signal, receiver, [=] { guarded(receiver, action); });
}

void showMessage(QWidget* parent, const QString& text);
/// True if the user chooses `yes`. The safe answer is the default.
bool confirm(QWidget* parent, const QString& question, const QString& yes);

/// The same for someone who may be typing without looking: Enter and Space do not answer it.
bool confirmWhileTyping(QWidget* parent, const QString& question, const QString& yes);

/// The same for a question that names nobody, which the lock leaves uncovered.
bool confirmEvenIfLocked(QWidget* parent, const QString& question, const QString& yes);

/// Wrapping text that is never read as markup.
QLabel* label(const QString& text = {}, Tone tone = Tone::Plain);
QLabel* heading(const QString& text, int pixels = 22);
/// Hides the label while it has no text.
void setLabel(QLabel* target, const QString& text, Tone tone);

enum class ButtonKind { Plain, Primary, Link };
QPushButton* button(const QString& text, const char* name, const Action& action, ButtonKind kind = ButtonKind::Plain);
QPushButton* menuButton(const QString& text, const char* name);
QAction* addMenuAction(QPushButton* menuButton, const QString& text, const char* name, const Action& action);
QLineEdit* lineEdit(const char* name, const QString& text = {}, const QString& placeholder = {});
QLineEdit* passwordEdit(const char* name);
QCheckBox* checkBox(const QString& text, const char* name, bool checked = false);
QComboBox* comboBox(const char* name, const QStringList& items = {}, int current = 0);
/// The title names it for screen readers.
QTabWidget* tabWidget(const char* name, const QString& title);
QSpinBox* spinBox(const char* name, int lowest, int highest, int value);

template <class Enum>
QComboBox* enumBox(const char* name, Enum current)
{
    return comboBox(name, allLabelsOf<Enum>(), static_cast<int>(current));
}

template <class Enum>
Enum chosenIn(const QComboBox* box)
{
    return static_cast<Enum>(box->currentIndex());
}

template <class Widget>
Widget* named(Widget* widget, const char* name)
{
    widget->setObjectName(name);
    return widget;
}

struct Stretch {};
inline constexpr Stretch stretch;

/// A widget, a layout or a stretch, and the share of spare room that it takes.
struct Item {
    template <class Content>
    Item(Content held, int share = 0) : content(held), share(share)
    {
    }
    std::variant<QWidget*, QLayout*, Stretch> content;
    int share;
};

QBoxLayout* row(std::initializer_list<Item> items, int spacing = 10);
QBoxLayout* column(std::initializer_list<Item> items, int spacing = 10);
/// A one-line caption above a field, which also names it for screen readers.
QBoxLayout* captioned(const QString& caption, QWidget* field);
QWidget* holding(QLayout* layout);
QWidget* card(QLayout* layout);
/// A title above a description, and at the right what changes it.
QWidget* settingCard(const QString& title, QWidget* value, QWidget* action);
QWidget* scrolling(QLayout* layout);
/// Sets the layout with no margins around it.
void fill(QWidget* widget, QLayout* layout);

} // namespace nico
