#include "lang/check/use.h"

#include "lang/syntax/parse.h"
#include "runtime/base/wording.h"
#include "runtime/text/spelling.h"
#include "runtime/text/text.h"

/* Also bounds the recursion from a file to those that it uses. */
enum { MAX_MODULES = 500 };

typedef struct {
    Pool *pool;
    Reporter *reporter;
    const LoadRequest *request;
    Modules modules;
    Modules chain; /* the files whose uses are being followed, outermost first */
} Loader;

static void follow_use(Loader *loader, Module *module, Use *use);

/* They speak of the file's own convention, and say nothing about its game under another. */
static void drop_losing_formulas(Module *module) {
    for (size_t i = 0; i < module->kinds.count; i++) {
        module->kinds.items[i]->losing_formula = NULL;
    }
}

static Module *read_module(Loader *loader, const Source *source, bool is_shared) {
    bool is_main = loader->modules.count == 0;
    const Pieces *pieces = is_main ? loader->request->pieces : NULL;
    Module *module = pieces != NULL ? parse_pieces(loader->pool, loader->reporter, source, pieces)
                                    : parse_file(loader->pool, loader->reporter, source);
    module->is_shared = is_shared;
    if (!module->is_misere &&
        (is_main ? loader->request->misere : loader->modules.items[0]->is_misere)) {
        drop_losing_formulas(module);
    }
    module->is_misere |= is_main && loader->request->misere;
    module->main_kind = module->kinds.count > 0 ? module->kinds.items[0] : NULL;
    VEC_PUSH(loader->pool, &loader->modules, module);
    VEC_PUSH(loader->pool, &loader->chain, module);
    for (size_t i = 0; i < module->uses.count; i++) {
        follow_use(loader, module, &module->uses.items[i]);
    }
    loader->chain.count--;
    return module;
}

/* A client that can be given no file to use may have no files at all. */
static const char *cure_for_missing(Pool *pool, const Use *use) {
    if (!wording_of(pool_context(pool), "use", NULL).is_offered) {
        return "name one of the examples, or copy the rules into this text";
    }
    return use->is_path
               ? "the path is relative to this file"
               : pool_printf(pool, "put %s.game beside this file, or give its path in quotes",
                             use->target);
}

static const Source *find_source(const Loader *loader, const Use *use) {
    const SourceFinder *finder = &loader->request->finder;
    const Source *(*find)(void *, const Source *, const char *) =
        use->is_path ? finder->find_path : finder->find_name;
    const Source *source = find != NULL ? find(finder->data, use->span.source, use->target) : NULL;
    if (source == NULL) {
        diagnose_error(loader->reporter, use->span, cure_for_missing(loader->pool, use),
                       use->is_path ? "cannot find the file \"%.200s\""
                                    : "there is no game called `%s`",
                       use->target);
    }
    return source;
}

static bool check_no_cycle(const Loader *loader, const Use *use) {
    size_t first = 0;
    while (first < loader->chain.count && loader->chain.items[first]->source != use->source) {
        first++;
    }
    if (first == loader->chain.count) {
        return true;
    }
    Text chain = text_new(loader->pool);
    for (size_t i = first; i < loader->chain.count; i++) {
        text_printf(&chain, "%s -> ", loader->chain.items[i]->source->name);
    }
    bool is_direct = first + 1 == loader->chain.count;
    diagnose_error(loader->reporter, use->span,
                   is_direct ? "remove this `use`, or rename the file if another one is meant"
                             : "move what the files share into a file of its own",
                   "a file cannot use itself: %s%s", text_string(&chain), use->source->name);
    return false;
}

static Module *instance_for(Loader *loader, const Use *use) {
    bool is_shared = use->settings.count == 0;
    for (size_t i = 0; is_shared && i < loader->modules.count; i++) {
        Module *module = loader->modules.items[i];
        if (module->is_shared && module->source == use->source) {
            return module;
        }
    }
    if (loader->modules.count == MAX_MODULES) {
        diagnose_error(loader->reporter, use->span,
                       "each `use` that sets params counts as another file",
                       "more than %d files are used", MAX_MODULES);
        diagnose_stop(loader->reporter);
    }
    return read_module(loader, use->source, is_shared);
}

static void report_unknown_param(const Loader *loader, const Module *used,
                                 const UseSetting *setting) {
    Spelling spelling = spelling_begin(setting->name);
    Text params = text_new(loader->pool);
    for (size_t i = 0; i < used->definitions.count; i++) {
        const Definition *definition = used->definitions.items[i];
        if (definition->is_param) {
            spelling_offer(&spelling, definition->name);
            text_printf(&params, "%s`%s`", params.bytes.count == 0 ? "it has " : ", ",
                        definition->name);
        }
    }
    const char *otherwise = params.bytes.count > 0 ? text_string(&params) : "it has no params";
    diagnose_error(loader->reporter, setting->span,
                   spelling_hint(loader->pool, &spelling, otherwise), "%s has no param `%s`",
                   used->source->name, setting->name);
}

static void apply_setting(const Loader *loader, Module *module, const Module *used,
                          const UseSetting *setting) {
    const Symbol *symbol = scope_find(&used->scope, setting->name);
    Definition *param = symbol != NULL ? symbol->definition : NULL;
    if (param == NULL || !param->is_param) {
        if (!used->is_broken) {
            report_unknown_param(loader, used, setting);
        }
    } else if (param->scope == module) {
        diagnose_error(loader->reporter, setting->span, "keep one of them", "`%s` is set twice",
                       setting->name);
    } else {
        param->body = setting->value;
        param->scope = module;
    }
}

static void report_convention(const Loader *loader, const Use *use, const char *keyword) {
    diagnose_error(loader->reporter, use->span,
                   pool_printf(loader->pool, "add the line `%s` to the file that uses it", keyword),
                   "%s is `%s`, but the file that uses it is not", use->source->name, keyword);
}

static void check_conventions(const Loader *loader, const Module *module, const Module *used,
                              const Use *use) {
    if (used->is_misere && !module->is_misere && !module->is_broken) {
        report_convention(loader, use, "misere");
    }
    if (used->is_loopy && !module->is_loopy && !module->is_broken) {
        report_convention(loader, use, "loopy");
    }
}

static void report_clash(const Loader *loader, const Use *use, const Symbol *earlier) {
    Span place = symbol_span(earlier);
    const char *name = earlier->kind != NULL ? earlier->kind->name : earlier->name;
    diagnose_error(loader->reporter, use->span,
                   place.source == use->source ? "use the file once, with one set of params"
                                               : "rename one of them",
                   "%s brings in `%s`, which is already declared on line %d of %s",
                   use->source->name, name, diagnose_line(place), place.source->name);
}

static void import_kind(const Loader *loader, Module *module, const Use *use, Symbol symbol) {
    symbol.origin = symbol.origin == ORIGIN_DECLARED ? ORIGIN_USED : ORIGIN_INDIRECT;
    Symbol *earlier = scope_find(&module->scope, symbol.name = symbol.kind->name);
    if (earlier != NULL && earlier->kind != NULL &&
        earlier->kind->fields.count != symbol.kind->fields.count) {
        symbol.name = scope_namesake(loader->pool, symbol.name, symbol.kind->fields.count);
        earlier = scope_find(&module->scope, symbol.name);
    }
    if (earlier == NULL) {
        scope_add(loader->pool, &module->scope, symbol);
        return;
    }
    /* A --use must not swap the instance of a file that the rules already refer to. */
    bool is_needless = use->span.source == NULL && symbol_span(earlier).source == use->source;
    if (symbol.origin == ORIGIN_INDIRECT || is_needless) {
        return;
    }
    if (earlier->origin == ORIGIN_INDIRECT) {
        *earlier = symbol;
    } else if (earlier->kind != symbol.kind) {
        report_clash(loader, use, earlier);
    }
}

static void follow_use(Loader *loader, Module *module, Use *use) {
    if (use->source == NULL) {
        use->source = find_source(loader, use);
    }
    if (use->source == NULL || !check_no_cycle(loader, use)) {
        module->lacks_a_file = true;
        return;
    }
    const Module *used = instance_for(loader, use);
    module->lacks_a_file |= used->is_broken || used->lacks_a_file;
    module->main_kind = module->main_kind != NULL ? module->main_kind : used->main_kind;
    check_conventions(loader, module, used, use);
    for (size_t i = 0; i < use->settings.count; i++) {
        apply_setting(loader, module, used, &use->settings.items[i]);
    }
    for (size_t i = 0; i < used->scope.symbols.count; i++) {
        context_spend(pool_context(loader->pool), 1);
        if (used->scope.symbols.items[i].kind != NULL) {
            import_kind(loader, module, use, used->scope.symbols.items[i]);
        }
    }
}

static bool already_has(const Module *module, const Source *source) {
    for (size_t i = 0; i < module->uses.count; i++) {
        if (module->uses.items[i].source == source) {
            return true;
        }
    }
    return module->source == source;
}

Modules use_read_all(Pool *pool, Reporter *reporter, const LoadRequest *request) {
    Loader loader = {.pool = pool, .reporter = reporter, .request = request};
    Module *first = read_module(&loader, request->main, true);
    /* The main file is complete by now, so a file named by --use may itself use it. */
    for (size_t i = 0; i < request->used_count; i++) {
        if (!already_has(first, request->used[i])) {
            follow_use(&loader, first, &(Use){.source = request->used[i]});
        }
    }
    return loader.modules;
}
