"""Skeletons of symbols that a user might teach, written as in `pen_styles`."""

from numpy.random import Generator

from knn_desktop.core.arrays import Mask
from knn_desktop.core.brush import trail
from scripts.handwriting import write

SYMBOL_SETS = {
    "signs": {
        "−": "0,50 100,50",
        "|": "50,0 50,100",
        "/": "90,0 10,100",
        "\\": "10,0 90,100",
        "+": "0,50 100,50 | 50,0 50,100",
        "×": "5,0 95,100 | 95,0 5,100",
        "=": "0,30 100,30 | 0,70 100,70",
        "÷": "0,50 100,50 | 48,10 52,12 | 48,88 52,90",
        "·": "",
    },
    "Chinese numerals": {
        "一": "0,52 100,48",
        "二": "20,25 80,23 | 0,77 100,75",
        "三": "14,10 86,8 | 24,50 76,48 | 0,94 100,92",
        "四": "2,16 8,90 | 2,16 98,14; 92,90 | 38,16 34,48 20,64 | 62,16 62,58; 82,60 | 8,84 92,84",
        "五": "14,6 86,4 | 46,6 32,94 | 16,46 74,44; 70,94 | 0,96 100,94",
        "六": "46,0 56,16 | 0,32 100,30 | 36,54 10,98 | 64,54 92,96",
        "七": "0,52 100,32 | 38,0 38,80 50,96 92,94; 94,76",
        "八": "36,10 28,56 0,92 | 58,4 70,54 100,90",
        "九": "40,0 32,56 0,98 | 4,32 66,28; 62,84 74,98 100,94; 100,74",
        "十": "0,46 100,44 | 50,0 50,100",
    },
    "letters": {
        "A": "0,100 40,0; 80,100 | 16,64 64,64",
        "a": "70,16 40,0 6,24 4,76 34,98 70,60 72,4; 74,80 92,100",
        "C": "76,12 44,0 8,22 2,66 30,98 78,88",
        "E": "62,0 0,0; 0,100; 64,100 | 0,48 52,48",
        "F": "62,0 0,0; 0,100 | 0,48 52,48",
        "L": "0,0 0,100; 62,100",
        "O": "44,0 10,18 0,54 16,92 48,100 80,80 86,40 70,8 44,0",
        "T": "0,0 84,0 | 42,0 42,100",
        "U": "0,0 2,66 34,100 68,70 72,0",
        "V": "0,0 38,100; 76,0",
    },
}


def write_symbol(skeleton: str, random: Generator) -> Mask:
    """One generated drawing. With no skeleton it is a dot: a click, or a tiny scribble."""
    if skeleton:
        return write(skeleton, random)
    points = random.uniform(8, 24, 2) + random.uniform(-1, 1, (random.integers(1, 5), 2))
    return trail(points, int(random.integers(2, 6)))
