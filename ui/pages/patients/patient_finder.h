#pragma once

#include "core/store/rows/patients.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// A search field above the patients that match it.
class PatientFinder : public QWidget {
    Q_OBJECT
public:
    explicit PatientFinder(Clinic& clinic);

    /// 0 if none is selected.
    [[nodiscard]] Id selected() const;
    /// Searches again, and selects that patient if they are listed.
    void refresh(Id wanted);
    /// The same, but changes the search if it hides that patient.
    void reveal(const Patient& patient);

signals:
    void picked(nico::Id patient);
    void activated();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Clinic& m_clinic;
    QLineEdit* m_search;
    GridView* m_list;
    QLabel* m_count;
    std::vector<PatientEntry> m_found;
};

} // namespace nico
