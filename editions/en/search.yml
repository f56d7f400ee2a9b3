# What the site's search knows besides the book's text: see docs/search.md.
# The glossary's names for a term are synonyms already.

synonyms:
  # Methods
  - cross-validation, crossval, xval, rotation estimation
  - test set, test data, testing set, test split, holdout set, unseen data
  - training set, training data, train data, training split
  - validation set, validation data, val set, development set
  - split, partition, divide
  - splitting scheme, validation strategy, validation scheme, CV strategy
  - shuffle, randomize
  - seed, random_state, RNG
  - leave-one-out, LeaveOneOut, LeavePOut, leave-p-out
  - GroupKFold, LeaveOneGroupOut, LeavePGroupsOut, leave-one-group-out, leave-one-subject-out, LOSO, LOGO, group K-Fold, grouped cross-validation, subject-wise
  - StratifiedKFold, stratified K-Fold
  - repeated cross-validation, RepeatedKFold, repeated K-Fold
  - ShuffleSplit, Monte Carlo cross-validation, random subsampling, repeated holdout
  - expanding window, backtesting, backtest, walk-forward, forward chaining, rolling origin, forward validation, TimeSeriesSplit
  - sliding window, rolling window, moving window
  - gap, embargo, purged, purge, buffer
  - time series, temporal, chronological, timeseries, time-ordered
  - spatial, geographic, geospatial, geographical, GIS, geo
  - out-of-fold, OOF, cross_val_predict
  - bootstrap, bootstrapping
  - permutation test, randomization test, y-scrambling, y-randomization, permutation_test_score
  - Nadeau–Bengio correction, corrected t-test, corrected resampled t-test
  - Bonferroni correction, multiple comparisons, multiple testing, Holm
  # What goes wrong
  - leakage, leak, leaky, data snooping, snooping, peeking, double dipping, information leak
  - look-ahead bias, lookahead, future leakage, temporal leakage
  - winner’s curse, p-hacking, cherry-picking, data dredging, optimization bias
  - overfitting, overfit, overtraining, memorize
  - underfitting, underfit
  - inflated, optimistic, overoptimistic, overestimate, too high, biased upward
  - pessimistic, underestimate, too low
  - suspicious, too good, unrealistic, implausible, unbelievable
  - perfect, flawless, 100%, 99%
  - noise, randomness, variability, fluctuation
  - vary, fluctuate, jump, swing, unstable, inconsistent
  - luck, chance, fluke, coincidence
  - duplicate, copy, dupe, deduplication, identical rows
  - dataset shift, drift, domain shift, out-of-distribution, OOD, distribution change
  - bad, badly, poor, terrible, awful
  - worse, drop, degrade, deteriorate, decline
  # Data
  - observation, row, record, data point, sample
  - feature, column, variable, attribute, covariate, input
  - label, outcome, ground truth, response variable, dependent variable
  - patient, subject, participant, person, user, customer
  - hospital, clinic, site
  - image, photo, picture, scan
  - class imbalance, imbalanced, unbalanced, skewed classes, rare class, minority class, rare event
  - missing values, imputation, impute, imputer, SimpleImputer, missing data, fillna
  - scaling, normalization, normalize, standardization, standardize, scaler, StandardScaler, MinMaxScaler, z-score
  - preprocessing, data preparation, transformation
  - feature selection, variable selection, SelectKBest, RFE, feature screening
  - PCA, principal components, dimensionality reduction, SVD
  - target encoding, mean encoding, TargetEncoder
  - one-hot, OneHotEncoder, dummy variables, get_dummies
  - oversampling, RandomOverSampler, upsample
  - undersampling, downsampling, RandomUnderSampler, downsample
  - balance the classes, rebalance, class weights, class_weight, scale_pos_weight
  - SMOTE, ADASYN, imblearn, imbalanced-learn
  - outlier, anomaly, extreme value
  - small, tiny, little, few
  - large, big, huge
  # Models and their use
  - model, classifier, algorithm, estimator
  - tuning, hyperparameter optimization, hyperparameter search, HPO, model selection, Optuna, Hyperopt, Bayesian optimization
  - grid search, GridSearchCV, gridsearch
  - random search, RandomizedSearchCV
  - hyperparameter, hyperparam, setting, configuration
  - boosting, XGBoost, LightGBM, CatBoost, GBM
  - neural network, deep learning, neural net, CNN, LSTM, PyTorch, Keras, TensorFlow
  - nearest neighbors, kNN
  - stacking, blending, meta-model
  - scikit-learn, sklearn
  - deploy, production, ship, prod, go live, real world
  - refit, retrain
  - choose, pick, select, decide
  - compare, versus, vs
  - trust, believe, rely
  - check, verify, detect, spot
  - report, paper, thesis, publication, write-up, dissertation
  - slow, expensive, too long, time-consuming, forever
  - misleading, deceptive, lie, fool
  - improvement, gain, lead, advantage
  - beat, outperform, better than
  - kind, type, variant
  - reliable, trustworthy, dependable
  - properly, correctly, honestly
  - whole dataset, all the data, entire dataset, full dataset, all data
  - mistake, pitfall, trap, gotcha
  - by hand, from scratch, manually, implement
  - language model, LLM, GPT, ChatGPT, chatbot, generative AI
  - leaderboard, Kaggle, competition, LB
  # Measures
  - estimate, score, result, performance
  - average precision, PR AUC, AUPRC, precision-recall curve
  - recall, TPR, hit rate
  - false positive, false alarm, FP
  - false negative, FN
  - root mean squared error, MSE, mean squared error
  - log loss, logloss, negative log-likelihood
  - calibration, calibrated, reliability diagram, Platt scaling, isotonic regression
  - threshold, cut-off, operating point
  - standard deviation, std, stdev
  - standard error, SEM
  - confidence interval, error bars, margin of error, uncertainty
  - mean, average
  - baseline, DummyClassifier, DummyRegressor, null model
  - multiclass, multi-class, several classes
  - subgroup, segment, fairness, demographic, cohort
  - feature importance, variable importance, SHAP, explainability, interpretability
  # The book
  - task, exercise, homework, assignment, practice problem
  - checklist, cheat sheet, cheatsheet, quick reference
  - instructor, teacher, lecturer, professor
  - notebook, Jupyter, ipynb, Colab

worries:
  chapters/00-data-and-model.html:
    - Where do I start with evaluating a model?
    - How do I know whether my model will work on new data?
  chapters/00-data-and-model.html#two-hundred-observations:
    - What are features, labels and observations?
    - Why use synthetic data and not real data?
  chapters/00-data-and-model.html#what-we-want-to-know:
    - What is a baseline, and why do I need one?
    - Is my accuracy good or bad? What do I compare it with?
    - What does generalization mean?
    - My model is no better than always predicting the majority class
    - How is accuracy calculated?
    - What is DummyClassifier for?
    - How to know if a score is decent?
    - Sanity check against a dumb constant guess
    - What counts as a good score?
    - What does true performance on unseen data mean?
  chapters/00-data-and-model.html#the-model-and-its-pipeline:
    - What is a pipeline, and how do I build one?
    - Why does logistic regression need scaled features?
  chapters/00-data-and-model.html#an-exam-with-familiar-questions:
    - Why can't I test on the data that I trained on?
    - 100% accuracy on the training data, but poor on the test data
    - How do I tell whether my model is overfitting?
    - The training score is much higher than the validation score
    - My decision tree just memorizes the answers
    - Why hold out data at all?
    - Train accuracy great, test accuracy terrible
    - Big gap between train and validation
    - Why is the training error too optimistic?
    - What is overfitting, and what are its signs?
    - Much worse on the test set than on the training set
  chapters/00-data-and-model.html#data-three-parts:
    - What is the difference between a validation set and a test set?
    - How do I split data into train, validation and test?
    - What proportion should I hold out, 80/20 or 70/30?
    - Why three sets and not two?
    - Is a single train/test split enough, or do I need cross-validation?
    - What is the validation set for?
    - How much data to leave for testing?
    - How does train_test_split work, and what test_size do I set?
    - Why not choose the model on the test set?
    - Validation and testing, are they the same?
  chapters/00-data-and-model.html#why-scaling-goes-in-the-pipeline:
    - Should I scale before or after splitting?
    - Do I fit the scaler on the whole dataset or on the training data only?
    - How do I normalize the test set?
    - Why put preprocessing in a pipeline?
    - Do I call fit_transform or transform on the test data?
    - Right order of scaling and splitting

  chapters/01-kfold-by-hand.html:
    - What is cross-validation, and why do I need it?
    - An introduction to K-Fold for a beginner
  chapters/01-kfold-by-hand.html#every-part-in-turn:
    - How does K-fold cross-validation work?
    - Cross-validation explained in simple words
    - What is a fold?
    - Why is cross-validation better than one holdout split?
    - Is a new model trained on each fold?
    - The basic idea behind k folds
    - Why bother with CV at all?
  chapters/01-kfold-by-hand.html#making-the-folds:
    - How do I implement K-Fold from scratch in NumPy?
    - What if the number of rows does not divide evenly by K?
  chapters/01-kfold-by-hand.html#checking-our-splits-against-kfold:
    - What does KFold.split return?
    - Why do my folds have different sizes?
    - How do I get the indices of each fold?
  chapters/01-kfold-by-hand.html#now-for-the-estimate:
    - What does cross_val_score do under the hood?
    - How do I write the cross-validation loop myself?
    - Why clone or reset the model for each fold?
    - How do I run cross-validation in scikit-learn?
    - Minimal code example with cross_val_score
  chapters/01-kfold-by-hand.html#what-the-five-numbers-say:
    - Why do my scores vary so much from fold to fold?
    - One fold is much worse than the others
    - How do I interpret the fold scores?
    - Should I report the best fold or the mean?
    - Does cross_val_score give me a trained model?
    - Folds disagree wildly
    - What to do with the five numbers?
    - Does cross-validation improve the model or only evaluate it?
    - Is it normal that the fold scores differ?
  chapters/01-kfold-by-hand.html#several-metrics-in-one-run:
    - How do I compute several metrics at once?
    - What is the difference between cross_validate and cross_val_score?
    - How do I get the training scores and the fitted models of each fold?
    - Can cross-validation detect overfitting?
  chapters/01-kfold-by-hand.html#pastka-vporiadkovanykh-danykh:
    - Cross-validation gives zero accuracy
    - My data is sorted by class
    - Do I need shuffle=True in KFold?
    - Why set random_state when shuffling?
    - The cross-validation score is far worse than with train_test_split
    - Ordered labels break KFold
    - Does cross_val_score shuffle by default?
    - What does cv=5 do to sorted rows?

  chapters/02-noise.html:
    - How noisy is a cross-validation score?
    - How far can I trust my estimate?
  chapters/02-noise.html#what-to-expect-from-a-mean:
    - Why does averaging the folds reduce the noise?
  chapters/02-noise.html#first-experiment-shuffling-the-same-table:
    - My score changes every time I change the random seed
    - I get a different result on every run
    - Accuracy jumps with the random_state of the split
    - Is K-Fold more stable than a single holdout split?
    - Rerun the split and the numbers move
    - Lucky or unlucky split
    - Another seed gives another accuracy, which do I believe?
    - How much does the split affect the result?
  chapters/02-noise.html#second-experiment-a-new-sample-every-time:
    - How much would the score change with another sample?
    - How far is my estimate from the true accuracy?
    - The score is stable across seeds, so is it precise?
    - Why does averaging five folds not cut the noise as theory says?
    - Where does the variance of the estimate come from?
  chapters/02-noise.html#noise-three-spreads:
    - What does the standard deviation across folds tell me?
    - What should I put after plus or minus?
    - Is the std of the fold scores the error of the mean?
    - Which spread do I show as error bars?
    - Large std across folds, is that bad?
  chapters/02-noise.html#chym-nebezpechna-khybna-mirka:
    - Is a one or two percent improvement real or just noise?
    - How big must a difference between models be to matter?
    - My colleague's model scores slightly higher than mine
    - Tiny gain, does it mean anything?
    - Half a point better than before
  chapters/02-noise.html#how-much-data-you-need:
    - How many samples do I need for a reliable estimate?
    - Is my dataset too small to evaluate a model?
    - How big should the test set be?
    - What is the margin of error of accuracy on a hundred examples?
    - How many decimal places should I report?
    - Only 50 or 100 rows, is that enough?
    - Minimum sample size
    - Formula for the standard error of accuracy
    - How do I calculate the standard error of my score?
    - How precise is an estimate from a small sample?

  chapters/03-stratification.html:
    - How do I cross-validate with imbalanced classes?
    - What is stratification for?
  chapters/03-stratification.html#a-rare-class:
    - Accuracy is high, but the model never finds the rare class
    - Why is accuracy misleading on imbalanced data?
    - Only 1% of my examples are positive, as in fraud detection
    - The model always predicts the majority class
    - What are recall and ROC AUC?
    - Accuracy paradox, 95% and useless
    - Model says no to everything
    - I have very few positive cases
    - 99% accuracy but zero recall
  chapters/03-stratification.html#a-fold-with-no-one-to-find:
    - Some folds have no positive examples at all
    - When should I use StratifiedKFold and when KFold?
    - How do I keep the same class proportions in every fold?
    - The minority class is missing from a fold
    - Do I need to stratify?
    - Splitting when one class is rare
    - Preserve the class ratio in the split
    - How do I split an imbalanced dataset?
    - What does stratify=y do?
  chapters/03-stratification.html#what-happens-to-the-metric:
    - Why does cross_val_score return nan?
    - Only one class present in y_true, ROC AUC is not defined
    - UndefinedMetricWarning, recall or precision is ill-defined and set to zero
    - Recall is zero on one fold
    - Can I ignore the warning about zero_division?
    - nan among my fold scores
  chapters/03-stratification.html#pool-first-then-measure:
    - What does cross_val_predict do?
    - How do I get out-of-fold predictions?
    - How do I compute recall with very few positives?
    - How do I get one confusion matrix from all the folds?
  chapters/03-stratification.html#stratification-by-hand:
    - How does StratifiedKFold work inside?
    - How do I implement stratified folds myself?
    - The least populated class has fewer members than n_splits
    - Does stratification fix class imbalance?

  chapters/04-leakage.html:
    - My results are too good to be true
    - My model scores 0.99 and I do not believe it
    - Suspiciously high accuracy, what went wrong?
    - How do I find and avoid data leakage?
    - Great in validation, but fails in production
  chapters/04-leakage.html#who-has-seen-the-answers:
    - What is data leakage, in simple words?
    - Can I preprocess the whole dataset before cross-validation?
    - Should imputation of missing values come before or after the split?
    - Which steps must go inside the folds?
    - How does information from the test set get into training?
    - Kinds of leakage and where it comes from
    - The model is cheating somehow
    - Why must preprocessing be fitted on the training fold only?
    - Examples of data leakage
  chapters/04-leakage.html#an-experiment-on-pure-noise:
    - Can I select features before cross-validation?
    - I picked the best features on all the data, is that a problem?
    - High accuracy on random data or random labels
    - How do I test my code for a leak?
    - The score is too good to be true after feature selection
    - How do I put SelectKBest or RFE in a pipeline?
    - Filtering columns by correlation with the target first
    - How can a model score well on pure noise?
    - A sanity check for the whole procedure
  chapters/04-leakage.html#did-we-just-get-a-lucky-seed:
    - Will repeating with other seeds reveal or remove a leak?
    - The result is reproducible, so is it right?
  chapters/04-leakage.html#shcho-shyrsha-tablytsia-to-bilshe-zavyshchennia:
    - I have thousands of features and few samples
    - More columns than rows, as in gene expression data
    - How much does feature selection inflate the score in high dimensions?
  chapters/04-leakage.html#the-same-experiment-in-a-classic-textbook:
    - The wrong and the right way to do cross-validation, by Hastie and Tibshirani
  chapters/04-leakage.html#not-all-leaks-are-alike:
    - Should I oversample before or after the split?
    - Can I use SMOTE before cross-validation?
    - Does target encoding leak?
    - An almost perfect score after duplicating the minority class
    - How do I encode categories by the mean of the target safely?
    - Upsampled and then split
    - Resampling inside each fold
  chapters/04-leakage.html#when-a-step-does-not-read-the-labels:
    - Can I run PCA on all the data before cross-validation?
    - Is it leakage to scale or normalize before splitting?
    - Does unsupervised preprocessing leak?
    - Can I fit TF-IDF or imputation on the whole dataset?
    - How much harm does StandardScaler do outside the pipeline?
    - Are clustering, embeddings or a vocabulary safe to fit before the split?
  chapters/04-leakage.html#what-a-pipeline-will-not-catch:
    - I use a pipeline, can there still be leakage?
    - One feature gives away the answer
    - A column is filled in only after the outcome
    - Is it snooping to explore and plot all the data first?
    - My model scores 0.99 and seems too good to be true
    - What is target leakage?
    - Feature derived from the target
    - Unrealistically good metrics, where to look
  chapters/04-leakage.html#real-data-a-column-that-is-known-too-late:
    - A feature will not be available at prediction time
    - How do I spot a leaky column?
    - A nearly perfect AUC that collapses in production
    - The best feature is only known after the fact
    - Using information from after the event

  chapters/05-groups.html:
    - How do I split data with several rows per patient, user or customer?
    - My observations are not independent
  chapters/05-groups.html#many-rows-few-people:
    - The same patient appears in both train and test
    - I have repeated measurements of each subject
    - Several images, frames or recordings come from one person
    - When do I need GroupKFold?
    - How do I keep all the records of one customer in one fold?
    - Multiple visits per person
    - Split by user ID
    - The model recognizes the person and not the disease
    - Rows from the same school, device, store or session are related
    - What is group leakage?
    - Photos of one person land on both sides of the split
  chapters/05-groups.html#three-estimates-for-one-model:
    - Why is my score much lower with GroupKFold than with KFold?
    - The model works on known users but fails on new ones
    - Accuracy dropped when I split by patient
  chapters/05-groups.html#how-reliable-are-these-numbers:
    - Is my sample size the number of rows or of people?
    - Is GroupKFold too pessimistic?
    - Should I collect more patients or more records per patient?
  chapters/05-groups.html#the-inflation-depends-on-the-model:
    - Can ignoring groups make me pick the wrong model?
    - Which models suffer most from group leakage?
  chapters/05-groups.html#group-folds-by-hand:
    - How does GroupKFold assign groups to folds?
    - My groups have very different sizes
    - How do I write a group split myself?
  chapters/05-groups.html#when-few-patients-are-sick:
    - How do I stratify and keep groups together at the same time?
    - I have both groups and imbalanced classes
    - When do I need StratifiedGroupKFold?
  chapters/05-groups.html#groups-alone-is-not-enough:
    - I passed groups to cross_val_score, but nothing changed
    - Warning that the groups parameter is ignored
    - How do I pass groups correctly?
  chapters/05-groups.html#real-data-a-new-country:
    - What should I group by, the patient or the hospital?
    - Will the model work at a new site or in a new country?
    - When do I leave one group out, with LeaveOneGroupOut?
    - How do I validate on panel data?
    - Choosing the grouping variable
    - Multi-center study, hold out a whole site

  chapters/06-grid-search.html:
    - How do I tune hyperparameters with cross-validation?
    - How do I find the best parameters for my model?
  chapters/06-grid-search.html#what-a-model-cannot-learn-by-itself:
    - What is the difference between a parameter and a hyperparameter?
    - How does grid search work?
    - How do I choose the regularization strength C or the tree depth?
    - Why not tune on the training score?
    - Picking model settings properly
  chapters/06-grid-search.html#seven-candidates:
    - How do I use GridSearchCV with a pipeline?
    - How do I read cv_results_?
    - Which values should go in the parameter grid?
    - Does GridSearchCV refit best_estimator_ on all the data?
    - How do I get best_params_?
    - How do I name the parameters of a pipeline step in param_grid?
    - What are mean_test_score and rank_test_score?
  chapters/06-grid-search.html#the-validation-curve:
    - How do I plot the score against a hyperparameter?
    - How do I see underfitting and overfitting on a plot?
    - The best value is at the edge of the grid
  chapters/06-grid-search.html#the-main-caveat-up-front:
    - The top candidates have almost the same score, which do I pick?
    - Are the best parameters really better than the runner-up?
    - Should I take the simpler model, by the one standard error rule?
    - The best hyperparameters change from run to run
    - Tuning barely changed anything
    - Is the grid search winner meaningful?
  chapters/06-grid-search.html#why-the-strongest-penalty-fell-behind:
    - Why does strong regularization score so badly?
    - Should I stratify even with balanced classes?
  chapters/06-grid-search.html#chy-mozhna-viryty-otsintsi-peremozhtsia:
    - Can I report best_score_ as my model's performance?
    - Why is the best score of a grid search too optimistic?
    - What is the winner's curse?
    - I tried many models and kept the best
    - Can I overfit the validation set by tuning?
    - Is it cheating to pick the best random seed?
    - The tuned score did not hold up on fresh data
  chapters/06-grid-search.html#the-test-set:
    - Do I still need a test set if I use cross-validation?
    - How many times can I look at the test set?
    - The test score is lower than the grid search score
    - Can I tune hyperparameters on the test set?
    - Which number do I report after tuning?
    - Final holdout on top of CV
    - Already peeked at the test data
    - The test score is higher than the cross-validation score
    - The test and validation results disagree

  chapters/07-choosing-k.html:
    - How many folds should I use?
    - How do I choose K, 5 or 10?
  chapters/07-choosing-k.html#we-evaluate-one-model-and-deploy-another:
    - Why is cross-validation slightly pessimistic?
    - Are two or three folds too few?
    - What is leave-one-out?
    - The fold models train on less data than the final one
  chapters/07-choosing-k.html#bias-spread-and-cost:
    - Is 5-fold or 10-fold better?
    - How many folds should I use for a small or a large dataset?
    - Do more folds give a more accurate estimate?
    - What is the bias-variance trade-off in choosing K?
    - Cross-validation is too slow, can I use fewer folds?
    - Does leave-one-out have high variance?
    - Why ten folds is the usual default?
    - Optimal value of k
    - Training is expensive and I cannot afford many fits
    - What value of n_splits is best?
    - Is K-Fold worth its cost for deep learning or a million rows?
    - What is a good K?
  chapters/07-choosing-k.html#the-leave-one-out-trap:
    - When should I use leave-one-out?
    - Is LOOCV the best choice for a tiny dataset?
    - Leave-one-out scores below chance
    - How do I compute ROC AUC with leave-one-out?
    - What are the drawbacks of leave-one-out?
    - Pros and cons of LOO
    - Validating with twenty or thirty samples
    - Is leave-one-out better than K-Fold?
  chapters/07-choosing-k.html#what-repetitions-buy-you:
    - Is it worth repeating cross-validation?
    - How many repeats do I need in RepeatedKFold?
    - How do I make the score more stable and less dependent on the seed?
    - More folds or more repeats?
    - Run KFold many times with different shuffles
  chapters/07-choosing-k.html#what-cross-validation-actually-estimates:
    - Does cross-validation evaluate my particular model or the method?
    - Does the score apply to the final model trained on all the data?
    - What quantity does the CV number stand for?
  chapters/07-choosing-k.html#a-learning-curve-on-real-data:
    - Would more data improve my model?
    - Is it worth collecting more training data?
    - How do I plot and read a learning curve?
    - Why does scikit-learn return a negative MAE or MSE, as in neg_mean_squared_error?
    - Has my model plateaued, or label more examples?
    - Score with a minus sign

  chapters/08-time-series.html:
    - How do I cross-validate a time series?
    - How do I backtest a forecasting model?
  chapters/08-time-series.html#a-series-with-nothing-to-predict:
    - Can I shuffle time series data?
    - Why is ordinary K-Fold wrong for data ordered in time?
    - My stock price model looks great in validation but loses money
    - The model trains on the future and predicts the past
    - What is look-ahead bias?
    - Random split on dated rows
    - Trading strategy too profitable on history
    - The future leaks into training
    - Why must I keep the time order when validating?
    - Can I predict crypto or exchange rates this well?
  chapters/08-time-series.html#the-expanding-window:
    - How does TimeSeriesSplit work?
    - How do I split by date, training on the past and testing on the future?
    - What is walk-forward validation, or backtesting?
    - I have several rows for each date
    - Chronological split
    - Proper validation for forecasting
  chapters/08-time-series.html#the-gap:
    - Do I need a gap between train and test, and how large?
    - What are purging and embargo?
    - What is purged cross-validation?
    - The label becomes known only weeks later
    - My targets overlap in time
    - How many days to skip before the validation period?
    - Delayed outcomes such as churn or default in 90 days
    - What does the gap parameter of TimeSeriesSplit do?
    - How does the forecast horizon affect the split?
  chapters/08-time-series.html#when-there-really-is-a-pattern:
    - Should I use a sliding or an expanding window?
    - How long should the validation window be?
    - How do I validate a sales or demand forecast?
    - Should I drop old data when the trend changes?
    - How much history to train on?
    - Seasonality and the test period
  chapters/08-time-series.html#yesterdays-sales-as-a-feature:
    - Do lag features leak?
    - Does a rolling mean or moving average peek into the future?
    - How do I evaluate a forecast many steps ahead?
    - Good one day ahead, but bad a month ahead
    - How do I validate a recursive forecast?
    - Previous values as inputs
  chapters/08-time-series.html#real-data-the-temperature-an-hour-ahead-and-a-day-ahead:
    - What baseline should a forecast beat?
    - My forecast is no better than repeating the last value
    - What is a naive or persistence forecast?
    - My series has missing timestamps

  chapters/09-nested-cv.html:
    - What is nested cross-validation, and when do I need it?
    - How do I tune and evaluate on the same small dataset?
  chapters/09-nested-cv.html#tuning-is-part-of-training:
    - How do I get an unbiased estimate after hyperparameter tuning?
    - What do the inner and the outer loop do?
    - How do I put GridSearchCV inside cross_val_score?
    - I have too little data for a separate test set
    - How does nested CV work?
    - CV inside CV, why two loops?
    - Tune and get an honest score together
    - Why is ordinary cross-validation not enough when I tune?
    - The idea of nested cross-validation in plain words
  chapters/09-nested-cv.html#the-two-loops-by-hand:
    - How do I implement nested cross-validation from scratch?
    - Each outer fold picks different hyperparameters, is that normal?
  chapters/09-nested-cv.html#is-the-optimism-gone:
    - Why is the nested score lower than best_score_?
    - Does nested cross-validation remove the bias or improve the model?
    - Is nested CV worth it?
  chapters/09-nested-cv.html#the-cost-of-one-more-candidate:
    - Does a bigger grid mean more overfitting?
    - How does the optimism grow with the number of configurations tried?
    - I ran hundreds of Optuna trials, how inflated is the best?
  chapters/09-nested-cv.html#both-loops-need-the-groups:
    - How do I pass groups to the inner search in nested cross-validation?
    - How do I use GridSearchCV with GroupKFold?
    - Must the inner loop be split by patient too?
  chapters/09-nested-cv.html#which-model-to-deploy:
    - Which hyperparameters do I use for the final model after nested CV?
    - The outer folds chose different parameters, which do I keep?
    - Do I retrain on all the data at the end?
    - Nested cross-validation is too expensive, when can I skip it?
    - Nested CV gave five sets of parameters
    - How many fits does nested cross-validation take?
    - When is nesting unnecessary?

  chapters/10-comparing-models.html:
    - How do I compare two models?
    - Which of two algorithms is really better?
  chapters/10-comparing-models.html#compare-on-the-same-splits:
    - How do I compare two models fairly with cross-validation?
    - Must both models use the same folds?
    - Why look at paired differences?
    - Random forest against logistic regression, which wins?
    - Does one model beat the other?
  chapters/10-comparing-models.html#from-interval-to-test:
    - Is the difference between my models statistically significant?
    - What does a p-value mean?
    - Is model A really better than model B, or is it chance?
    - What is a null hypothesis?
  chapters/10-comparing-models.html#an-experiment-with-a-known-answer:
    - Can I run an ordinary paired t-test on the fold scores?
    - Why does the t-test find differences that are not there?
    - My p-value is suspiciously tiny
  chapters/10-comparing-models.html#the-spread-across-folds-is-not-the-standard-error:
    - Can I divide the std by the square root of the number of folds?
    - Why are fold scores not independent?
    - More repeats make any difference significant
    - The folds share training data, does it matter?
  chapters/10-comparing-models.html#the-nadeau-bengio-correction:
    - Which statistical test should I use on cross-validation results?
    - What is the corrected resampled t-test?
    - How do I test significance when the training sets overlap?
    - What can I use in place of the Wilcoxon or the 5x2cv test?
    - Proper p-value for CV scores
  chapters/10-comparing-models.html#on-real-data:
    - How do I get a confidence interval for the difference between two models?
    - How do I report a comparison of models?
  chapters/10-comparing-models.html#false-alarms-and-missed-differences:
    - The difference is not significant, so are the models equal?
    - How do I compare many models at once?
    - Do I need a correction for multiple comparisons?
    - Does my test have enough power?
    - p above 0.05, what to conclude?
    - Ranking ten algorithms
  chapters/10-comparing-models.html#is-the-model-better-than-guessing:
    - Is my model better than random chance?
    - Has the model learned anything at all?
    - How does a permutation test with shuffled labels work?
    - Accuracy is 60% on a small sample, is that luck?
    - Is there any signal in my data?
    - Barely above a coin flip
  chapters/10-comparing-models.html#summary:
    - What is the right procedure for comparing models, in short?

  chapters/11-your-data.html:
    - How do I apply all this to my own dataset?
  chapters/11-your-data.html#which-scheme-to-choose:
    - Which kind of cross-validation should I use for my data?
    - How do I choose a validation strategy?
    - KFold, StratifiedKFold, GroupKFold or TimeSeriesSplit?
    - I have both groups and time
    - Is there a flowchart for picking a splitter?
    - How do I split for regression, and can I stratify a continuous target?
    - Which split method suits my problem?
    - Overview of the types of cross-validation
    - I have my own table, what first?
    - How do I make validation resemble real use?
    - Patients are followed over time, how do I split?
  chapters/11-your-data.html#checking-the-splits:
    - How do I check that my splits are correct?
    - There are duplicate rows in train and test
    - How do I find near duplicates or hidden groups?
    - Is there a tool that detects leakage automatically?
    - Do my training and test sets overlap?
    - Repeated rows in the dataset
    - Audit my folds for problems
  chapters/11-your-data.html#koly-poriadok-riadkiv-shchos-znaie:
    - Should I shuffle my data before splitting?
    - The score differs with and without shuffling
    - Does the order of the rows matter?
    - When is shuffling harmful, and when is it needed?
  chapters/11-your-data.html#a-study-from-question-to-report:
    - A complete worked example of evaluating a regression model, step by step
  chapters/11-your-data.html#the-plan:
    - What should I decide before running experiments?
    - Can I choose the metric after seeing the results?
    - How do I write an evaluation protocol in advance?
  chapters/11-your-data.html#uncertainty:
    - Do the extra features really help?
  chapters/11-your-data.html#the-final-model-and-the-limits-of-our-conclusion:
    - Which limitations should I mention?
    - What does the average error hide?
  chapters/11-your-data.html#the-sentence-for-the-report:
    - How do I report cross-validation results in a paper or thesis?
    - What do I write in the methods section?
    - How do I present the result to a client or a manager?
    - A template for describing the validation
    - Wording for the results section
    - What numbers to include in an article?
  chapters/11-your-data.html#checklist:
    - What should I check before I publish or submit my results?
    - A list of common validation mistakes
    - What will a reviewer ask?
    - How do I review someone else's evaluation?
    - Best practices on one page
    - Did I forget anything?
    - Pitfalls to avoid

  chapters/12-metrics.html:
    - Which metric should I use?
  chapters/12-metrics.html#three-questions-about-the-same-predictions:
    - What is the difference between precision and recall?
    - Accuracy, F1 or AUC, which metric do I choose?
    - How do I read a confusion matrix?
    - What are false positives and false negatives?
    - What is the F1 score?
    - Which metric suits imbalanced classes?
    - Sensitivity and specificity
    - What to measure in place of accuracy?
    - What are TP, FP, FN and TN?
    - When does recall matter more than precision?
  chapters/12-metrics.html#metrics-ranking:
    - ROC AUC or PR AUC for a rare class?
    - AUC is high but precision is low
    - How do I read a ROC curve and a precision-recall curve?
    - Does average precision depend on prevalence?
    - Is AUC misleading under imbalance?
    - Meaning of the area under the curve
  chapters/12-metrics.html#metrics-pooling:
    - Should I average the metric over folds or compute it on all the predictions together?
    - Why do cross_val_score and cross_val_predict give different numbers?
    - Can I score the out-of-fold predictions?
  chapters/12-metrics.html#regression-on-small-folds:
    - Why is my R2 negative in cross-validation?
    - MAE, RMSE or R squared, which metric for regression?
    - R2 is undefined with leave-one-out
    - R squared below zero
    - Measuring error for a numeric target
  chapters/12-metrics.html#roc-auc-each-model-has-its-own-scale:
    - Should I pool or average ROC AUC across folds?
    - AUC on the pooled predictions is below 0.5
  chapters/12-metrics.html#a-rare-class-in-small-folds:
    - How do I average F1 across folds?
    - Each fold has only one or two positives
  chapters/12-metrics.html#metrics-calibration:
    - Can I trust predict_proba?
    - How do I check whether the probabilities are calibrated?
    - My model is overconfident
    - Log loss or Brier score?
    - How do I read a reliability diagram, or calibration curve?
    - Does a predicted 0.8 really mean 80 percent?
    - Which metric evaluates predicted probabilities?
    - A good AUC, but the risks are wrong
  chapters/12-metrics.html#metrics-resampling:
    - Should I balance the classes?
    - Oversampling, undersampling or class weights?
    - Does SMOTE or resampling really help with imbalanced data?
    - The probabilities are too high after class_weight balanced
    - How do I recalibrate the probabilities?
    - How to deal with class imbalance?
    - Is rebalancing harmful?
  chapters/12-metrics.html#metrics-flights:
    - An example of metrics for a rare event on real data
  chapters/12-metrics.html#balancing-the-whole-table:
    - Should the test set be balanced too?
    - Can I undersample the majority class before splitting?
    - Precision was great on balanced data and poor in real life

  chapters/13-hidden-choices.html:
    - I did no grid search, can my score still be inflated?
  chapters/13-hidden-choices.html#the-three-roles-of-a-row:
    - Can the same data serve both to choose and to measure?
    - What counts as tuning on the validation set?
  chapters/13-hidden-choices.html#hidden-stopping:
    - Can I use the validation fold for early stopping?
    - Is it leakage to pass the test set as eval_set in XGBoost or LightGBM?
    - Can I report the score of the best epoch of a neural network?
    - How do I choose the number of epochs or trees with cross-validation?
    - Picking the best checkpoint
    - When to stop boosting?
    - Do I need a separate set for early stopping?
  chapters/13-hidden-choices.html#who-holds-out-the-stopping-rows:
    - How do I do early stopping with groups?
    - Built-in early stopping never triggers
  chapters/13-hidden-choices.html#the-same-thing-with-real-weather:
    - How do I do early stopping on a time series?
  chapters/13-hidden-choices.html#hidden-threshold:
    - How do I choose the classification threshold?
    - Can I tune the cutoff on the test set?
    - Should I move the threshold away from 0.5?
    - On which data do I pick the threshold that maximizes F1?
    - Optimal probability cutoff
  chapters/13-hidden-choices.html#hidden-stacking:
    - How do I stack or blend models without leakage?
    - Why does the meta-model need out-of-fold predictions?
    - My stacked ensemble is worse than a single model
    - How do I cross-validate stacking?
    - Combining several models
  chapters/13-hidden-choices.html#hidden-inner:
    - The internal cv of an estimator ignores my groups
    - How do I pass groups to CalibratedClassifierCV, RFECV, LassoCV or StackingClassifier?
    - Do the built-in splits respect time order?
  chapters/13-hidden-choices.html#hidden-relatives:
    - Can I use SMOTE before cross-validation?
    - Should I augment images before or after the split?
    - Augmented copies end up in the test set
    - How do I apply SMOTE only to the training folds?
    - Can synthetic examples go in the validation set?
    - Flipped and rotated pictures in validation
  chapters/13-hidden-choices.html#hidden-windows:
    - How do I split a sensor signal that is cut into overlapping windows?
    - Very high accuracy on EEG, ECG or accelerometer segments
    - Chunks of one audio recording are in both train and test
  chapters/13-hidden-choices.html#hidden-leaderboard:
    - Why did I drop on the private leaderboard on Kaggle?
    - Should I trust my local CV or the public score?
    - Does a test set wear out if I reuse it many times?
    - What causes a shake-up in a competition?
    - Overfitting to the public board
    - Many submissions
    - I keep checking the same holdout after every change

  chapters/14-uncertainty.html:
    - How do I put error bars on my metric?
    - How uncertain is my result?
  chapters/14-uncertainty.html#sure-wilson:
    - How do I compute a confidence interval for accuracy on a test set?
    - My test set is small, how reliable is the score?
    - The model made no mistakes on thirty examples
    - A binomial interval for a proportion, such as sensitivity
    - How sure is 90% on 200 test cases?
    - How do I build an interval for accuracy, precision or recall?
  chapters/14-uncertainty.html#two-intervals-take-the-exam:
    - Wald or Wilson, which interval is better?
    - How many test examples do I need for a given margin of error?
    - The interval goes above 100%
  chapters/14-uncertainty.html#sure-two-models:
    - How do I compare two classifiers on the same test set?
    - When do I use McNemar's test?
    - The confidence intervals overlap, so is there no difference?
    - Is the new model significantly better than the old one?
    - Paired test for two trained models on a holdout
  chapters/14-uncertainty.html#sure-bootstrap:
    - How do I get a confidence interval for AUC, F1 or any other metric?
    - How does bootstrapping work?
    - How many bootstrap resamples do I need?
    - How do I test the difference in AUC between two models?
    - Resampling the test predictions for a range
  chapters/14-uncertainty.html#the-bootstrap-takes-the-exam:
    - When does the bootstrap fail?
    - Can I trust an interval for RMSE with outliers?
  chapters/14-uncertainty.html#sure-few-positives:
    - How do I build an interval with only ten positive cases in the test set?
  chapters/14-uncertainty.html#sure-groups:
    - How do I bootstrap grouped or clustered data?
    - My interval is too narrow because the rows are correlated
    - Do I resample rows or patients?
    - A confidence interval with several records per person
  chapters/14-uncertainty.html#sure-topics:
    - How do I compare two models when there are only a few groups?
  chapters/14-uncertainty.html#when-the-days-are-consecutive:
    - How do I get a confidence interval for a time series error?
    - How do I compare two forecasts with autocorrelated errors?
    - Do I need a block bootstrap?
  chapters/14-uncertainty.html#sure-after-cv:
    - How do I get a confidence interval from cross-validation scores?
    - Is it right to report the mean plus or minus the std of the folds?
    - Error bars for a cross-validated score
    - 95% CI from k folds
  chapters/14-uncertainty.html#sure-cv-two-models:
    - When is the corrected t-test unreliable?
  chapters/14-uncertainty.html#sure-evaluate:
    - What is the easiest way to get an interval?
    - Why does evaluate give no interval?
  chapters/14-uncertainty.html#summary:
    - Which interval or statistical test should I use in my case?
  chapters/14-uncertainty.html#sure-out-of-bag:
    - Can the OOB score of a random forest replace cross-validation?
    - What is the .632 bootstrap?
    - Bootstrap or cross-validation, which is better?
  chapters/14-uncertainty.html#sure-shuffle-split:
    - What is the difference between ShuffleSplit and KFold?
    - What is Monte Carlo cross-validation, or repeated random splitting?
    - My dataset is huge, how do I validate cheaply?

  chapters/15-space-and-shift.html:
    - How do I validate on geographic data?
    - Will the model work somewhere else?
  chapters/15-space-and-shift.html#hints-from-the-neighbors:
    - How do I cross-validate spatial data with coordinates?
    - Nearby points are similar and end up in both train and test
    - Is a random split wrong for maps, satellite images or soil samples?
    - Neighboring plots or locations inflate the score
    - GPS data
    - What is spatial autocorrelation, and how does it inflate the score?
  chapters/15-space-and-shift.html#blocks-of-different-sizes:
    - How do I make spatial blocks from latitude and longitude?
    - The error grows with the size of the blocks
  chapters/15-space-and-shift.html#which-number-is-right:
    - What block size should I choose?
    - Random or spatial cross-validation, which do I believe?
    - How well will the model predict in a new region?
  chapters/15-space-and-shift.html#when-the-deployment-data-is-different:
    - Why is the model worse in production than in cross-validation?
    - The new data has a different distribution from the training data
    - What is the difference between covariate shift and concept drift?
    - Performance degrades over time after deployment
    - The model fails at another hospital
    - Worked offline, broke after launch
    - Customers changed since training
    - What are the kinds of dataset shift?
    - Trained in one city, used in another
    - The model does badly on new data
  chapters/15-space-and-shift.html#can-you-tell-the-rows-apart:
    - How do I detect data drift without labels?
    - How do I check whether train and test come from the same distribution?
    - What is adversarial validation?
    - How do I monitor whether the incoming data has changed?
    - Is the test data different from train?
  chapters/15-space-and-shift.html#correcting-with-weights:
    - How do I correct an estimate for covariate shift?
    - Can I estimate performance on new data that has no labels?
    - How do I reweight a sample that is not representative?
    - The class proportions are different in production
  chapters/15-space-and-shift.html#back-to-the-airports:
    - When does importance weighting fail?
    - The new data lies outside the range of the training data

  chapters/16-case-study.html:
    - An end-to-end project on real data
    - A full case study from a raw CSV to the report
  chapters/16-case-study.html#the-plan:
    - How do I turn a business question into a metric?
    - What is precision at k, for a top list?
  chapters/16-case-study.html#types:
    - How do I inspect a raw CSV file?
    - Numbers were read as text
    - Is it safe to drop rows with dropna?
  chapters/16-case-study.html#missing-values-and-errors:
    - How do I handle missing values and outliers?
    - What data cleaning is allowed before the split?
    - When do I impute with the median or the mean?
    - Messy data with blanks and NaNs
  chapters/16-case-study.html#what-weather-data-do-we-have-in-the-evening:
    - How do I join another table without leaking the future?
  chapters/16-case-study.html#a-pipeline-for-different-kinds-of-columns:
    - How do I preprocess categorical and numeric columns in one pipeline?
    - Where do one-hot encoding and imputation go?
    - How do I use ColumnTransformer with cross-validation?
    - A category in the test fold was not seen in training
    - Encoding text categories
  chapters/16-case-study.html#try-skhemy-try-obitsianky:
    - A random split and a split by time give very different scores
  chapters/16-case-study.html#random-search:
    - Random search or grid search?
    - Grid search takes too long with many hyperparameters
    - How do I use RandomizedSearchCV?
    - How do I tune gradient boosting?
    - Speeding up hyperparameter search
    - Too many combinations to try
  chapters/16-case-study.html#unsealing-the-future:
    - Can I change the model after seeing the test result?
    - How do I run a final out-of-time test?
  chapters/16-case-study.html#khto-dotrymav-obitsianky:
    - Which validation scheme came closest to real future performance?
  chapters/16-case-study.html#did-we-need-boosting:
    - Is a complex model better than a simple rule or heuristic?
    - Do I need machine learning at all?
  chapters/16-case-study.html#the-report:
    - How do I report a negative result?
    - An example of a final report for a client

  chapters/17-decisions.html:
    - How do I turn a score into a business decision?
  chapters/17-decisions.html#decisions-classes:
    - Macro, micro or weighted F1?
    - Which metric do I use for multiclass classification?
    - How do I read a confusion matrix with several classes?
    - Averaging metrics over three or more classes
  chapters/17-decisions.html#two-traps:
    - Scoring with f1 fails or gives nan on a multiclass target
    - Grid search gives nan for every candidate
    - Macro F1 when a class is missing from a fold
  chapters/17-decisions.html#decisions-costs:
    - A false negative costs more than a false positive
    - How do I set the threshold from the costs of errors?
    - Does the model save money or bring a profit?
    - What are net benefit and a decision curve?
    - Missing a sick patient is worse than a false alarm
    - Cost-sensitive evaluation, unequal errors
    - Is the model worth using in dollars?
    - Errors have different costs, how do I account for that?
  chapters/17-decisions.html#when-the-formula-fails:
    - How do I write a custom metric with make_scorer?
    - How do I tune the threshold on cost when the probabilities are not calibrated?
  chapters/17-decisions.html#decisions-weights:
    - How do I pass sample_weight to cross-validation?
    - Do weights apply to the metric or only to training?
    - Some rows are more important than others
    - How do I use survey weights?
  chapters/17-decisions.html#decisions-subgroups:
    - Is my model fair?
    - The model performs worse for women, older people or some other segment
    - How do I evaluate by subgroup or slice?
    - Is the worst subgroup really worse, or just unlucky?
    - How do I check for bias and discrimination?
    - Good on average, bad for some people
    - Metrics by gender, age or region

  chapters/18-after-validation.html:
    - What do I do after cross-validation?
  chapters/18-after-validation.html#after-ship:
    - Which of the K models do I deploy after cross-validation?
    - Should I retrain the final model on all the data?
    - Can I just keep the model from the best fold?
    - Should I average the fold models or refit?
    - CV is done, which model do I save?
    - Train on everything before release
    - Is an ensemble of the fold models better than one model?
    - How do I predict on new data after cross-validation?
  chapters/18-after-validation.html#after-seeds:
    - My neural network gives different results each time I train it
    - How many training seeds should I run?
    - Is the improvement just a lucky seed?
    - How do I make the results reproducible?
    - Variance from random initialization
  chapters/18-after-validation.html#after-importance:
    - Which features matter most to my model?
    - Can I trust feature_importances_ of a random forest?
    - Do I compute permutation importance on the training or the test data?
    - An ID column comes out as an important feature
    - How do I explain or interpret the model, as SHAP does?
    - What drives the predictions?
  chapters/18-after-validation.html#what-importance-does-not-say:
    - Does an important feature cause the outcome?
    - What happens to the importance of correlated features?
  chapters/18-after-validation.html#will-the-top-five-repeat:
    - The ranking of features changes between folds or runs
    - How stable is the list of top features?
    - Can I drop the unimportant features?
  chapters/18-after-validation.html#after-intervals:
    - How do I get an interval for a single prediction?
    - What is conformal prediction?
    - What is the difference between a prediction interval and a confidence interval?
    - How do I give a range and not a point forecast?
    - How uncertain is an individual prediction?
    - Upper and lower bound for each forecast
  chapters/18-after-validation.html#where-to-get-the-errors:
    - Which residuals should calibrate a conformal interval?
    - My prediction intervals are too narrow and cover less than promised
  chapters/18-after-validation.html#nine-out-of-ten-but-not-for-everyone:
    - Does conformal coverage hold for every subgroup?
  chapters/18-after-validation.html#an-interval-ages:
    - Do prediction intervals stay valid over time?
    - How often should I retrain or recalibrate?

  chapters/19-language-models.html:
    - How do I evaluate an LLM, a chatbot or a RAG system?
  chapters/19-language-models.html#language-sample:
    - Is one LLM really better than another on a benchmark?
    - How many questions does my eval set need?
    - How do I put error bars on a benchmark score?
    - How do I compare two chatbots?
    - Measuring the quality of generated answers
    - Two points ahead on MMLU
  chapters/19-language-models.html#language-repeats:
    - The LLM gives a different answer each time
    - Should I run each question several times at nonzero temperature?
  chapters/19-language-models.html#language-prompts:
    - I tried many prompts and picked the best, is the gain real?
    - Can prompt engineering overfit my eval set?
    - Do I need held-out questions to tune a prompt?
    - Comparing prompt variants
  chapters/19-language-models.html#language-judge:
    - Can I trust an LLM as a judge?
    - Can GPT grade the answers of another model?
    - The judge prefers longer answers
    - How do I check and correct a judge with human labels?
    - One AI grading another
    - Automatic grader is biased
    - How well does the judge agree with people?
  chapters/19-language-models.html#language-audit-alone:
    - Is human evaluation alone better than an automatic judge?
    - How many answers should people check by hand?
  chapters/19-language-models.html#language-contamination:
    - Was the benchmark in the model's training data?
    - How do I detect test set contamination?
    - How do I find paraphrased or duplicate texts between fine-tuning and test data?
    - The LLM has memorized the test questions
    - The model saw the test during pretraining
  chapters/19-language-models.html#language-verdict:
    - Should we switch to the new language model?

  chapters/bibliography.html:
    - References, sources and papers to cite

  chapters/closing.html:
    - What should I read next?
    - The main lessons of the book

  chapters/rules.html:
    - A cheat sheet
    - All the rules on one page, to review before an exam
  chapters/rules.html#too-good:
    - My score is too good to be true, what do I check?
    - The score is nearly perfect and I do not believe it
  chapters/rules.html#which-is-better:
    - Which model is better?
    - A quick way to decide between two models
  chapters/evaluate.html:
    - Is there one function that evaluates my model properly?
    - Ready-made code that I can copy
    - I have a table and want a quick, honest evaluation
  chapters/evaluate.html#evaluate-install:
    - How do I install cvutils with pip?
    - ModuleNotFoundError, no module named cvutils
  chapters/evaluate.html#evaluate-groups:
    - A code template for grouped data
  chapters/evaluate.html#evaluate-time:
    - A code template for time series, several series or delayed labels
  chapters/evaluate.html#evaluate-answers:
    - A code template for comparing two LLMs

  chapters/glossary.html:
    - Definitions of terms

  chapters/preface.html#who-this-book-is-for:
    - What are the prerequisites?
    - How much math and Python do I need to know?
  chapters/preface.html#how-to-read-it:
    - In what order should I read, and which chapters can I skip?
  chapters/preface.html#the-website-the-pdf-and-the-notebooks:
    - How do I download the PDF or the notebooks?
    - How do I run the code in Jupyter or Colab?

  chapters/primer.html:
    - What statistics do I need to know?
    - A refresher on basic statistics
  chapters/primer.html#primer-standard-error:
    - What is the difference between standard deviation and standard error?
    - What is a standard error, in simple words?
    - Why divide by the square root of n?
    - What does the number after plus or minus mean?
  chapters/primer.html#primer-correlation:
    - Why does averaging correlated measurements help less?
    - What does it mean that measurements are independent?
  chapters/primer.html#primer-interval:
    - What does a 95% confidence interval mean?
    - Where does 1.96 come from?
    - How do I interpret a confidence interval?
    - When do I use Student's t and not the normal distribution?

  chapters/tasks.html:
    - Where are the exercises?
    - Practice problems with solutions
    - Homework to test myself
  chapters/tasks.html#task-sliding-window:
    - How do I write a sliding window split?
  chapters/tasks.html#task-simplest-winner:
    - How do I implement the one standard error rule?

  chapters/teaching.html:
    - I am a teacher and want to use this in my course
    - A syllabus or lesson plan for a semester
  chapters/teaching.html#three-plans:
    - How many weeks and lectures does the course take?
    - A syllabus for a short unit or a semester
    - Lesson plans for teaching a course
  chapters/teaching.html#making-a-book-of-your-own:
    - How do I keep only some chapters for my students?
  chapters/teaching.html#holding-back-the-solutions:
    - How do I hide the solutions from students?
  chapters/teaching.html#grading-the-homework:
    - How do I grade students' notebooks automatically?
  chapters/teaching.html#uziaty-rysunky-dlia-lektsii:
    - Are there lecture slides or a quiz for Moodle?
