/* A plot in characters, and as a drawing. */
#ifndef GRUNDY_REPORT_PICTURES_PLOT_H
#define GRUNDY_REPORT_PICTURES_PLOT_H

#include "runtime/analysis/plot/plot.h"
#include "runtime/report/grounds.h"

/* For a terminal. Every ink has a character of its own, so colour is not needed. */
void plot_text(Pool *pool, Output *output, const Plot *plot);

/* A document of bounded size, however many points there are: FORMAT_SVG or FORMAT_PDF. */
void plot_draw(Pool *parent, Output *output, const Plot *plot, Format format);

#endif
