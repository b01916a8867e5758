#pragma once

#include "ui/desk/page.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// The patient's chances, with their factors.
class OutlookTab : public Page {
    Q_OBJECT

public:
    explicit OutlookTab(Desk& desk);

    void setPatient(Id patient);

protected:
    void refresh() override;

private:
    Id m_patient = 0;
    DocumentView* m_view;
};

} // namespace nico
