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
        m_buttons.addButton(answer, i);
        buttons->addWidget(answer);
    }
    buttons->addStretch();
    fill(this, buttons);
    setFocusProxy(m_buttons.button(0));
    connect(&m_buttons, &QButtonGroup::idClicked, this,
            [this](int position) { choose(position == m_chosen ? -1 : position); });
}

void Choice::choose(int position)
{
    m_buttons.setExclusive(false);
    for (QAbstractButton* answer : m_buttons.buttons())
        answer->setChecked(m_buttons.id(answer) == position);
    m_buttons.setExclusive(true);
    if (std::exchange(m_chosen, position) != position)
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
        connect(entry, &QAction::triggered, this, [this, aid](bool ticked) {
            std::erase_if(m_aids, [aid](Aid other) { return other == aid || aid == Aid::None || other == Aid::None; });
            if (ticked)
                m_aids.insert(aid);
            showAids();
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
    const bool ticks = (event->type() == QEvent::MouseButtonRelease && menu()->actionAt(click->pos())) ||
                       (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space);
    if (ticks && menu()->activeAction())
        menu()->activeAction()->trigger();
    return ticks;
}

} // namespace nico
