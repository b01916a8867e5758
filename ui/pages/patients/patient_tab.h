#pragma once

#include "ui/desk/desk.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// One tab of the chosen patient. It reads nothing until it is in view.
class PatientTab : public Page {
    Q_OBJECT

public:
    using Page::Page;

    void setPatient(Id patient)
    {
        m_patient = patient;
        refreshIfShown();
    }

protected:
    [[nodiscard]] Id patient() const { return m_patient; }

private:
    Id m_patient = 0;
};

/// A tab that only shows.
class BlocksTab : public PatientTab {
    Q_OBJECT

public:
    using Content = std::function<Blocks(Clinic&, Id)>;

    BlocksTab(Desk& desk, const char* name, Content content)
        : PatientTab(desk), m_content(std::move(content)), m_view(new DocumentView(name))
    {
        fill(this, column({m_view}));
    }

protected:
    void refresh() override { m_view->setBlocks(m_content(clinic(), patient())); }

private:
    Content m_content;
    DocumentView* m_view;
};

} // namespace nico
