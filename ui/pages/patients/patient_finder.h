#pragma once

#include "core/clinic/views/patient_list.h"
#include "ui/desk/page.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// A search field above the patients that match it.
class PatientFinder : public QWidget {
    Q_OBJECT
public:
    explicit PatientFinder(Desk& desk);

    /// 0 if none is selected.
    [[nodiscard]] Id selected() const;
    /// Searches again, and selects the patient who was chosen last if they are listed.
    void refresh();
    /// Chooses that patient, and changes the search if it hides them.
    void reveal(Id patient);

signals:
    void picked(nico::Id patient);
    void activated();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Search {
        QString text;
        PatientMatches matches;
    };

    static constexpr int maxListed = 500;

    void showSearch(const Search& search);
    void showFailure(const QString& failure);

    QLineEdit* m_search;
    GridView* m_list;
    QLabel* m_count;
    std::vector<PatientEntry> m_found;
    Id m_chosen = 0;
    /// What the search that is on its way is for.
    Id m_revealed = 0;
    bool m_picksOnlyMatch = false;
    Loader m_loader;
};

} // namespace nico
