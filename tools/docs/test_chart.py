import chart


def test_the_chart_is_that_of_the_readme():
    assert chart.PICTURE.read_text("utf-8") == chart.chart(), "run tools/docs/chart.py"
