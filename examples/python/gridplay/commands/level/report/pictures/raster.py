"""Paints a level's cells, of any shape, by asking which cell lies under each pixel."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba_array
from numpy.typing import NDArray

from ...geometry.drawing import Box
from ...geometry.lattice import Points
from .panel import Shade
from .plane import Plane
from .styles import COLOURS, READABLE_CELL_PIXELS

SAMPLES = 2
"""Along each side of a pixel, to smooth the edges that slant."""
BAND_PIXELS = 16
EDGE_BRIGHTNESS = 0.88

Bytes = NDArray[np.uint8]


def _middles(low: float, high: float, count: int) -> Points:
    """Of so many equal parts, and of one more before them."""
    return low + (np.arange(-1, count) + 0.5) * (high - low) / count


class Raster(Artist):
    """It paints at the final size, since `imshow` takes some 60 bytes a sample to rescale."""

    def __init__(self, shades: Bytes, plane: Plane, view: Box, cell_pixels: float) -> None:
        super().__init__()
        self.set_in_layout(False)
        self._plane, self._view = plane, view
        # Where cells share a pixel, a thin wall must not vanish.
        self._stride = math.ceil(1 / cell_pixels)
        for axis in 0, 1:
            firsts = np.arange(0, shades.shape[axis], self._stride)
            shades = np.maximum.reduceat(shades, firsts, axis)
        self._shades = shades
        inside = to_rgba_array(COLOURS)
        edge = inside.copy()
        if cell_pixels >= READABLE_CELL_PIXELS:
            edge[Shade.VOID + 1 :, :3] *= EDGE_BRIGHTNESS
        self._palette = (np.concatenate([inside, edge]) * 255).round().astype(np.uint16)
        self._painted: Bytes = np.empty((0, 0, 4), np.uint8)

    def _band(self, xs: Points, ys: Points) -> Bytes:
        """The first of the samples each way only tells whether the next is in another cell."""
        cells = self._plane.cells_at(np.stack(np.meshgrid(xs, ys), axis=-1))
        cols, rows = cells[..., 0] - self._view.left, cells[..., 1] - self._view.top
        is_inside = (cols >= 0) & (cols < self._view.width)
        is_inside &= (rows >= 0) & (rows < self._view.height)
        places = rows // self._stride * self._shades.shape[1] + cols // self._stride
        shades = np.where(is_inside, self._shades.take(places, mode="clip"), Shade.VOID)[1:, 1:]
        places = np.where(is_inside, places, -1)
        is_edge = (places[1:, 1:] != places[:-1, 1:]) | (places[1:, 1:] != places[1:, :-1])
        colours = self._palette.take(shades + is_edge * len(COLOURS), axis=0)
        parts = [colours[y::SAMPLES, x::SAMPLES] for y, x in np.ndindex(SAMPLES, SAMPLES)]
        return np.asarray(sum(parts) // len(parts), np.uint8)

    def _paint(self, width: int, height: int) -> Bytes:
        (left, top), (right, bottom) = self._plane.extent(self._view)
        xs, ys = _middles(left, right, width * SAMPLES), _middles(top, bottom, height * SAMPLES)
        step = BAND_PIXELS * SAMPLES
        bands = (ys[first : first + step + 1] for first in range(0, height * SAMPLES, step))
        return np.concatenate([self._band(xs, band) for band in bands])

    def draw(self, renderer: RendererBase) -> None:
        corners = self.get_transform().transform(np.array(self._plane.extent(self._view)))
        (left, top), (right, bottom) = corners
        scale = renderer.get_image_magnification()
        width, height = (max(round(side * scale), 1) for side in (right - left, top - bottom))
        # A figure is drawn twice: once to lay it out.
        if self._painted.shape[:2] != (height, width):
            self._painted = self._paint(width, height)
        renderer.draw_image(renderer.new_gc(), left, bottom, self._painted[::-1])
