"""What someone would write instead of `knn-desktop evaluate FILE --k 5 --scale minmax`."""

import sys

import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

path = sys.argv[1]
if path.endswith(".csv"):
    rows = pd.read_csv(path, dtype="float32")
    labels = rows.pop("label")
else:
    rows = pd.read_csv(path, sep="\t", header=None)
    labels = rows.pop(rows.columns[-1])
model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(5, n_jobs=-1))
folds = StratifiedKFold(10, shuffle=True, random_state=0)
print((cross_val_predict(model, rows.to_numpy(), labels, cv=folds) != labels).sum())
