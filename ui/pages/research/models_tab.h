#pragma once

#include "core/clinic/views/models.h"
#include "core/study/models/model_card.h"
#include "ui/desk/page.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// The clinic's model for each study, with its evidence, and those that it had before.
class ModelsTab : public Page {
    Q_OBJECT
public:
    explicit ModelsTab(Desk& desk);

protected:
    void refresh() override;

private:
    void trainOutlook(const Preset& preset);
    void importFile();
    void showModels(const std::vector<StudyModels>& studies);

    DocumentView* m_view;
    QPushButton* m_retire;
};

} // namespace nico
