#pragma once

#include "ui/document/document.h"

#include <QScrollArea>

namespace nico {

/// Blocks as a scrolling column of widgets.
class DocumentView : public QScrollArea {
    Q_OBJECT
public:
    explicit DocumentView(const char* name, QWidget* parent = nullptr);
    void setBlocks(const Blocks& blocks);
    /// Gives each chart and table on show a context menu that saves it.
    void offerExports(bool simulated);
    /// Both, under a line that says so if the data are simulated.
    void setResearch(Blocks blocks, bool simulated);
};

} // namespace nico
