"""One answered query of a table, with all that its views need."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knn_desktop.core.arrays import Floats
from knn_desktop.core.classifier import Answer
from knn_desktop.core.working import Working, work_out
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Model


@dataclass(frozen=True, eq=False)
class Verdict:
    data: TableData
    model: Model
    query: Floats
    answer: Answer
    working: Working
    remarks: Sequence[str]
    outside: Sequence[int]  # the columns whose value is out of range
    context: str = ""

    @staticmethod
    def of(model: Model, query: Floats, context: str = "") -> "Verdict":
        classifier = model.classifier
        assert isinstance(model.data, TableData)
        assert classifier.scaling is not None
        answer = classifier.answer(query)
        return Verdict(
            data=model.data,
            model=model,
            query=query,
            answer=answer,
            working=work_out(classifier, query, answer),
            remarks=model.remarks(query[None], answer.distances).get(0, []),
            outside=np.flatnonzero(classifier.scaling.outside(query)).tolist(),
            context=context,
        )
