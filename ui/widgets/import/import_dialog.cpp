#include "ui/widgets/import/import_dialog.h"

#include "ui/widgets/form_dialog.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/import/choice_list.h"
#include "ui/widgets/import/reading_form.h"
#include "ui/widgets/waiting.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <QSettings>
#include <QTabWidget>
#include <QTimer>

namespace nico {
namespace {

const QString accountsChoices = u"importChoices"_s;

class ImportDialog : public FormDialog {
public:
    ImportDialog(QWidget* parent, const QString& path, const ImportKind& kind, const ImportRequest& request)
        : FormDialog(parent, "readingDialog", request.title, request.acceptText), m_kind(kind), m_file(path, kind)
    {
        const QString fileName = QFileInfo(path).fileName();
        setSubtitle(request.subtitle.isEmpty() ? fileName : request.subtitle + u" · "_s + fileName);
        letCancelFreely();
        waitFor(parent, nico::tr("Reading the data"), [&](const Progress& progress) {
            m_choices = m_file.recall(request.memory.remembered, request.given, progress);
        });
        m_isRemembered = m_choices.toRemember(kind) != request.given.toRemember(kind);
        addParts();
        read(parent);
        // Later, since a change may come from a list that the new reading replaces.
        m_reread.setSingleShot(true);
        onSignal(&m_reread, &QTimer::timeout, this, [this] { read(this); });
    }

    [[nodiscard]] const ImportChoices& choices() const { return m_choices; }
    [[nodiscard]] const ImportReport& report() const { return m_report; }

    /// Throws unless all is settled, and the user agrees to what is left open.
    void requireAgreement()
    {
        m_form->takeTyped();
        if (m_reread.isActive() || m_isStale)
            read(this);
        if (!m_report.doubtsThatAre(ImportField::Weight::Grave).isEmpty())
            fail(ErrorKind::BadInput, nico::tr("Settle what it says at the top first."));
        if (const QString question = withoutOptions(m_report.question(m_kind));
            !question.isEmpty() && !confirm(this, question, nico::tr("Go on")))
            fail(ErrorKind::Cancelled, {});
    }

private:
    enum Tab { Columns, Values, File, Remarks };

    void addParts()
    {
        m_status = add(named(label(), "readingStatus"));
        m_preview = add(new GridView("firstRows", nico::tr("The first rows, as they will be stored")));
        m_preview->setMinimumWidth(1040);
        m_preview->setFixedHeight(150);
        m_columns = new ChoiceList("columnChoices", {nico::tr("Column"), nico::tr("Holds"), nico::tr("Is read as")},
                                   [this](int column, const QString& field) { pickField(column, field); });
        m_values = new ChoiceList(
            "valueChoices", {nico::tr("Value"), nico::tr("Under"), nico::tr("Means")},
            [this](int value, const QString& meaning) {
                m_choices.meanings[m_report.values[value].field][folded(m_report.values[value].written)] = meaning;
                changed();
            });
        m_form = new ReadingForm(m_kind, m_choices, [this] { changed(); });
        m_remarks = new GridView("remarks", nico::tr("Rows left out, and notes"));
        m_tabs = add(tabWidget("readingTabs", nico::tr("How the file is read")));
        m_tabs->addTab(m_columns, nico::tr("Columns"));
        m_tabs->addTab(m_values, nico::tr("Coded values"));
        m_tabs->addTab(m_form, nico::tr("The file"));
        m_tabs->addTab(m_remarks, {});
        m_tabs->setFixedHeight(262);
    }

    void changed()
    {
        clearError();
        m_isStale = true;
        m_reread.start();
    }

    [[nodiscard]] QStringList columnsOf(const QString& field) const
    {
        QStringList names;
        for (const ImportReport::ColumnUse& column : m_report.columns)
            if (column.field == field)
                names << column.name;
        return names;
    }

    void pickField(int position, const QString& field)
    {
        const ImportReport::ColumnUse& column = m_report.columns[position];
        m_choices.ignored.removeAll(column.name);
        for (auto& [key, names] : m_choices.columns)
            names.removeAll(column.name);
        if (!column.field.isEmpty())
            (m_choices.columns[column.field] = columnsOf(column.field)).removeAll(column.name);
        if (field.isEmpty())
            m_choices.ignored << column.name;
        else
            m_choices.columns[field] =
                (m_kind.field(field).is(ImportField::TakesSeveral) ? columnsOf(field) : QStringList()) << column.name;
        for (auto& [key, names] : m_choices.columns)
            names.removeDuplicates();
        changed();
    }

    void read(QWidget* over)
    {
        // A second change may come while the first is being read.
        if (m_isReading)
            return m_reread.start(100);
        const QScopedValueRollback reading(m_isReading, true);
        m_reread.stop();
        ImportReport fresh;
        try {
            waitFor(over, nico::tr("Reading the data"),
                    [&, chosen = m_choices](const Progress& progress) { fresh = m_file.read(chosen, progress); });
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
            fresh = {.doubts = {{ImportField::Weight::Grave, messageOf(error)}}};
        }
        m_report = std::move(fresh);
        m_isStale = m_reread.isActive();
        showStatus();
        m_preview->setGrid({m_report.header, m_report.firstRows, sizeOf(m_report.header)});
        showColumns();
        showValues();
        m_form->showReport(m_report);
        showRemarks();
        showTabThatSettles();
    }

    [[nodiscard]] QStringList openDoubts() const
    {
        return m_report.doubtsThatAre(ImportField::Weight::Grave) + m_report.doubtsThatAre(ImportField::Weight::Useful);
    }

    void showStatus()
    {
        constexpr int mostShown = 2;
        const QStringList doubts = openDoubts();
        const QString leftOut = m_report.problems.empty()
                                    ? QString()
                                    : nico::tr("Rows that cannot be read, and would be left out: %1.")
                                          .arg(formatNumber(sizeOf(m_report.problems)));
        if (!doubts.isEmpty())
            return setLabel(m_status, (withoutOptions(doubts.mid(0, mostShown).join(u'\n')) + u' ' + leftOut).trimmed(),
                            Tone::Warning);
        QString text = nico::tr("Rows read: %1. Check that the first ones are as they should be.")
                           .arg(formatNumber(m_report.rowsRead));
        text = (text + u' ' + leftOut).trimmed();
        if (m_isRemembered)
            text += u' ' + nico::tr("The choices for an earlier file with these columns are used.");
        const QString remark = withoutOptions(m_report.doubtsThatAre(ImportField::Weight::Minor).value(0));
        setLabel(m_status, (text + u'\n' + remark).trimmed(), m_report.problems.empty() ? Tone::Note : Tone::Warning);
    }

    void showColumns()
    {
        std::vector<std::pair<QString, QString>> offers{{{}, nico::tr("Left out")}};
        for (const ImportField& field : m_kind.fields)
            offers.emplace_back(field.key, field.label);
        std::vector<ChoiceList::Entry> entries;
        for (const auto& [name, examples, field] :
             m_kind.fields.empty() ? std::vector<ImportReport::ColumnUse>() : m_report.columns) {
            const bool isInDoubt = std::ranges::any_of(m_report.doubts, [&, column = name](const ImportDoubt& doubt) {
                return doubt.column == column && doubt.weight != ImportField::Weight::Minor;
            });
            entries.push_back({name, name, examples, offers, isInDoubt ? std::nullopt : std::optional(field)});
        }
        m_tabs->setTabVisible(Columns, !entries.empty());
        m_columns->setEntries(entries);
    }

    void showValues()
    {
        std::vector<ChoiceList::Entry> entries;
        for (const auto& [key, written, meaning, isPlain] : m_report.values) {
            const ImportField& field = m_kind.field(key);
            entries.push_back({key + u':' + written,
                               written,
                               field.label,
                               {{missingMeaning.toString(), nico::tr("Nothing")}},
                               meaning.isEmpty() ? std::nullopt : std::optional(meaning)});
            for (const Meaning& offered : field.meanings)
                entries.back().offers.emplace_back(offered.key, offered.label);
        }
        m_tabs->setTabVisible(Values, !entries.empty());
        m_values->setEntries(entries);
    }

    void showRemarks()
    {
        Grid grid{{nico::tr("Rows left out, and notes")}};
        grid.wraps = true;
        const QStringList lines =
            describeProblems(m_report.problems) + m_report.doubtsThatAre(ImportField::Weight::Minor) + m_report.notes;
        for (const QString& line : lines)
            grid.rows.push_back({withoutOptions(line)});
        m_remarks->setGrid(grid);
        m_tabs->setTabText(Remarks, m_report.problems.empty()
                                        ? nico::tr("Notes (%1)").arg(lines.size())
                                        : nico::tr("Rows left out (%1)").arg(m_report.problems.size()));
        m_tabs->setTabVisible(Remarks, !lines.isEmpty());
    }

    /// Only when another matter comes up, so that it does not turn the page under the user's hands.
    void showTabThatSettles()
    {
        const QString doubt = openDoubts().value(0);
        const bool hasUnknownValue =
            std::ranges::any_of(m_report.values, &QString::isEmpty, &ImportReport::CodedValue::meaning);
        const Tab tab = !doubt.isEmpty() && !doubt.contains(u"(--meaning")
                            ? (doubt.contains(u"(--map") ? Columns : File)
                        : hasUnknownValue            ? Values
                        : !m_report.problems.empty() ? Remarks
                                                     : Columns;
        if (std::exchange(m_tabShown, tab) != tab && (!isVisible() || tab == Values || !doubt.isEmpty()))
            m_tabs->setCurrentIndex(m_tabs->isTabVisible(tab) ? tab : File);
    }

    const ImportKind& m_kind;
    ImportFile m_file;
    ImportChoices m_choices;
    ImportReport m_report;
    QTimer m_reread;
    bool m_isRemembered = false;
    bool m_isStale = false;
    bool m_isReading = false;
    std::optional<Tab> m_tabShown;
    QLabel* m_status{};
    GridView *m_preview{}, *m_remarks{};
    QTabWidget* m_tabs{};
    ChoiceList *m_columns{}, *m_values{};
    ReadingForm* m_form{};
};

} // namespace

ImportMemory ImportMemory::ofThisAccount()
{
    ImportMemory memory{.remember = [](const QString& key, const QString& choices) {
        QSettings().setValue(accountsChoices + u'/' + key, choices);
    }};
    QSettings settings;
    settings.beginGroup(accountsChoices);
    for (const QString& key : settings.childKeys())
        memory.remembered[key] = settings.value(key).toString();
    return memory;
}

ImportChoices askHowToRead(QWidget* parent, const QString& path, const ImportKind& kind, const ImportRequest& request)
{
    ImportDialog dialog(parent, path, kind, request);
    const auto goOn = [&] {
        dialog.requireAgreement();
        if (request.store)
            request.store(&dialog);
        const QString lasting = dialog.choices().toRemember(kind), &key = dialog.report().memoryKey;
        if (!lasting.isEmpty() || request.memory.remembered.contains(key))
            request.memory.remember(key, lasting.isEmpty() ? u"{}"_s : lasting);
    };
    if (!dialog.run(goOn))
        fail(ErrorKind::Cancelled, tr("Cancelled."));
    return dialog.choices();
}

} // namespace nico
