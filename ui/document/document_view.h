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
};

} // namespace nico
