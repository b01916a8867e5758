#pragma once

#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/numeric/learn/dataset.h"
#include "core/numeric/seed.h"

#include <map>
#include <memory>
#include <string_view>
#include <variant>

namespace nico {

/// A learner's hyperparameters, by name.
struct Settings {
    using Value = std::variant<double, std::string>;
    std::map<std::string, Value> values;

    [[nodiscard]] double number(const std::string& name) const { return std::get<double>(values.at(name)); }
    [[nodiscard]] int integer(const std::string& name) const { return static_cast<int>(number(name)); }
    [[nodiscard]] const std::string& text(const std::string& name) const
    {
        return std::get<std::string>(values.at(name));
    }
    [[nodiscard]] Settings with(const Settings& changes) const;
    /// "name=value, name=value".
    [[nodiscard]] std::string describe() const;
    bool operator==(const Settings&) const = default;
};

/// Whether a setting of that name can have the value. A name means the same in every learner that has it.
bool isValidSetting(const std::string& name, const Settings::Value& value);

/// What a learner has learned. Safe to use from several threads.
class Model {
public:
    virtual ~Model() = default;
    /// A row for each row of `x` and a column for each class; rows sum to one.
    [[nodiscard]] virtual Matrix probabilities(const Matrix& x) const = 0;
    [[nodiscard]] virtual Json save() const = 0;
};

using ModelPointer = std::shared_ptr<const Model>;

/// The model's probabilities, a few rows at a time so that they can be cancelled.
Matrix probabilitiesOf(const Model& model, const Matrix& x, const Progress& progress);

/// The shape that a stored model must have.
struct ModelShape {
    int inputs;
    int classes;
};

struct Learner {
    std::string_view id;
    const char* label;
    Settings defaults;
    /// The same rows, settings and seed give the same model.
    ModelPointer (*fit)(const TrainingSet&, const Settings&, Seed, const Progress&);
    /// Throws unless the JSON describes a whole model of this shape.
    ModelPointer (*load)(const Json&, ModelShape);
    /// The model contains training rows, so one trained on a clinic must stay in it.
    bool storesTrainingRows = false;
    /// It learns from one summary of each session instead of from single rows.
    bool learnsFromSessions = false;
    /// Its model is a `TreeEnsemble`, whose leading trees are the model for a smaller "trees" setting.
    bool hasStagedPredictions = false;
};

} // namespace nico
