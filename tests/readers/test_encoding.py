import pytest

from knn_desktop.readers.encoding import guess_encoding

WESTERN = ["Temp (°C)", "Länge,Höhe", "µg", "café", "año", "Preis €", "m²", "Größe", "a’s", "£5"]
CHINESE = ["身高", "温度,湿度,类别", "猫,狗", "類別,體重", "是"]


@pytest.mark.parametrize("rows", [1, 60])
@pytest.mark.parametrize(("names", "page"), [(WESTERN, "cp1252"), (CHINESE, "gbk")])
def test_short_text_comes_out_right(names, page, rows):
    for name in names:
        text = f"{name},y\n" + "1.5,a\n" * rows
        for data in map(text.encode, (page, "utf-8", "utf-16")):
            assert data.decode(guess_encoding(data)) == text


def test_a_related_file_settles_the_code_page():
    assert guess_encoding("имя,да\n".encode("cp1251"), likely="cp1251") == "cp1251"
