#include "ui/widgets/import/reading_form.h"

#include "core/base/text/typed.h"

#include <QGridLayout>

namespace nico {
namespace {

/// The user's own, if it is none of the usual ones, comes last.
std::vector<std::pair<QString, QString>> encodings(const QString& chosen)
{
    std::vector<std::pair<QString, QString>> offers{{{}, u"UTF-8"_s}};
    for (const auto& [name, where] : {std::pair(u"windows-1252"_s, tr("Western Europe, Americas")),
                                      {u"windows-1254"_s, tr("Turkey")},
                                      {u"windows-949"_s, tr("Korea")},
                                      {u"windows-1250"_s, tr("Central Europe")},
                                      {u"windows-1251"_s, tr("Cyrillic")},
                                      {u"macintosh"_s, tr("An old Mac")}})
        offers.emplace_back(name, u"%1 (%2)"_s.arg(where, name));
    if (std::ranges::none_of(offers, [&](const auto& offer) { return offer.first == chosen; }))
        offers.emplace_back(chosen, chosen);
    return offers;
}

} // namespace

ReadingForm::ReadingForm(const ImportKind& kind, ImportChoices& choices, Action changed)
    : m_choices(choices), m_changed(std::move(changed)), m_grid(new QGridLayout)
{
    m_grid->setHorizontalSpacing(16);
    setLayout(column({m_grid, stretch}));
    layout()->setContentsMargins(0, 10, 0, 0);
    addSettings(kind);
    addReadOptions();
}

void ReadingForm::addList(const QString& key, const QString& caption, const Offers& offers, const QString& value,
                          const std::function<void(const QString&)>& take)
{
    QComboBox* box = comboBox(qPrintable(key));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const auto& [data, text] : offers)
        box->addItem(text, data);
    box->setCurrentIndex(std::max(box->findData(value), 0));
    m_fields.push_back({key, holding(captioned(caption, box)), box, nullptr, take});
    onSignal(box, &QComboBox::currentIndexChanged, this, [this, box, take] {
        take(box->currentData().toString());
        m_changed();
    });
}

void ReadingForm::addTyped(const QString& key, const QString& caption, const QString& example, const QString& value,
                           const std::function<void(const QString&)>& take)
{
    QLineEdit* edit = lineEdit(qPrintable(key), value, example);
    m_fields.push_back({key, holding(captioned(caption, edit)), nullptr, edit, take});
    onSignal(edit, &QLineEdit::editingFinished, this, [this] { takeTyped(); });
}

void ReadingForm::takeTyped()
{
    for (const Field& field : m_fields) {
        if (!field.edit || !field.edit->isModified())
            continue;
        field.edit->setModified(false);
        field.take(field.edit->text().trimmed());
        m_changed();
    }
}

void ReadingForm::addSettings(const ImportKind& kind)
{
    for (const ImportSetting& setting : kind.settings) {
        const auto take = [this, key = setting.key](const QString& value) {
            m_choices.settings[key] = value;
            std::erase_if(m_choices.settings, [](const auto& one) { return one.second.isEmpty(); });
        };
        const QString value = m_choices.settings.contains(setting.key) ? m_choices.settings.at(setting.key) : QString();
        Offers offers{{{}, nico::tr("As the file shows")}};
        for (const Meaning& choice : setting.choices)
            offers.emplace_back(choice.key, choice.label);
        if (setting.example.isEmpty())
            addList(setting.key, setting.label, offers, value, take);
        else
            addTyped(setting.key, setting.label, nico::tr("such as %1").arg(setting.example), value, take);
    }
    m_settingCount = sizeOf(m_fields);
}

void ReadingForm::addReadOptions()
{
    const std::pair<QString, QString> plain({}, nico::tr("As the file shows"));
    ReadOptions& reading = m_choices.reading;
    // Another sheet or header has other columns.
    const auto startAfresh = [this] { m_choices = {.reading = m_choices.reading, .settings = m_choices.settings}; };
    addList(u"sheet"_s, nico::tr("Sheet"), {plain}, {}, [&reading, startAfresh](const QString& sheet) {
        reading.sheet = sheet;
        startAfresh();
    });
    addTyped(u"headerLine"_s, nico::tr("Line with the column names (0 for none)"), {}, typedText(reading.headerLine),
             [&reading, startAfresh](const QString& line) {
                 reading.headerLine = parseTyped(line, {nico::tr("Line"), 0, 1e7});
                 startAfresh();
             });
    addList(u"encoding"_s, nico::tr("Encoding"), encodings(reading.encoding), reading.encoding,
            [&reading, startAfresh](const QString& name) {
                reading.encoding = name;
                startAfresh();
            });
    Offers orders{plain};
    for (const DateOrder order : valuesOf<DateOrder>())
        orders.emplace_back(qtNameOf(order), labelOf(order));
    addList(u"dateOrder"_s, nico::tr("Order in dates"), orders,
            reading.dateOrder ? qtNameOf(*reading.dateOrder) : QString(),
            [&reading](const QString& name) { reading.dateOrder = fromName<DateOrder>(name.toStdString()); });
    addList(u"decimalMark"_s, nico::tr("Decimal mark"), {plain, {u"."_s, u"1.5"_s}, {u","_s, u"1,5"_s}},
            reading.decimalMark ? QString(QLatin1Char(*reading.decimalMark)) : QString(),
            [&reading](const QString& mark) {
                reading.decimalMark = mark.isEmpty() ? std::nullopt : std::optional(mark[0].toLatin1());
            });
    addTyped(u"missingCodes"_s, nico::tr("Codes for a missing value"), nico::tr("such as %1").arg(u"88, 99"),
             reading.missingCodes.join(u", "), [&reading](const QString& codes) {
                 reading.missingCodes.clear();
                 for (const QString& code : codes.split(u',', Qt::SkipEmptyParts))
                     reading.missingCodes << code.trimmed();
             });
}

void ReadingForm::showReport(const ImportReport& report)
{
    constexpr int columns = 3;
    int shown = 0;
    for (int i = 0; i < sizeOf(m_fields); ++i) {
        const Field& field = m_fields[i];
        const bool isSheet = field.key == u"sheet", isSetting = i < m_settingCount;
        const bool matters = isSetting ? report.settings.contains(field.key)
                                       : !isSheet || report.sheets.size() > 1 || field.box->count() > 1;
        if (field.key == u"headerLine")
            field.edit->setPlaceholderText(QString::number(report.headerLine));
        if (matters && field.box) {
            const QSignalBlocker quiet(field.box);
            for (const QString& offered : isSetting ? report.settings.at(field.key)
                                          : isSheet ? report.sheets
                                                    : QStringList())
                if (field.box->findData(offered) < 0)
                    field.box->addItem(offered, offered);
            if (isSheet && !report.sheet.isEmpty())
                field.box->setCurrentIndex(field.box->findData(report.sheet));
        }
        m_grid->removeWidget(field.cell);
        m_grid->addWidget(field.cell, shown / columns, shown % columns);
        field.cell->setVisible(matters);
        shown += matters;
    }
    for (int position = 0; position < columns; ++position)
        m_grid->setColumnStretch(position, 1);
}

} // namespace nico
