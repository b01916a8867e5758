#pragma once

#include <QString>

#include <optional>

namespace nico {

struct NumberField {
    /// Names it in a message.
    QString name;
    double lowest;
    double highest;
    bool isInteger = true;
    /// May be typed after the number.
    QString unit;
};

/// A number as people type it, with either decimal mark. Empty text is a missing value; anything else throws.
std::optional<double> parseTyped(const QString& text, const NumberField& field);
/// Throws unless the value is missing or one that the field takes.
void checkNumber(std::optional<double> value, const NumberField& field);

/// For a field, such that `parseTyped` reads it back. A missing value is empty.
QString typedText(std::optional<double> value, int digits = 10);

} // namespace nico
