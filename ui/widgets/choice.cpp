#include "ui/widgets/choice.h"

#include <QKeyEvent>
#include <QMenu>
#include <QRadioButton>

namespace nico {

Choice::Choice(const char* name, const QStringList& answers)
{
    auto* buttons = row({}, 12);
    for (int i = 0; i < answers.size(); ++i) {
        auto* answer = new QRadioButton(answers[i]);
        answer->setObjectName(toQt(name) + QString::number(i));
        answer->installEventFilter(this);
        m_buttons.addButton(answer, i);
        buttons->addWidget(answer);
    }
    buttons->addStretch();
    fill(this, buttons);
    setFocusProxy(m_buttons.button(0));
    connect(&m_buttons, &QButtonGroup::idClicked, this, [this](int position) {
        const bool confirms = std::exchange(m_isSuggested, false);
        choose(position == m_chosen && !confirms ? -1 : position);
    });
}

// Qt's own arrows choose nothing while nothing is chosen.
bool Choice::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto& press = static_cast<const QKeyEvent&>(*event);
    const auto answers = m_buttons.buttons();
    const int focused = m_buttons.id(static_cast<QAbstractButton*>(watched));
    const auto typed = std::ranges::find_if(answers, [&](const QAbstractButton* answer) {
        return !press.text().isEmpty() && answer->text().startsWith(press.text(), Qt::CaseInsensitive);
    });
    if (press.key() == Qt::Key_Left)
        choose(std::max(focused - 1, 0));
    else if (press.key() == Qt::Key_Right)
        choose(std::min(focused + 1, static_cast<int>(answers.size()) - 1));
    else if (typed != answers.end())
        choose(m_buttons.id(*typed));
    else
        return false;
    m_buttons.button(m_chosen)->setFocus();
    return true;
}

void Choice::choose(int position)
{
    m_buttons.setExclusive(false);
    for (QAbstractButton* answer : m_buttons.buttons())
        answer->setChecked(m_buttons.id(answer) == position);
    m_buttons.setExclusive(true);
    if (position == m_chosen)
        return;
    m_chosen = position;
    emit changed();
}

Choice* noOrYes(const char* name, std::optional<bool> value)
{
    return (new Choice(name, {yesOrNo(false), yesOrNo(true)}))->with(value);
}

AidsField::AidsField(Aids aids) : m_aids(std::move(aids))
{
    setObjectName("aids");
    setProperty("role", u"field"_s);
    setAutoDefault(false);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMenu(new QMenu(this));
    menu()->installEventFilter(this);
    for (const Aid aid : valuesOf<Aid>()) {
        QAction* entry = named(menu()->addAction(labelOf(aid)), qPrintable(u"aid_"_s + qtNameOf(aid)));
        entry->setCheckable(true);
        entry->setVisible((aid != Aid::SomeReplacement && aid != Aid::CombinedReplacements) || m_aids.contains(aid));
        connect(entry, &QAction::triggered, this, [this, aid](bool ticked) {
            std::erase_if(m_aids, [aid](Aid other) { return other == aid || aid == Aid::None || other == Aid::None; });
            if (ticked)
                m_aids.insert(aid);
            showAids();
            emit changed();
        });
    }
    showAids();
}

void AidsField::showAids()
{
    for (const Aid aid : valuesOf<Aid>())
        menu()->actions()[static_cast<int>(aid)]->setChecked(m_aids.contains(aid));
    setAccessibleDescription(labelOf(m_aids));
    // A button with a menu ignores its left padding.
    setText(u"  "_s + fontMetrics().elidedText(labelOf(m_aids), Qt::ElideRight, width() - 40));
}

void AidsField::resizeEvent(QResizeEvent*)
{
    showAids();
}

// The list stays open while aids are ticked, since they often come in pairs.
bool AidsField::eventFilter(QObject*, QEvent* event)
{
    const auto* click = dynamic_cast<QMouseEvent*>(event);
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool clicksEntry = event->type() == QEvent::MouseButtonRelease && menu()->actionAt(click->pos());
    const bool ticks = clicksEntry || key == Qt::Key_Space, confirms = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (QAction* entry = menu()->activeAction(); entry && (ticks || (confirms && m_aids.empty())))
        entry->trigger();
    if (confirms)
        menu()->close();
    return ticks || confirms;
}

} // namespace nico
