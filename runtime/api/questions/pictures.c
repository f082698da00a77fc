#include "runtime/api/questions/pictures.h"

#include <string.h>
#include <strings.h>

static Format format_of_ending(const char *path) {
    static const struct {
        const char *ending;
        Format format;
    } types[] = {{".dot", FORMAT_DOT},   {".gv", FORMAT_DOT},  {".csv", FORMAT_CSV},
                 {".json", FORMAT_JSON}, {".svg", FORMAT_SVG}, {".png", FORMAT_PNG},
                 {".pdf", FORMAT_PDF}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending != NULL && i < COUNT_OF(types); i++) {
        if (strcasecmp(ending, types[i].ending) == 0) {
            return types[i].format;
        }
    }
    return FORMAT_TEXT;
}

Format job_format_of_file(Job *job, const char *path) {
    Context *context = job->study.context;
    Format format = format_of_ending(path);
    Format told = job->rendering != NULL ? job->rendering->format : FORMAT_TEXT;
    bool is_drawn = format == FORMAT_SVG || format == FORMAT_PNG || format == FORMAT_PDF;
    if (format != FORMAT_TEXT && format_is_for_file(told) && told != format &&
        !(told == FORMAT_DOT && is_drawn)) {
        Wording option = wording_of(context, "format", NULL);
        fail(context,
             pool_printf(job->study.pool, "leave %s out: the file's name decides", option.text),
             "%s and `%s` ask for different formats", option.text, path);
    }
    return format;
}

void job_tell_picture(Job *job, void (*render)(const void *, const Rendering *),
                      const void *answer) {
    Rendering rendering = *job->rendering;
    if (job_text(job, "output") != NULL && format_is_for_file(rendering.format)) {
        rendering.format = FORMAT_TEXT;
    }
    render(answer, &rendering);
    output_add(rendering.out, rendering.format == FORMAT_JSON ? "\n" : "");
}
