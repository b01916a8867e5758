#pragma once

#include "core/study/models/model_card.h"
#include "ui/desk/desk.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// Shows the model's evidence, and asks whether the clinic should use it.
bool confirmModel(QWidget* parent, const ModelCard& card);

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

    DocumentView* m_view;
    QPushButton* m_retire;
    BackgroundTask m_scoring;
};

} // namespace nico
