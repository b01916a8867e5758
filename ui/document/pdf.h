#pragma once

#include "ui/document/document.h"

#include <QPageSize>

#include <memory>

class QPagedPaintDevice;

// Selectable text and vector charts. It needs a `QApplication`, and runs on its thread.
namespace nico {

/// A document laid out in pages, the same for the preview, the printer and the file.
class PagedDocument {
public:
    explicit PagedDocument(Document document);
    ~PagedDocument();
    Q_DISABLE_COPY_MOVE(PagedDocument)

    [[nodiscard]] const Document& document() const { return m_document; }
    [[nodiscard]] QPageSize paper() const;
    /// In pixels at 96 to the inch, as `paintPage` paints.
    [[nodiscard]] QSizeF size() const;
    [[nodiscard]] int pages() const;
    void paintPage(QPainter& painter, int page) const;

    /// The pages from `first` to `last`, counted from 0, each scaled to the device's width.
    void print(QPagedPaintDevice& device, int first, int last) const;
    void writePdf(const QString& path) const;

private:
    struct Layout;

    Document m_document;
    std::unique_ptr<Layout> m_layout;
};

void writePdf(const Document& document, const QString& path);

} // namespace nico
