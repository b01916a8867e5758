#pragma once

#include "ui/widgets/controls.h"

#include <QDialog>

class QFormLayout;

namespace nico {

/// A form that stays open, with what was typed, until it has been accepted without an error. It asks before it drops
/// anything that was entered.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget* parent, const char* name, const QString& title, const QString& acceptText);

    template <class Field>
    Field* add(const QString& caption, Field* field)
    {
        addRow(caption, field);
        return field;
    }

    /// Across the whole column.
    template <class Widget>
    Widget* add(Widget* widget)
    {
        addWide(widget);
        return widget;
    }

    /// Under the title: whom the form is about.
    void setSubtitle(const QString& text);
    /// What is added next goes into a new column at the right.
    void nextColumn();
    /// With its caption.
    void setRowVisible(QWidget* field, bool visible);
    void setCaption(QWidget* field, const QString& caption);
    /// For a form whose input is nothing to lose, such as a search or a login.
    void letCancelFreely() { m_asksBeforeDropping = false; }

    /// For a form that checks itself anew after each change.
    void clearError();

    /// Shows the form. `submit` runs when it is accepted, and what it throws is shown in the form.
    bool run(Action submit);
    void accept() override;
    void reject() override;

protected:
    bool event(QEvent* event) override;

private:
    void addRow(const QString& caption, QWidget* field);
    void addWide(QWidget* widget);
    void fitContent();
    [[nodiscard]] QStringList entries() const;

    QBoxLayout* m_titles;
    QBoxLayout* m_columns;
    QFormLayout* m_form = nullptr;
    QLabel* m_error;
    Action m_submit;
    QStringList m_entriesAtFirst;
    bool m_asksBeforeDropping = true;
    bool m_isSubmitting = false;
};

/// Asks for a line of text, such as a reason, and hands it to `submit`.
bool askForText(QWidget* parent, const QString& title, const QString& explanation, const QString& caption,
                const QString& acceptText, const std::function<void(const QString&)>& submit);

/// Empty if the user cancels. `stem` must not identify anyone; today's date and `suffix` complete the name.
QString askWhereToSave(QWidget* parent, const QString& stem, const QString& suffix, const QString& folder = {});
QString askWhichFile(QWidget* parent, const QString& title, const QString& filter);

} // namespace nico
