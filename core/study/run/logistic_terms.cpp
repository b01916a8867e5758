#include "core/study/run/logistic_terms.h"

#include "core/base/text/text.h"
#include "core/study/run/runner.h"

namespace nico {

std::vector<Coding> codingsOf(const Dataset& data, const QStringList& chosen)
{
    std::vector<Coding> codings(data.features.size());
    for (int f = 0; f < sizeOf(codings); ++f)
        codings[f].unit = std::fmax(std::pow(10, std::floor(std::log10(summarise(data.x.column(f)).sd / 5))), 1);
    for (const QString& assignment : chosen) {
        const QString name = assignment.section(u'=', 0, 0).trimmed(), value = assignment.section(u'=', 1).trimmed();
        const auto feature =
            std::ranges::find(data.features, nameKey(name), [](const Feature& one) { return nameKey(toQt(one.name)); });
        if (feature == data.features.end())
            fail(ErrorKind::WrongCall, tr("\"%1\" is not among the predictors.").arg(name));
        Coding& coding = codings[feature - data.features.begin()];
        QStringList categories;
        for (const std::string& category : feature->categories)
            categories << folded(toQt(category));
        coding = feature->isCategory() ? Coding{.reference = indexOf(categories, folded(value))}
                                       : Coding{.unit = value.toDouble()};
        if (coding.reference < 0)
            fail(ErrorKind::WrongCall,
                 tr("Column \"%1\" has no value \"%2\". It has: %3.").arg(name, value, categories.join(u", ")));
        if (!std::isfinite(coding.unit) || coding.unit <= 0)
            fail(ErrorKind::WrongCall, tr("\"%1\" is not a value that %2 takes.").arg(value, name));
    }
    return codings;
}

QStringList codingsThatFit(const Dataset& data, QStringList chosen)
{
    chosen.removeIf([&](const QString& assignment) {
        try {
            codingsOf(data, {assignment});
            return false;
        } catch (const Error&) {
            return true;
        }
    });
    return chosen;
}

QString labelOf(const Term& term, const Dataset& data)
{
    const Feature& feature = data.features[term.feature];
    if (term.category < 0)
        return term.unit == 1 ? toQt(feature.name)
                              : tr("%1, per %2").arg(toQt(feature.name), userLocale().toString(term.unit, 'g', 12));
    return tr("%1: %2 against %3")
        .arg(toQt(feature.name), toQt(feature.categories[term.category]), toQt(feature.categories[term.reference]));
}

Equation equationOf(const StudyResult& result, const Evaluation& logistic, const std::vector<TermEffect>& terms,
                    const Progress& progress)
{
    // Coding, scaling, selection and PCA are all linear, so the whole pipeline's coefficients can be read from its
    // answers for a typical row and for that row with one change.
    const Dataset& data = result.cohort->data;
    std::vector<float> typical(data.features.size());
    for (const auto& [term, effect] : terms)
        typical[term.feature] =
            static_cast<float>(term.category < 0 ? summarise(data.x.column(term.feature)).mean : term.reference);
    Matrix rows(0, sizeOf(typical));
    for (const auto& [term, effect] : terms) {
        auto changed = typical;
        changed[term.feature] = static_cast<float>(
            term.category < 0 ? typical[term.feature] + summarise(data.x.column(term.feature)).sd : term.category);
        rows.appendRow(changed);
    }
    rows.appendRow(typical);
    const Matrix probabilities = refit(result, logistic, noFold, progress).predictInstances(rows);
    const auto logOddsOf = [&](int row) {
        const int positive = result.cohort->positive;
        return std::log(1.0 * probabilities(row, positive) / probabilities(row, 1 - positive));
    };

    const double ofTypical = logOddsOf(sizeOf(terms));
    Equation equation{.model = logistic.combination, .intercept = ofTypical};
    for (int i = 0; i < sizeOf(terms); ++i) {
        const Term& term = terms[i].term;
        double coefficient = logOddsOf(i) - ofTypical;
        if (term.category < 0) {
            coefficient /= rows(i, term.feature) - typical[term.feature];
            equation.intercept -= coefficient * typical[term.feature];
        }
        equation.coefficients.push_back(coefficient * term.unit);
    }
    return equation;
}

} // namespace nico
