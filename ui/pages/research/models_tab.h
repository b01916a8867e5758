#pragma once

#include "ui/document/document_view.h"
#include "ui/pages/desk.h"

namespace nico {

/// The model that the clinic uses, with its evidence, and those that it used before.
class ModelsTab : public Page {
    Q_OBJECT
public:
    explicit ModelsTab(Desk& desk);

protected:
    void refresh() override;

private:
    Id m_inUse = 0;
    DocumentView* m_view;
    QPushButton* m_retire;
};

} // namespace nico
