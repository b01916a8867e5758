#pragma once

#include "core/clinic/models/clinic_model.h"
#include "core/records/patients/intake.h"

namespace nico {

struct SavedModel;

/// The two studies that give a patient an outlook: "quit" and "copd".
std::vector<const Preset*> outlookPresets();

/// The model that a clinic uses for one of them: its own, or else the starter model that came with the program.
class OutlookModel {
public:
    OutlookModel(Clinic& clinic, const Preset& preset);

    /// The model's inputs, each within the range that it learned from.
    struct Inputs {
        std::vector<float> values;
        /// The questions without an answer that the model knows.
        QStringList lacking;
        /// Those whose answer lay outside that range.
        QStringList clamped;
    };

    [[nodiscard]] Inputs inputsFrom(const Answers& known) const;
    /// The probability of the outcome for each row, by one part of the model.
    [[nodiscard]] std::vector<float> predict(int part, const Matrix& inputs);
    /// Made-up rows in which each input is spread as it was among the people whom the model learned from.
    [[nodiscard]] Matrix typicalRows() const;

    Id id = 0;
    ModelCard card;
    bool isStarter = true;
    /// Why the clinic's own model is not used, if it has one.
    QString passedOver;
    /// One for each input.
    std::vector<Question> questions;

private:
    Clinic* m_clinic;
    std::map<int, Pipeline> m_parts;
};

/// Why the model cannot give an outlook; empty if it can.
QString obstacleToOutlook(const ModelCard& card);
/// Throws if there is an obstacle.
void requireOutlook(const ModelCard& card);

/// As `importModel`, but one that gives no outlook never takes the place of one that does.
void importKeepingOutlook(Clinic& clinic, const SavedModel& model);

} // namespace nico
