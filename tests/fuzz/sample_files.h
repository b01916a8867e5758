#pragma once

// Small files in other programs' formats, for the fuzzer's seeds and for tests.
#include <QString>

#include <map>

namespace nico::fuzz {

using ZipParts = std::map<std::string, std::string>;
/// Returns the path.
QString writeZip(const QString& path, const ZipParts& parts);

/// Two sheets, of which "Data" has every kind of cell.
ZipParts sampleXlsx();
/// With repeated rows and cells.
ZipParts sampleOds();

/// Three rows of a labelled answer with a missing code, of `number` in `format`, and of `text`.
/// `ending` is sav, zsav, por, dta, sas7bdat or xpt. Stata stores the number as a float.
QByteArray sampleStatisticsFile(const QString& ending, const char* format, double number, const char* text = "north");

} // namespace nico::fuzz
