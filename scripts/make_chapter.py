"""Saves the steps of Help → Follow the chapter, as a teacher would save a lesson's.

The files name the program's own sets instead of holding copies. The Chinese is model-translated.
"""

import shutil
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from knn_desktop.core import brush
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.settings import BOOK_K, Metric, Scale, Settings, image_defaults
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.digits_state import BOOK, DigitsState
from knn_desktop.workspace.state import DatingState, TableState
from knn_desktop.workspace.your_data import PREDICT

FOLDER = Path(__file__).resolve().parents[1] / "resources" / "chapter"


def digits(path, width, **fields):
    drawing = pack(brush.trail(np.array(path, float), width)).tobytes()
    return DigitsState(
        sets=(BOOK,), settings=image_defaults(Metric.PIXELS), drawing=drawing, **fields
    )


THREE = [(9, 5), (15, 3), (22, 5), (22, 11), (15, 15), (23, 18), (24, 25), (17, 29), (9, 27)]
SMALL_THREE = [(18 + 0.45 * x, 17 + 0.45 * y) for x, y in THREE]
STEPS = {
    "four-points": (
        TableState(
            source=Source("four-points"),
            row=None,
            query={"x": 0.0, "y": 0.0},
            view={"page": PREDICT, "evidence": 1},
        ),
        "Four points and their distances\n"
        "Two points are of class A and two of class B. To classify the point (0, 0), measure how "
        "far it is from each, sort, and let the nearest three vote. That is the whole method. "
        "Change x or y and watch the working follow.",
        "四个点和它们的距离\n"
        "两个点属于 A 类，两个点属于 B 类。要给点 (0, 0) 分类，先算出它到每个点的距离，排好序，"
        "再让最近的三个点投票。方法就这么简单。改一改 x 或 y，看看计算过程怎样变化。",
    ),
    "scatter": (
        DatingState(),
        "Look at the data first\n"
        "Each mark is one of 1,000 people, coloured by how much they were liked. By miles and "
        "games the three classes lie apart, so near neighbours mostly agree. Put ice cream on an "
        "axis, and see how little it tells.",
        "先看看数据\n"
        "图上共有 1,000 人，每个标记是一个人，颜色表示受喜欢的程度。按里程和游戏时间来看，"
        "三类人各占一片，所以近邻的意见大多一致。"
        "把一条坐标轴换成冰淇淋，就会发现它几乎说明不了什么。",
    ),
    "normalise": (
        DatingState(settings=Settings(BOOK_K, scale=Scale.NONE), tested=True),
        "Why to normalise\n"
        "Scaling is off here. Miles run to tens of thousands and games to about twenty, so only "
        "the miles count: the shading falls into upright stripes, and the test makes many errors. "
        "Set Scaling to Min-max, which puts every column between 0 and 1.",
        "为什么要归一化\n"
        "这里关闭了缩放。里程动辄几万，游戏时间最多二十上下，所以只有里程在起作用："
        "底色变成一条条竖纹，测试也错得很多。把“缩放”改为“最小-最大”，每一列就都落在 0 到 1 之间。",
    ),
    "test": (
        DatingState(tested=True),
        "Test it on rows that it has not seen\n"
        "The first 10% of the people are held back and classified by the rest. On its own data "
        "the book gets 5 errors in 100. Click a mistake in the matrix, and then a case, to see "
        "the neighbours that misled it.",
        "用没见过的数据来测试\n"
        "留出前 10% 的人，用其余的人给他们分类。书中用它自己的数据，100 个中错 5 个。"
        "点击混淆矩阵中出错的格子，再点一个样本，看看是哪些近邻把它带偏了。",
    ),
    "person": (
        DatingState(view={"evidence": 1}),
        "Classify a person\n"
        "This person flies 10,000 miles a year, plays games 10% of the time and eats half a litre "
        "of ice cream. The three numbers are scaled as the examples were, and the three nearest "
        "people vote. Type in someone you know.",
        "给一个人分类\n"
        "这个人每年飞行 10,000 英里，10% 的时间在玩游戏，吃半升冰淇淋。"
        "这三个数按样本的方式缩放后，由最近的三个人投票。不妨输入一位你认识的人试试。",
    ),
    "digit": (
        digits(THREE, 5, view={"evidence": 3}),
        "A digit is a row of 1,024 numbers\n"
        "The grid has 32 rows of 32 cells, each 0 or 1. Laid end to end they are one row of a "
        "table with 1,024 columns, so the same method works unchanged. Draw, and watch the "
        "numbers change.",
        "一个数字就是一行 1,024 个数\n"
        "画板有 32 行，每行 32 格，每格不是 0 就是 1。把各行首尾相接，"
        "就成了有 1,024 列的表格中的一行，所以同样的方法可以照搬。写几笔，看看这些数怎样变化。",
    ),
    "digit-test": (
        digits(THREE, 5, tested=True),
        "The digit test\n"
        "Each test digit gets the vote of the three training digits that differ from it in the "
        "fewest cells. With the book’s 1,934 examples that makes 10 errors in 946. Choose "
        "Mistakes in the list, and judge whether you would have done better.",
        "手写数字测试\n"
        "对每个测试数字，找出与它相差格数最少的三个训练数字，由它们投票。"
        "用书中的 1,934 个样本，946 个中错 10 个。"
        "在列表中选择“判错的样本”，看看换了你会不会认得更准。",
    ),
    "own-drawing": (
        digits(SMALL_THREE, 2),
        "Why pixels fail on your own drawing\n"
        "This 3 is small, thin and off centre, so it shares few cells with any 3 among the "
        "examples. A distance knows only what it measures. Set Method to Shape, which first "
        "centres and resizes the drawing and then compares its strokes.",
        "为什么“像素”方法认不出你写的字\n"
        "这个 3 又小又细，还偏在一角，和样本里的任何一个 3 都没有多少重合的格子。"
        "距离量的是什么，就只认什么。把“方法”改为“形状”：它先把字居中并调整大小，再比较笔画。",
    ),
}


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    for place, (name, (state, *notes)) in enumerate(STEPS.items(), 1):
        for language, note in zip(("en", "zh_CN"), notes, strict=True):
            (FOLDER / language).mkdir(parents=True, exist_ok=True)
            saved_work.save(FOLDER / language / f"{place}-{name}.knn", replace(state, note=note))
