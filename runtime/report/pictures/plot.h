/* A plot in characters, as a drawing, and as data. */
#ifndef GRUNDY_REPORT_PICTURES_PLOT_H
#define GRUNDY_REPORT_PICTURES_PLOT_H

#include "runtime/analysis/plot/plot.h"
#include "runtime/report/grounds.h"

/* For a terminal. Every ink has a character of its own, so colour is not needed. */
void plot_text(Pool *pool, Output *output, const Plot *plot);

/* A document of bounded size, however many points there are: FORMAT_SVG or FORMAT_PDF. */
void plot_draw(Pool *parent, Output *output, const Plot *plot, Format format);

/* One object with every point, for a client that draws it. The origins must have been asked for. */
void plot_json(Pool *pool, Output *output, const Plot *plot);

#endif
