"""What someone would write instead of `knn-desktop evaluate Skin_NonSkin.txt --k 5`."""

import sys

import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

rows = pd.read_csv(sys.argv[1], sep="\t", header=None).to_numpy()
model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(5, n_jobs=-1))
folds = StratifiedKFold(10, shuffle=True, random_state=0)
print((cross_val_predict(model, rows[:, :-1], rows[:, -1], cv=folds) != rows[:, -1]).sum())
