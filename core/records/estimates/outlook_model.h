#pragma once

#include "core/records/estimates/clinic_model.h"
#include "core/records/patients/intake.h"

namespace nico {

/// The two studies that give a patient an outlook: "quit" and "copd".
std::vector<const Preset*> outlookPresets();

/// The one that came with the program.
const FittedModel& starterModel(const Preset& preset);

/// The model that a clinic uses for one of them: its own, or else the starter model that came with the program.
class OutlookModel {
public:
    OutlookModel(Id stored, ModelCard described, ModelParts fitted);
    static OutlookModel starter(const Preset& preset, const QString& passedOver);

    [[nodiscard]] bool isStarter() const { return id == 0; }

    /// The model's inputs, each within the range that it learned from.
    struct Inputs {
        std::vector<float> values;
        /// The questions without an answer that the model knows.
        QStringList lacking;
        /// Those whose answer lay outside that range.
        QStringList clamped;
    };

    [[nodiscard]] Inputs inputsFrom(const Answers& known);
    /// The probability of the outcome for each row, by one part of the model.
    [[nodiscard]] std::vector<float> predict(int part, const Matrix& inputs);
    /// Made-up rows in which each input is spread as it was among the people whom the model learned from.
    [[nodiscard]] Matrix typicalRows() const;

    /// 0 for a starter model.
    Id id;
    ModelCard card;
    ModelParts parts;
    /// Why the clinic's own model is not used, if it has one.
    QString passedOver;
    /// One for each input.
    std::vector<Question> questions;
};

/// Why the model cannot give an outlook; empty if it can.
QString obstacleToOutlook(const ModelCard& card);

} // namespace nico
