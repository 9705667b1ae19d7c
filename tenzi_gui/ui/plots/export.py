"""Pictures of plots."""

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from tenzi_gui.ui.plots.chart import Chart

_MARGIN = 14
_SHARPNESS = 2


def picture(chart: Chart, title: str) -> QImage:
    ratio = max(_SHARPNESS, chart.devicePixelRatioF())
    image = QImage(_size(chart) * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter, chart.drawn_for(ratio):
        _draw(painter, chart, title)
    return image


def png(chart: Chart, title: str) -> bytes:
    buffer = QBuffer()
    picture(chart, title).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg(chart: Chart, title: str) -> bytes:
    from PySide6.QtSvg import QSvgGenerator  # pyqtgraph's own exporter fails on recent PySide6.

    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default cannot clip.
    generator.setOutputDevice(buffer)
    generator.setResolution(chart.logicalDpiX())  # Otherwise the axes disagree with the curves.
    generator.setSize(_size(chart))
    generator.setViewBox(QRect(QPoint(), _size(chart)))
    generator.setTitle(title)
    with QPainter(generator) as painter, chart.drawn_for(1):
        _draw(painter, chart, title)
    return bytes(buffer.data().data())


def _heading(chart: Chart) -> int:
    return round(32 * chart.look.scale)


def _size(chart: Chart) -> QSize:
    return QSize(chart.width() + 2 * _MARGIN, chart.height() + 2 * _MARGIN + _heading(chart))


def _draw(painter: QPainter, chart: Chart, title: str) -> None:
    painter.fillRect(QRect(QPoint(), _size(chart)), QColor(chart.look.theme.panel))
    painter.setFont(chart.look.font(1.1, bold=True))
    painter.setPen(QColor(chart.look.theme.text))
    painter.drawText(QRect(_MARGIN, _MARGIN, chart.width(), _heading(chart)), Qt.AlignmentFlag.AlignTop, title)
    chart.render(painter, QRect(_MARGIN, _MARGIN + _heading(chart), chart.width(), chart.height()), chart.rect())
