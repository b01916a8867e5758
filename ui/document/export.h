#pragma once

#include "ui/document/document.h"

namespace nico {

/// As PNG or SVG, or its numbers as CSV, by the suffix of `path`. One made from simulated data says so in its title.
void exportFigure(Figure figure, int height, bool simulated, const QString& path);

/// As CSV or xlsx, by the suffix of `path`. Numbers are written in no locale.
void exportGrid(const Grid& grid, bool simulated, const QString& path);

/// Into that folder: every chart as PNG, SVG and CSV, every table as CSV, and all tables in one workbook.
void exportDocument(const Document& document, const QString& folder);

} // namespace nico
