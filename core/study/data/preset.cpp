#include "core/study/data/preset.h"

#include "core/base/text/text.h"
#include "core/numeric/evaluate/tuning.h"

namespace nico {
namespace {

using Values = std::vector<Settings::Value>;

Preset severityPreset()
{
    using enum Balance;
    const Values costs{0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0};
    // The paper's grid for gamma lacks the 1 that it chose, so that is added.
    auto svmGrid = gridOf(
        {{"kernel", {"gaussian", "polynomial"}}, {"c", costs}, {"gamma", {"scale", "auto", 0.001, 0.01, 0.1, 1.0}}});
    std::ranges::copy(gridOf({{"kernel", {"linear"}}, {"c", costs}}), std::back_inserter(svmGrid));
    return {
        .id = u"severity"_s,
        .title = tr("Dependence level from vital signs"),
        .paper = u"Bascil and Iscanli 2025"_s,
        .outcome = u"level"_s,
        .gradesDependence = true,
        .suspectAuc = 0.99,
        .models = {"tree", "knn", "svm", "session-lda"},
        .balances = {None, Smote, Weights},
        .pca = {false, true},
        .settings = {{"knn", {{{"neighbours", 3.0}}}}, {"svm", {{{"gamma", 1.0}}}}},
        .grids = {{"svm", svmGrid},
                  {"knn", gridOf({{"neighbours", {1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 15.0, 21.0}},
                                  {"distance", {"euclidean", "manhattan", "minkowski", "cosine"}}})}},
        .paperPredictors = tr("SpO₂, pulse, respiration rate, Pi, PVi, and systolic and diastolic pressure"),
        .fewestComparablePredictors = 3,
        .publishedMetrics = {Metric::Accuracy, Metric::Recall, Metric::Specificity, Metric::Precision, Metric::FScore},
        .published = {{"tree", None, false, {.9789, .9751, .9918, .9763, .9765}},
                      {"knn", None, false, {.9775, .9799, .9928, .9695, .9744}},
                      {"svm", None, false, {.9771, .9790, .9928, .9673, .9728}},
                      {"tree", Smote, false, {.9814, .9814, .9938, .9815, .9814}},
                      {"knn", Smote, false, {.9875, .9874, .9958, .9879, .9874}},
                      {"svm", Smote, false, {.9862, .9868, .9955, .9866, .9864}},
                      {"tree", Weights, false, {.9606, .9557, .9866, .9602, .9575}},
                      {"knn", Weights, false, {.9852, .9835, .9950, .9844, .9833}},
                      {"svm", Weights, false, {.9778, .9686, .9925, .9766, .9728}},
                      {"tree", None, true, {.9008, .8855, .9656, .8924, .8887}},
                      {"knn", None, true, {.9671, .9699, .9893, .9562, .9624}},
                      {"svm", None, true, {.9730, .9766, .9913, .9648, .9702}},
                      {"tree", Smote, true, {.9281, .9281, .9760, .9283, .9280}},
                      {"knn", Smote, true, {.9822, .9825, .9942, .9826, .9825}},
                      {"svm", Smote, true, {.9858, .9852, .9951, .9853, .9852}},
                      {"tree", Weights, true, {.8607, .8442, .9510, .8518, .8466}},
                      {"knn", Weights, true, {.9793, .9750, .9930, .9780, .9760}},
                      {"svm", Weights, true, {.9696, .9610, .9890, .9660, .9630}}},
        .publishedCaveat = tr("Its Tables 4 and 5, on 123 people. Its folds were drawn by row, so each tested person "
                              "was also trained on.")};
}

Preset quitPreset()
{
    using enum Balance;
    const Values trees{250.0, 500.0, 750.0, 1000.0, 1250.0, 1500.0};
    const Settings smallNetwork{{{"units", 5.0}, {"activation", "sigmoid"}}};
    return {.id = u"quit"_s,
            .title = tr("Success in quitting"),
            .paper = u"Davagdorj and others 2020"_s,
            .outcome = u"quit"_s,
            .interest = Interest::Abstinence,
            .imputes = true,
            .models = {"logistic", "mlp", "deep-mlp", "forest", "boosting", "knn", "svm"},
            .balances = {None, Smote, Adasyn},
            .pca = {false},
            .settings = {{"mlp", smallNetwork},
                         {"deep-mlp", smallNetwork},
                         {"forest", {{{"trees", 250.0}, {"criterion", "entropy"}}}},
                         {"boosting", {{{"trees", 750.0}, {"rate", 0.005}}}},
                         {"knn", {{{"neighbours", 9.0}}}}},
            .grids = {{"forest", gridOf({{"trees", trees}, {"criterion", {"gini", "entropy"}}})},
                      {"boosting", gridOf({{"trees", trees}, {"rate", {0.15, 0.1, 0.05, 0.01, 0.005, 0.001}}})},
                      {"knn", gridOf({{"neighbours", {3.0, 6.0, 9.0}}, {"weights", {"uniform", "distance"}}})}},
            .paperPredictors = tr(
                "sex, age, body mass index, household income, area of residence, education, employment, occupation, "
                "marital status, self-rated health, exercise, drinking, hypertension, diabetes, asthma, sleep, stress, "
                "depressed mood, age at starting to smoke, smoke at work, smokers at home, and cessation education"),
            .publishedMetrics = {Metric::BalancedAccuracy, Metric::GeometricMean, Metric::FScore, Metric::TypeOneError,
                                 Metric::TypeTwoError},
            .published = {{"logistic", None, false, {.4597, .1408, .8016, .9779, .1027}},
                          {"mlp", None, false, {.4914, .1763, .8048, .9673, .0500}},
                          {"deep-mlp", None, false, {.4809, .1669, .7913, .9701, .0681}},
                          {"forest", None, false, {.4793, .3332, .8148, .8652, .1763}},
                          {"boosting", None, false, {.4267, .1057, .8179, .9867, .1600}},
                          {"knn", None, false, {.4937, .4214, .7604, .7636, .2490}},
                          {"svm", None, false, {.4564, .1223, .8343, .9833, .1040}},
                          {"logistic", Smote, false, {.5824, .5173, .8171, .6852, .1500}},
                          {"mlp", Smote, false, {.7218, .6827, .8660, .5125, .0440}},
                          {"deep-mlp", Smote, false, {.7069, .6603, .8635, .5456, .0405}},
                          {"forest", Smote, false, {.7713, .7673, .8571, .3074, .1500}},
                          {"boosting", Smote, false, {.7928, .7868, .8888, .3044, .1100}},
                          {"knn", Smote, false, {.7300, .7286, .8056, .3137, .2264}},
                          {"svm", Smote, false, {.7178, .7015, .8410, .4344, .1300}},
                          {"logistic", Adasyn, false, {.5691, .5221, .7498, .6574, .2045}},
                          {"mlp", Adasyn, false, {.7122, .6782, .7690, .5052, .0705}},
                          {"deep-mlp", Adasyn, false, {.7008, .6613, .7663, .5311, .0673}},
                          {"forest", Adasyn, false, {.7185, .7050, .8227, .4198, .1433}},
                          {"boosting", Adasyn, false, {.7778, .7702, .8339, .3304, .1141}},
                          {"knn", Adasyn, false, {.7297, .7252, .7894, .3507, .1900}},
                          {"svm", Adasyn, false, {.7188, .7076, .8187, .4074, .1550}}},
            .publishedForOtherClass = true,
            .publishedCaveat =
                tr("Its Table 3, on 3,692 people in a Korean survey. It counts still smoking as the positive class, "
                   "and in this table alone so do we: a type I error is a quitter who is missed.")};
}

Preset copdPreset()
{
    using enum Balance;
    return {.id = u"copd"_s,
            .title = tr("Still smoking with COPD"),
            .paper = u"Pant and others 2025"_s,
            .outcome = u"current_smoker"_s,
            .imputes = true,
            .models = {"logistic", "forest", "tree", "naive-bayes", "knn", "adaboost", "mlp", "resnn", "tabnet"},
            .balances = {None},
            .pca = {false},
            .settings = {{"forest", {{{"trees", 500.0}}}},
                         {"tree", {{{"depth", 5.0}}}},
                         {"knn", {{{"neighbours", 7.0}}}},
                         {"mlp", {{{"alpha", 1.0}, {"epochs", 2000.0}}}}},
            .paperPredictors =
                tr("age, household size, quality of life, sleep, walking days, sex, occupation, education, economic "
                   "activity, marital status, lung function, influenza vaccination, diabetes, lung cancer, depression, "
                   "hypertension, depressed mood, weight control, weight change, stress, and self-rated health"),
            .publishedMetrics = {Metric::Auc, Metric::Recall, Metric::Specificity, Metric::FScore,
                                 Metric::AdjustedAccuracy},
            .published = {{"forest", None, false, {.66, .51, .82, .57, .70}},
                          {"tree", None, false, {.67, .62, .72, .60, .68}},
                          {"naive-bayes", None, false, {.68, .81, .54, .64, .64}},
                          {"knn", None, false, {.58, .42, .75, .46, .62}},
                          {"adaboost", None, false, {.68, .55, .80, .59, .70}},
                          {"mlp", None, false, {.70, .63, .77, .63, .72}},
                          {"tabnet", None, false, {.69, .62, .76, .61, .70}},
                          {"resnn", None, false, {.73, .70, .75, .67, .73}}},
            .publishedCaveat =
                tr("Its Table 1, on 5,466 people in a Korean survey. Each of its AUCs equals the mean of recall and "
                   "specificity, which is a balanced accuracy; ours come from the scores.")};
}

} // namespace

const std::vector<Preset>& knownPresets()
{
    static const std::vector presets{severityPreset(), quitPreset(), copdPreset()};
    return presets;
}

const Preset& presetNamed(const QString& id)
{
    QStringList ids;
    for (const Preset& preset : knownPresets()) {
        if (preset.id == id)
            return preset;
        ids << preset.id;
    }
    fail(ErrorKind::WrongCall, tr("There is no study \"%1\". The studies are: %2.").arg(id, ids.join(u", ")));
}

std::vector<Settings> gridFor(const Preset& preset, const Learner& learner)
{
    static const std::map<std::string, std::vector<Settings>> defaultGrids{
        {"tree", gridOf({{"depth", {3.0, 5.0, 8.0, 0.0}}, {"leaf_rows", {1.0, 20.0}}})},
        {"knn", gridOf({{"neighbours", {7.0, 15.0, 31.0}}, {"weights", {"uniform", "distance"}}})},
        {"svm", gridOf({{"c", {0.1, 1.0, 10.0}}, {"kernel", {"gaussian", "linear"}}})},
        {"logistic", gridOf({{"c", {0.01, 0.1, 1.0}}})},
        {"naive-bayes", gridOf({{"smoothing", {1e-9, 0.01, 0.1}}})},
        {"forest", gridOf({{"leaf_rows", {1.0, 5.0, 20.0}}})},
        {"adaboost", gridOf({{"trees", {25.0, 50.0, 100.0, 200.0}}})},
        {"boosting", gridOf({{"trees", {50.0, 100.0, 200.0, 400.0}}, {"rate", {0.01, 0.05}}})},
        {"mlp", gridOf({{"alpha", {1e-4, 1.0, 5.0}}})},
        {"deep-mlp", gridOf({{"alpha", {1e-4, 1.0}}})},
        {"resnn", gridOf({{"epochs", {3.0, 6.0, 12.0}}})},
        {"tabnet", gridOf({{"steps", {1.0, 2.0}}, {"alpha", {3.0, 6.0}}})}};
    const std::string id(learner.id);
    if (preset.grids.contains(id))
        return preset.grids.at(id);
    return defaultGrids.contains(id) ? defaultGrids.at(id) : std::vector<Settings>(1);
}

} // namespace nico
