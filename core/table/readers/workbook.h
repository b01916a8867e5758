#pragma once

#include "core/base/progress.h"
#include "core/table/readers/cell_grid.h"

#include <QStringList>
#include <QXmlStreamReader>

struct zip;

namespace nico {

/// The zip file that an xlsx or ods workbook is.
class WorkbookArchive {
public:
    /// `bytes` must outlive it. Throws if they are no zip file.
    explicit WorkbookArchive(const QByteArray& bytes);
    ~WorkbookArchive();
    Q_DISABLE_COPY_MOVE(WorkbookArchive)

    [[nodiscard]] bool has(const QString& part) const;

    /// Calls `visit` at the start of each element of that XML part; `visit` may read on to the element's end.
    /// A part that is missing has no elements. Throws for one that is damaged, or too large once unpacked.
    void forEachElement(const QString& part, const std::function<void(QXmlStreamReader&)>& visit) const;

    /// For what the XML stands for without holding it, such as a shared string or a repeated cell. Throws once that and
    /// the parts that were read pass the limit on a file's size.
    void addUnpackedSize(double bytes) const;

private:
    zip* m_archive = nullptr;
    mutable double m_unpackedBytes = 0;
};

/// What a cell takes up besides its text.
inline constexpr int bytesPerCell = 5;

struct Sheet {
    QString name;
    CellGrid cells;
    bool isHidden = false;
};

/// Formulas give their saved results, an error is an empty cell, and dates are written as ISO text. A whole number
/// keeps the leading zeros that its format shows.
std::vector<Sheet> readXlsxSheets(const WorkbookArchive& archive, const Progress& progress);
std::vector<Sheet> readOdsSheets(const WorkbookArchive& archive, const Progress& progress);

/// By its name without a prefix.
QString attributeOf(const QXmlStreamReader& xml, QStringView name);

/// A stored number, written so that its point cannot be taken for a thousands mark.
QString unambiguousNumber(const QString& stored);

} // namespace nico
