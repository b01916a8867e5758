#pragma once

#include "core/records/attempts/attempt.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>

namespace nico {

/// A row of answers of which one or none is chosen. Clicking the chosen one again takes the answer back. Typing an
/// answer's first character chooses it.
class Choice : public QWidget {
    Q_OBJECT

public:
    /// The buttons are named `name` with their position after it.
    Choice(const char* name, const QStringList& answers);

    /// Positions are the values of an enum or a bool, or count from `first`.
    template <class Value>
    [[nodiscard]] std::optional<Value> value(int first = 0) const
    {
        return m_chosen < 0 ? std::nullopt : std::optional(static_cast<Value>(m_chosen + first));
    }

    template <class Value>
    Choice* with(std::optional<Value> value, int first = 0)
    {
        choose(value ? static_cast<int>(*value) - first : -1);
        return this;
    }

    /// The answer was filled in for the user, so their first click on it confirms it and does not clear it.
    void markAsSuggested() { m_isSuggested = true; }

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void choose(int position);

    QButtonGroup m_buttons;
    int m_chosen = -1;
    bool m_isSuggested = false;
};

Choice* noOrYes(const char* name, std::optional<bool> value);

/// A field that opens a list of aids to tick.
class AidsField : public QPushButton {
    Q_OBJECT

public:
    explicit AidsField(Aids aids);

    [[nodiscard]] const Aids& aids() const { return m_aids; }

signals:
    void changed();

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showAids();

    Aids m_aids;
};

} // namespace nico
