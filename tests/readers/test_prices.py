"""Files of prices as spreadsheets save them."""

import pytest

import hideme

TOWN = hideme.demo_problem()[0]


def costs(tmp_path, text):
    (path := tmp_path / "prices.csv").write_text(text, encoding="utf-8")
    return hideme.read_costs(path, TOWN)


@pytest.mark.parametrize(
    "text",
    [
        "Price,Name\n2.5,Ada\n1,Bo\n",
        "Name,Price,Years\nAda,2.5,7\nBo,1,12\n",
        "My prices\nName;Age;Price\nAda;34;2,5\n;;\nBo;29;1\n",
        "Name\tAge\tCost\nAda\t34\t2.5\nBo\t29\t1\n",
        'Name,Price\nAda,"2,5"\nBo,1,my brother\nTotal,3.5\n',
        "```csv\nName,Price\nAda,2.5E+00\nBo,1E+00\n```\n",
        "Prices 2027\nAda 2.500\nBo 1",
    ],
)
def test_the_price_comes_from_its_own_column(tmp_path, text):
    assert costs(tmp_path, text) == {"Ada": 2.5, "Bo": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name;Price\nAda;2,5\nBo;1.250\n", "1.250 can be read in two ways"),
        ("Ada,2,2024\nBo,1,2019\n", "one number or two"),
        ("Adda 2\nBo 1\n", "Did you mean 'Ada'"),
        ("Adda\t2\nBo\t1\n", "Did you mean 'Ada'"),
        ("Name,Price,Years\nAda,,7\n", "no number"),
    ],
)
def test_a_doubtful_price_is_refused(tmp_path, text, message):
    with pytest.raises(hideme.HidemeError, match=message):
        costs(tmp_path, text)
