// Usage: nicoscope-tests statement_counts

#include "core/clinic/exchange/research_export.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

namespace nico::test {

/// Counts each view's SQL statements, its audit entry's included, in SIMULATED clinics of two sizes.
class StatementCounts : public QObject {
    Q_OBJECT

private slots:

    void count()
    {
        const Scratch scratch;
        QStringList lines;
        for (const int patients : {300, 3000}) {
            const auto clinic = demoIn(scratch.path("demo") + QString::number(patients), patients);
            auto views = everyView(*clinic, patientInCare(*clinic));
            views.emplace_back("A research export",
                               [&] { exportClinic(*clinic, {}, SharedFormat::Csv, scratch.path("export")); });
            for (int i = 0; i < sizeOf(views); ++i) {
                const int before = databaseOf(*clinic).statementCount();
                views[i].second();
                if (i == lines.size())
                    lines << u"| %1 |"_s.arg(toQt(views[i].first));
                lines[i] += u" %1 |"_s.arg(databaseOf(*clinic).statementCount() - before);
            }
        }
        std::puts(qPrintable(lines.join(u'\n')));
    }
};

NICO_SUITE(StatementCounts)

} // namespace nico::test

#include "statement_counts.moc"
